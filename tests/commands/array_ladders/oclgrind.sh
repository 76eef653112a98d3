#!/usr/bin/env bash
# Oclgrind finds no race and no overrun in any rung, at sizes that end within a tile.
# shellcheck source=tests/testing.sh
source "$(dirname "$0")/../../testing.sh"

[[ -d ${CLKIT_RUNTIMES:-}/oclgrind ]] || exit 77
unset OCL_ICD_FILENAMES CLKIT_DEVICE
export OCL_ICD_VENDORS=$CLKIT_RUNTIMES/oclgrind/ OCLGRIND_DATA_RACES=1

is_clean() {
    expect 0 "$@"
    says "Oclgrind"
    does_not_say "Kernel:"
}

is_clean reduction -x 4099
is_clean scan -x 1009
is_clean scan -x 17011 --variant single_pass
is_clean compact -x 1009
is_clean compact -x 9001 --variant single_pass
is_clean compact -x 33013 --variant runs
is_clean radix_sort -x 131
for rung in tiles runs; do is_clean radix_sort -x 5003 --variant $rung; done
is_clean histogram -x 67
is_clean blur -x 21 -y 5
is_clean blur -x 8 -y 5 --variant columns
