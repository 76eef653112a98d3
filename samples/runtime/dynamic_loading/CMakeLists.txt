include(../../from_root.cmake)
clkit_add_sample(dynamic_loading
    SUMMARY "Load OpenCL at run time, and fall back to the host where there is none"
    SIZES "how many squares to compute"
    SOURCES squares.cpp
    LINK ${CMAKE_DL_LIBS}
    REPLACES DynamicOpenCLDetection)

# The same job with nothing of OpenCL linked in, so that it starts on any machine.
add_executable(dynamic_loading_alone alone.cpp squares.cpp)
target_compile_definitions(dynamic_loading_alone PRIVATE CL_TARGET_OPENCL_VERSION=120)
target_link_libraries(dynamic_loading_alone PRIVATE OpenCL::Headers ${CMAKE_DL_LIBS})
add_dependencies(dynamic_loading dynamic_loading_alone)
