#!/usr/bin/env bash
# The stand-alone program needs no loader to start, and says which way it went.
# shellcheck source=tests/testing.sh
source "$(dirname "$0")/../../testing.sh"

squares=" 0 1 4 9 16 25 36 49 64 81"

expect 0 ldd "$CLKIT_BIN/dynamic_loading_alone"
does_not_say OpenCL

expect 0 dynamic_loading_alone
says "Computed with OpenCL"
says "$squares"

falls_back() {
    local reason=$1
    shift
    expect 0 "$@"
    says "Computed on the host, as $reason"
    says "$squares"
}
falls_back "$scratch/absent.so cannot be loaded" dynamic_loading_alone "$scratch/absent.so"
falls_back "the loader has no clGetPlatformIDs" dynamic_loading_alone libm.so.6
falls_back "the loader finds no driver" env -u OCL_ICD_FILENAMES OCL_ICD_VENDORS="$scratch/" dynamic_loading_alone
