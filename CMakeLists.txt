cmake_minimum_required(VERSION 4.4)
include(common/cmake/ClkitVersion.cmake)
project(clkit VERSION ${CLKIT_VERSION} LANGUAGES C CXX SPDX_LICENSE MIT
        DESCRIPTION "OpenCL samples, smoke tests and diagnostics")

option(BUILD_TESTING "Build the tests" ON)
option(CLKIT_TOOLS "Build the clkit command and its workers" ON)
option(CLKIT_DEVELOPER_TESTS "Also test clkit against faulty drivers and broken installations" OFF)
option(CLKIT_PEERS "Build the benchmark against CLBlast, Boost.Compute, VkFFT and clFFT" OFF)

include(common/cmake/Clkit.cmake)

if(BUILD_TESTING)
    enable_testing()
endif()

add_subdirectory(samples)
add_subdirectory(exercises)
if(CLKIT_TOOLS)
    add_subdirectory(checks)
    add_subdirectory(tools)
    add_subdirectory(packaging)
    if(BUILD_TESTING)
        add_subdirectory(tests)
    endif()
endif()
