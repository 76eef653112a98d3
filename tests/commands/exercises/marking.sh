#!/usr/bin/env bash
# Each exercise fails as it is given, passes with its solution, and fails with a hint after a learner's usual mistake.
# shellcheck source=tests/testing.sh
source "$(dirname "$0")/../../testing.sh"
exercises=$1
listed=$(clkit list --json | jq -r '.samples[].name')

# exercise NAME MISTAKE...: each mistake is a sed script for the solution.
exercise() {
    local name=$1 program=$CLKIT_BIN/$1 solution=("$exercises/$1"/solution/*.cl)
    ! grep -qx "$name" <<<"$listed" || fail "$name is listed as a sample"
    expect 1 "$program" -i 1
    says "${solution[0]##*/} is not solved yet"
    expect 0 "$program" -i 1 --kernel-dir "$exercises/$name/solution"
    expect 0 "$program" -i 1 --kernel-dir "$exercises/$name/solution" -x 1
    for mistake in "${@:2}"; do
        sed "$mistake" "${solution[0]}" >"$scratch/${solution[0]##*/}"
        expect 1 "$program" -i 1 --kernel-dir "$scratch"
        says "Hint:"
        does_not_say "failed with CL_"
    done
}

exercise squares 's/get_global_id/get_local_id/'
exercise mirror 's/ || y >= height//'
exercise peaks 's/heights\[i\] > heights\[i + 1\]/heights[i] >= heights[i + 1]/'
exercise group_sums 's/i < n ? numbers\[i\] : 0/numbers[i]/'
exercise digit_counts 's/if (i < n) //'
