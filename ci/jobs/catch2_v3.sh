#!/usr/bin/env bash
# The tests with Catch2 3. The other jobs use Debian's 2.13.
# shellcheck source=ci/jobs/job.sh
source "$(dirname "$0")/job.sh"

conda_prefix catch2 catch2=3
cmake -S . -B "$build" -G Ninja -DCMAKE_COMPILE_WARNING_AS_ERROR=ON -DCatch2_DIR="$work/conda/catch2/lib/cmake/Catch2"
cmake --build "$build" --target clkit clkit-unit-tests clkit-smoke-tests
run_tests --label-regex 'unit|smoke'
