#!/usr/bin/env bash
# Oclgrind finds no race and no overrun in any rung, at sizes that end within a tile.
# shellcheck source=tests/testing.sh
source "$(dirname "$0")/../../testing.sh"

[[ -d ${CLKIT_RUNTIMES:-}/oclgrind ]] || exit 77
unset OCL_ICD_FILENAMES CLKIT_DEVICE
export OCL_ICD_VENDORS=$CLKIT_RUNTIMES/oclgrind/ OCLGRIND_DATA_RACES=1

for command in "matmul -x 37 -y 21 -z 35" "matmul -x 119 -y 18 -z 122 --type double --variant pipelined" \
    "transpose -x 101 -y 67" "matvec -x 37 -y 131" "matvec -x 3 -y 1000" "saxpy -x 20011" "nbody -x 67" \
    "fft -x 67 -y 3" "fft -x 4800 -y 1 --variant fused" "fft -x 4800 -y 1 --variant vectors"; do
    read -ra words <<<"$command"
    expect 0 "${words[@]}"
    says "Oclgrind"
    does_not_say "Kernel:"
done
