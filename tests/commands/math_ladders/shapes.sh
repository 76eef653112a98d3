#!/usr/bin/env bash
# The edges, tails and plans that the default sizes never reach.
# shellcheck source=tests/testing.sh
source "$(dirname "$0")/../../testing.sh"

passes() { expect 0 "$@" -i 1; }

passes matmul -x 1 --variant tuned
passes matmul -x 131 -y 1031 -z 77
passes matmul -x 130 -y 6 -z 70 --type double --variant pipelined

passes transpose -x 1009 -y 3 -b 5
passes transpose -x 1 -y 1009 --variant tuned
passes transpose -x 2053 -y 1040 --variant shuffled

passes matvec -x 1009 -y 3
passes matvec -x 3 -y 10007
passes saxpy -x 1
passes saxpy -x 1000003
passes nbody -x 1 --variant tuned
passes nbody -x 1009

# Every prime factor, then Bluestein's algorithm in one pass and in several.
passes fft -x 1 -y 3 --variant tuned
for rung in fused vectors; do passes fft -x 30030 -y 3 --variant $rung; done
passes fft -x 17 -y 3
passes fft -x 10007 -y 2 --variant tuned
passes fft -x 2^18 --variant tuned
for length in {2..40}; do passes fft -x "$length" -y 2 --variant naive; done

expect 2 fft -x 2^27
says "67108864"
expect 2 nbody -x 2^21
says "1048576"
