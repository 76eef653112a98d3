#!/usr/bin/env bash
# The oldest compiler that we support, which GPU machines have.
# shellcheck source=ci/jobs/job.sh
source "$(dirname "$0")/job.sh"

prefix=$work/conda/gcc13
[[ -d $prefix/wrappers ]] || ci/install-gcc.sh "$prefix" 13
build_with -DCMAKE_C_COMPILER="$prefix/wrappers/cc" -DCMAKE_CXX_COMPILER="$prefix/wrappers/c++" \
    -DCMAKE_LIBRARY_ARCHITECTURE=x86_64-linux-gnu
run_tests "$@"
