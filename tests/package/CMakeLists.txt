# A user's project on an installed clkit, which ci/jobs/packages.sh builds. The developer tests build it in the tree.
cmake_minimum_required(VERSION 4.4)
project(uses_package LANGUAGES C CXX)
if(PROJECT_IS_TOP_LEVEL)
    find_package(clkit 1.0 REQUIRED)
    enable_testing()
    add_test(NAME uses_package COMMAND uses_package)
endif()
clkit_add_sample(uses_package UNLISTED SUMMARY "Square the first numbers" SIZES "how many")
