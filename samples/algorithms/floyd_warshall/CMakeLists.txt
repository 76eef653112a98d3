include(../../from_root.cmake)
clkit_add_sample(floyd_warshall
    SUMMARY "Shortest paths between all pairs of vertices: a two-dimensional range, and one launch for each pivot"
    SIZES "the number of vertices"
    REPLACES FloydWarshall)
