#!/usr/bin/env bash
# Oclgrind reports the kernels that two lessons get wrong on purpose, as their pages promise, and no others.
# shellcheck source=tests/testing.sh
source "$(dirname "$0")/../../testing.sh"

[[ -d ${CLKIT_RUNTIMES:-}/oclgrind ]] || exit 77
unset OCL_ICD_FILENAMES CLKIT_DEVICE
export OCL_ICD_VENDORS=$CLKIT_RUNTIMES/oclgrind/ OCLGRIND_DATA_RACES=1

expect 0 barriers -x 1
says "data race"
blamed=$(awk '$1 == "Kernel:" { print $2 }' <<<"$output" | sort -u | xargs)
[[ $blamed == "count_positive_racy pass_along_racy" ]] || fail "Oclgrind blames: $blamed"

# The tight array ends half way through the 16 particles, each of which is read twice.
expect 0 struct_layout -x 16
[[ $(grep -c "^Invalid read" <<<"$output") == 16 ]] || fail "Oclgrind should report 16 reads past the end"
