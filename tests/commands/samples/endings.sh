#!/usr/bin/env bash
# However a driver ends a sample, the user hears of it.
# shellcheck source=tests/testing.sh
source "$(dirname "$0")/../../testing.sh"

for command in vector_add "clkit run vector_add" "clkit devices"; do
    # shellcheck disable=SC2086 # the command is several words
    expect 3 env -u OCL_ICD_FILENAMES OCL_ICD_VENDORS="$scratch/" $command
    says "clkit doctor"
done

: >"$scratch/libOpenCL.so.1"
expect 3 env LD_LIBRARY_PATH="$scratch" clkit run vector_add
says "libOpenCL.so.1"
says "clkit doctor"
expect_json 3 '.status == "error"' env LD_LIBRARY_PATH="$scratch" clkit devices --json

export OPENCL_LAYERS=$CLKIT_MOCKS/libfaulty_driver.so
for fault in exit raw_exit abort; do
    export CLKIT_FAULT=$fault
    expect 1 vector_add
    says "before the result was verified"
    expect_json 1 '.status == "error"' vector_add --json
    expect_json 1 '.status == "error"' clkit run vector_add --json
done

CLKIT_FAULT=chatter expect_json 0 '.status == "passed"' vector_add --json
CLKIT_FAULT=no_kernel expect_json 1 '.status == "failed"' vector_add --json
CLKIT_FAULT=hang expect_json 1 '.reason | contains("did not answer")' clkit run vector_add --json --timeout 1
