include(../../from_root.cmake)
clkit_add_sample(nbody LADDER
    SUMMARY "Gravity between all pairs of bodies: reaching the arithmetic limit"
    SIZES "the number of bodies"
    OPTIONS "frames: how many frames --output has (default: 48)"
    VARIANTS naive tiled blocked vectors tuned
    SHARED_KERNELS lanes
    OUTPUT "an animated PNG of the galaxy"
    SOURCES film.cpp
    REPLACES NBody)
target_sources(nbody_ladder PRIVATE nbody_problem.cpp)
# Without errno to set, the compiler can take the reference's square roots several at a time.
target_compile_options(nbody_ladder PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang>:-fno-math-errno>)
target_link_libraries(nbody PRIVATE clkit::pictures)
