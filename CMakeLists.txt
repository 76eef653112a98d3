cmake_minimum_required(VERSION 4.4)
project(clkit VERSION 1.0.0 LANGUAGES C CXX SPDX_LICENSE MIT
        DESCRIPTION "OpenCL samples, smoke tests and diagnostics")

option(BUILD_TESTING "Build the tests" ON)
option(CLKIT_TOOLS "Build the clkit command and its workers" ON)
option(CLKIT_DEVELOPER_TESTS "Also test clkit against faulty drivers and broken installations" OFF)
option(CLKIT_PEERS "Build the benchmark against CLBlast, Boost.Compute, VkFFT and clFFT" OFF)
option(CLKIT_FETCH "Download the libraries that the system lacks" ON)
set(CLKIT_OPENCL_API 300 CACHE STRING "The newest OpenCL API that the host code may call: 120 or 300")

list(APPEND CMAKE_MODULE_PATH ${PROJECT_SOURCE_DIR}/common/cmake)
include(ClkitToolchain)
include(ClkitDependencies)
include(ClkitKernels)
include(ClkitSample)

if(BUILD_TESTING)
    enable_testing()
endif()

add_subdirectory(common)
add_subdirectory(samples)
if(CLKIT_TOOLS)
    add_subdirectory(tools)
    if(BUILD_TESTING)
        add_subdirectory(tests)
    endif()
endif()
