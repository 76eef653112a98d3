#!/usr/bin/env bash
# Dividing options among several devices changes no price.
# shellcheck source=tests/testing.sh
source "$(dirname "$0")/../../testing.sh"

# PoCL shows the CPU once for each word. Its driver for the CPU was renamed in version 4.
for driver in pthread cpu; do
    export POCL_DEVICES="$driver $driver $driver"
    capture binomial_option --list-devices
    devices=$(grep -c "Portable Computing Language" <<<"$output" || true)
    ((devices == 3)) && break
done
((devices == 3)) || exit 77

expect 0 binomial_option --device portable --variant all_devices -x 1000
says "takes 83 of 250"
says "takes 84 of 250"

for sample in binomial_option asian_option; do
    for count in 1 37; do
        expect 0 $sample --device portable -i 1 -x $count --output "$scratch/one"
        expect 0 $sample --device portable -i 1 -x $count --output "$scratch/all" --variant all_devices
        cmp "$scratch/one" "$scratch/all" || fail "$sample -x $count gives other prices on three devices"
    done
done
