#!/usr/bin/env bash
# On every driver a program says the same with and without the tracer, even where the driver is more lenient than most.
# shellcheck source=tests/commands/trace/tracing.sh
source "$(dirname "$0")/tracing.sh"
[[ -d ${CLKIT_RUNTIMES:-} ]] || exit 77
export RUSTICL_ENABLE=llvmpipe LP_CL=1
unset OCL_ICD_FILENAMES

for runtime in "$CLKIT_RUNTIMES"/*/; do
    export OCL_ICD_VENDORS=$runtime
    expect 0 careless profiling
    by_itself=$output
    traced 0 '.kernels[0].launches == 1' careless profiling
    [[ $output == "$by_itself" ]] || fail "$runtime: by itself it says $by_itself"
done
