#!/usr/bin/env bash
# Every rung of the ladders over arrays and pictures is right at sizes that fit no tile, and on one-sided data.
# shellcheck source=tests/testing.sh
source "$(dirname "$0")/../../testing.sh"

for sample in reduction scan compact radix_sort; do
    for size in 1 17 65536 131101; do expect 0 $sample -i 1 -x $size; done
done
for sample in histogram blur; do
    expect 0 $sample -i 1 -x 1
    expect 0 $sample -i 1 -x 1031 -y 131
    expect 0 $sample -i 1 -x 4 -y 1009
done
expect 0 scan -i 1 -x 16777259 --variant tuned
expect 0 compact -i 1 -x 131101 --keep 0
expect 0 compact -i 1 -x 131101 --keep 100
expect 0 histogram -i 1 -x 1031 -y 131 --levels 1
expect 0 blur -i 1 -x 20 -y 9 --radius 13 --variant tuned

# With no patience a work-group hears from no other, as on a device that never runs two at once.
echo "-DPATIENCE=0" >"$scratch/impatient"
for sample in scan compact; do expect 0 $sample -i 1 -x 131101 --variant single_pass --flags "$scratch/impatient"; done

for sample in reduction scan compact radix_sort histogram blur; do expect 2 $sample -x 900G; done
expect 2 histogram -x 1M -y 1M
expect 2 blur --radius 17
