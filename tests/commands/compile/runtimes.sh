#!/usr/bin/env bash
# Every driver's log gives the same places, and what a device lacks is named.
# shellcheck source=tests/testing.sh
source "$(dirname "$0")/../../testing.sh"
[[ -d ${CLKIT_RUNTIMES:-} ]] || exit 77
cd "$scratch"
ulimit -c 0
export RUSTICL_ENABLE=llvmpipe LP_CL=1
unset OCL_ICD_FILENAMES

mkdir "a b" "c d"
printf '#include "near.h"\n#include "far.h"\nkernel void k(global int* a) { a[0] = (B) + in_the_file; }\n' >"a b/bad.cl"
echo 'int f(void) { return in_a_near_header; }' >"a b/near.h"
echo 'int g(void) { return in_a_far_header; }' >"c d/far.h"
echo 'kernel void k(global double* a) { a[0] = a[1] * a[2]; }' >fp64.cl
echo 'kernel void k(read_only pipe int in, global int* a) { read_pipe(in, a); }' >pipes.cl

for runtime in "$CLKIT_RUNTIMES"/*/; do
    export OCL_ICD_VENDORS=$runtime
    expect_json 1 '[.devices[0].files[0].diagnostics[] | select(.severity == "error") | [.file, .line, .column]]
        == [["a b/near.h", 1, 22], ["c d/far.h", 1, 22], ["a b/bad.cl", 3, 45]]' \
        clkit compile --json "a b/bad.cl" -I "c d" -D "B=1 + 1"
    features=$(clkit devices --json | jq -c '.devices[0].features')
    expect_json 1 ".devices[0].files | map(.lacks[]) == [\"fp64\", \"pipes\"] - $features" \
        clkit compile --json fp64.cl pipes.cl
done
