#!/usr/bin/env bash
# The sample passes under a layer that plants no fault, and each of its variants fails under each fault.
# shellcheck source=tests/testing.sh
source "$(dirname "$0")/../../testing.sh"

sample=$1
export OPENCL_LAYERS=$CLKIT_MOCKS/libfaulty_driver.so

mapfile -t variants < <(clkit list --json | jq -r --arg name "$sample" '.samples[] | select(.name == $name) | .variants[]')
tested=0
for variant in "${variants[@]:-}"; do
    command=("$CLKIT_BIN/$sample" -i 1 ${variant:+--variant "$variant"})
    capture "${command[@]}"
    [[ $status == 77 ]] && continue
    [[ $status == 0 ]] || fail "${command[*]} fails with no fault planted"
    for fault in no_kernel corrupt; do
        expect 1 env CLKIT_FAULT=$fault timeout 60 "${command[@]}"
        does_not_say "Passed!"
    done
    tested=$((tested + 1))
done
((tested > 0)) || exit 77
