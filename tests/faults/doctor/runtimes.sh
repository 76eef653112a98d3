#!/usr/bin/env bash
# Real drivers, from the folders in CLKIT_RUNTIMES.
# shellcheck source=tests/faults/doctor/installations.sh
source "$(dirname "$0")/installations.sh"

[[ -d ${CLKIT_RUNTIMES:-} ]] || exit 77
doctor+=(--timeout 60)

# Registers the drivers of these runtimes. A case ends here if one of them is not installed.
use() {
    for runtime; do
        [[ -d $CLKIT_RUNTIMES/$runtime ]] || { echo "no $runtime" >&2 && exit 0; }
        cp "$CLKIT_RUNTIMES/$runtime"/*.icd "$vendors/$runtime.icd"
    done
    export XDG_CACHE_HOME=$here/cache
}

sample_passes() { expect 0 vector_add -x 1000 -i 1; }

case_pocl3() {
    use pocl3 && works
    [[ ! -e cache ]] || fail "the doctor used the user's cache"
}
case_pocl7() { use pocl7 && works; }
case_intel() { use intel && works; }
case_oclgrind() { use oclgrind && works; }
case_clover() { use clover && LP_CL=1 works; }

case_rusticl_not_enabled() {
    use rusticl
    stops rusticl-not-enabled rusticl.icd RUSTICL_ENABLE=llvmpipe
    proved_fix_works && sample_passes
}

case_mesa_beside_pocl() { use pocl3 rusticl clover && works; }

case_two_pocls() {
    use pocl3 pocl7
    # By the order in which they load, one loses its device or the process crashes.
    capture "${doctor[@]}" --json
    [[ $status != 0 ]] || fail "two PoCLs pass as healthy"
    holds 'any(.findings[]; .id == "drivers-conflict" and (.subject | test("pocl3.icd and .*pocl7.icd")))'
    proved_fix_works && sample_passes
}

case_pocl_cache_below_file() {
    use pocl3
    touch file
    export POCL_CACHE_DIR=$here/file/cache
    stops pocl-cache-unusable pocl3.icd "$here/file is not a folder"
    proved_fix_works && sample_passes
}

case_home_cache_below_file() {
    use pocl3
    touch cache
    stops pocl-cache-unusable pocl3.icd "export POCL_CACHE_DIR"
    proved_fix_works && sample_passes
}

case_pocl_build_flags() {
    use pocl3
    export POCL_EXTRA_BUILD_FLAGS=--nonsense
    breaks build-fails pocl3.icd "unset POCL_EXTRA_BUILD_FLAGS"
    proved_fix_works
}

# Only where the distribution's libstdc++ is older than Intel's runtime needs, as Debian 12's is.
case_intel_under_old_libstdcxx() {
    use intel
    local old=/usr/lib/x86_64-linux-gnu/libstdc++.so.6.0.30
    [[ -e $old ]] || return 0
    export LD_PRELOAD=$old
    stops dependency-outdated intel.icd "not found"
    proved_fix_works && sample_passes
}

run_cases
