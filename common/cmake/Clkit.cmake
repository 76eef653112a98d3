# Include this after project(): it sets up the compiler, adds the harness to the build, and defines clkit_add_sample.
include_guard(GLOBAL)

option(CLKIT_FETCH "Download the libraries that the system lacks" ON)
option(CLKIT_UNITY_BUILD "Compile each library of the harness as one or two files: faster from scratch" OFF)
option(CLKIT_STATIC_RUNTIME "Link the C++ runtime into each program, hidden from the drivers" OFF)
set(CLKIT_OPENCL_API 300 CACHE STRING "The newest OpenCL API that the host code may call: 120 or 300")

include(${CMAKE_CURRENT_LIST_DIR}/ClkitVersion.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/ClkitToolchain.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/ClkitDependencies.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/ClkitKernels.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/ClkitSample.cmake)

# Only the libraries that something links are compiled.
cmake_path(GET CMAKE_CURRENT_LIST_DIR PARENT_PATH CLKIT_COMMON)
add_subdirectory(${CLKIT_COMMON} ${CMAKE_CURRENT_BINARY_DIR}/common EXCLUDE_FROM_ALL)
