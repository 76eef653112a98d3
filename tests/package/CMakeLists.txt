# A user's project on an installed clkit. ci/jobs/packages.sh builds it.
cmake_minimum_required(VERSION 4.4)
project(uses_package LANGUAGES C CXX)
find_package(clkit 1.0 REQUIRED)
clkit_add_sample(squares SUMMARY "Square the first numbers" SIZES "how many")

enable_testing()
add_test(NAME squares COMMAND squares)
