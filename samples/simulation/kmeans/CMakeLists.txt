include(../../from_root.cmake)
clkit_add_sample(kmeans
    SUMMARY "Cluster points by k-means, and pick k by the silhouette: local and global atomics"
    SIZES "the number of points"
    OUTPUT "write the best clustering as a PNG"
    OPTIONS "k,clusters: the largest k to try, from 2 to 16 (default: 7)"
    SOURCES reference.cpp
    LINK clkit::pictures
    REPLACES KmeansAutoclustering)
