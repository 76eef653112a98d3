#!/usr/bin/env bash
# Every sample and check on each runtime, against ci/expected.txt. With --update, rewrites that table.
# Each runtime's full report of the checks is left in CLKIT_CI_DIR.
# shellcheck source=ci/jobs/job.sh
source "$(dirname "$0")/job.sh"

use_main_build
runtimes=(pocl3 pocl7 intel rusticl clover oclgrind)
export CLKIT_RUNTIMES=$work/vendors

register() {
    mkdir -p "$CLKIT_RUNTIMES/$1"
    echo "$2" >"$CLKIT_RUNTIMES/$1/$1.icd"
}

# Mesa's .icd files are left out, or every other program here would meet its drivers.
apt_flags+=(-o 'DPkg::Options::=--path-exclude=/etc/OpenCL/vendors/*')
install_packages mesa-opencl-icd oclgrind xvfb xauth libgl1-mesa-dri
conda_prefix pocl7 pocl=7.1
conda_prefix intel intel-opencl-rt=2026.2
register pocl3 "$(</etc/OpenCL/vendors/pocl.icd)"
register pocl7 "$(cat "$work"/conda/pocl7/etc/OpenCL/vendors/pocl.icd)"
register intel "$(cat "$work"/conda/intel/etc/OpenCL/vendors/intel*.icd)"
register rusticl libRusticlOpenCL.so.1
register clover libMesaOpenCL.so.1
register oclgrind /usr/lib/oclgrind/liboclgrind-rt-icd.so

# Prints "NAME RESULT" for a sample. Oclgrind reports races and overruns only in its log.
sample_result() {
    local runtime=$1 sample=$2 flags=(-i 1) status=0 log
    log=$(mktemp)
    shift 2
    [[ $runtime != oclgrind ]] || flags+=("$@")
    OCLGRIND_DATA_RACES=1 OCLGRIND_LOG=$log ci/with-runtime.sh "$runtime" timeout 300 build/bin/clkit run "$sample" "${flags[@]}" &>/dev/null || status=$?
    case $status in
        0) [[ -s $log ]] && status=reported || status=pass ;;
        1) status=fail ;;
        77) status=unsupported ;;
        *) status=exit_$status ;;
    esac
    rm "$log"
    echo "sample/$sample $status"
}
export -f sample_result

# A batch that is slow on a busy machine gives a warning. Some defects depend on whether the CPU has AVX-512, and one
# shows differently from run to run.
steadied() {
    local unsteady=none wide
    wide=$(awk '/avx512/ { print $1 }' checks/known.txt | paste -s -d '|')
    case $1 in
        intel) unsteady='features/pipes/wrap_around|math/float/pown/extremes' ;;
        clover) unsteady='conversions/double/to_u?(char|short|int|long)(_sat)?|math/double/(rint|round|trunc).*|math/double/(...pi|lgamma)/(extremes|mixed)' ;;
    esac
    sed -E "s, warn\$, pass,; s,^(check/($wide)) known\$,\1 pass,; s,^(check/($unsteady)) .*,\1 varies,"
}

results_on() {
    # A simulator is thousands of times slower, so it gets small sizes.
    build/bin/clkit list --json | jq -r '.samples[] | .name + (if .sizes == [] then "" else " -x 32" end)' |
        xargs -L 1 -P "$CMAKE_BUILD_PARALLEL_LEVEL" bash -c 'sample_result "$@"' _ "$1"
    # Oclgrind has real hangs, and is given five times the deadline for being slow.
    local seconds=20
    [[ $1 != oclgrind ]] || seconds=4
    ci/with-runtime.sh "$1" build/bin/clkit check --timeout $seconds --json >"$work/$1.json" || true
    jq -r '.devices[0].checks[] | "check/\(.id) \(.status)"' "$work/$1.json" | steadied "$1"
}

export LC_ALL=C
table=$work/results.txt
for runtime in "${runtimes[@]}"; do
    echo "Running on $runtime"
    results_on "$runtime" | sort -k 1,1 >"$work/$runtime.txt"
    if [[ $runtime == "${runtimes[0]}" ]]; then
        cp "$work/$runtime.txt" "$table"
    else
        join -a 1 -a 2 -e missing -o auto "$table" "$work/$runtime.txt" >"$table.new" && mv "$table.new" "$table"
    fi
done
sed -i "1i test ${runtimes[*]}" "$table"

[[ ${1:-} != --update ]] || cp "$table" ci/expected.txt
diff -U 0 ci/expected.txt "$table" || die "the results differ from ci/expected.txt, whose columns are: ${runtimes[*]}"
run_tests --label-regex runtimes

# The samples that PoCL 3.1 cannot run must fail under a faulty driver too.
beyond_pocl=$(awk '$1 ~ /^sample/ && $2 == "unsupported" && $4 == "pass" { print $1 }' "$table" | paste -s -d '|')
OCL_ICD_VENDORS=$CLKIT_RUNTIMES/intel/ run_tests --tests-regex "^faults/($beyond_pocl)\$"
