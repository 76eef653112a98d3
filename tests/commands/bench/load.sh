#!/usr/bin/env bash
# clkit load runs for the time given or until interrupted, and notices a device that fails on the way.
# shellcheck source=tests/testing.sh
source "$(dirname "$0")/../../testing.sh"

load=(clkit load --quick)

# The second works in place, and the third has two results and leaves part of one alone.
for workload in matmul saxpy compact; do
    expect_json 0 '.devices[0] | .launches > 0 and .wrong == 0 and .seconds >= 0.2 and .rate > 0' \
        "${load[@]}" --json --time 0.2s --workload $workload
done
expect 2 "${load[@]}" --time 0
expect 2 "${load[@]}" --time soon
expect 2 "${load[@]}" --workload fp32

"${load[@]}" >"$scratch/interrupted" &
for _ in {1..600}; do
    grep -q "none wrong" "$scratch/interrupted" && break
    sleep 0.1
done
kill -INT $!
wait $! || fail "an interrupted run exited with $?"
output=$(<"$scratch/interrupted")
says "Passed!"

expect 1 env OPENCL_LAYERS="$CLKIT_MOCKS/libfaulty_driver.so" CLKIT_FAULT=no_kernel "${load[@]}" --time 0.2s
failing=(env OPENCL_LAYERS="$CLKIT_MOCKS/libfailing_later.so")
expect_json 1 '.status == "failed" and .devices[0].wrong > 0' \
    "${failing[@]}" CLKIT_FAULT=once "${load[@]}" --json --time 2s
expect 1 "${failing[@]}" CLKIT_FAULT=for_good "${load[@]}" --time 2s
says "audits"
does_not_say "Passed!"
