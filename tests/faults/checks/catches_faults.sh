#!/usr/bin/env bash
# catches_faults.sh TABLE [FAULT...]
# Each line of the table is "FAULT PATTERN [RUNTIME]". With no fault planted, the checks that the pattern selects pass.
# With the fault, one of them fails, crashes or hangs. A line that names a runtime is skipped where that is missing.
# shellcheck source=tests/testing.sh
source "$(dirname "$0")/../../testing.sh"

table=$1
shift
export OPENCL_LAYERS=$CLKIT_MOCKS/libplanted_faults.so
passed='[.devices[].checks[].status] | any(. == "pass") and all(IN("pass", "warn", "unsupported"))'
caught='any(.devices[].checks[]; .status | IN("fail", "crash", "hang"))'

declare -A controlled
missed=()
planted=0
while read -r fault pattern runtime; do
    [[ -z $fault || $fault == "#"* ]] && continue
    (($# == 0)) || [[ " $* " == *" $fault "* ]] || continue
    [[ -z $runtime || -d ${CLKIT_RUNTIMES:-/nonexistent}/$runtime ]] || continue
    command=(env ${runtime:+"OCL_ICD_VENDORS=$CLKIT_RUNTIMES/$runtime/"} clkit check --json --filter "$pattern")

    [[ -v controlled["$pattern $runtime"] ]] || expect_json 0 "$passed" "${command[@]}"
    controlled["$pattern $runtime"]=1
    (expect_json 1 "$caught" env CLKIT_FAULT="$fault" "${command[@]}") 2>/dev/null || missed+=("$fault")
    planted=$((planted + 1))
done <"$table"

output=""
((${#missed[@]} == 0)) || fail "not caught: ${missed[*]}"
((planted > 0)) || exit 77
echo "caught all $planted faults"
