#!/usr/bin/env bash
# Clang 22, with GCC's C++ library.
# shellcheck source=ci/jobs/job.sh
source "$(dirname "$0")/job.sh"

install_packages clang-22
build_with -DCMAKE_C_COMPILER=clang-22 -DCMAKE_CXX_COMPILER=clang++-22
run_tests "$@"
