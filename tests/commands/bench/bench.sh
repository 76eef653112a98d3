#!/usr/bin/env bash
# clkit bench reports every ceiling and workload, never a rate for a wrong result, and compare reads what it saves.
# shellcheck source=tests/testing.sh
source "$(dirname "$0")/../../testing.sh"

bench=(clkit bench --quick --device 0)

expect_json 0 '.devices[0] | (.results + .not_measured | length == 24)
    and ([.results[] | select(.kind == "workload")] | length >= 12)
    and all(.results[]; .seconds > 0 and .rate > 0 and .of_limit > 0 and .size != "" and (.unit | endswith("/s")))' \
    "${bench[@]}" --json --html "$scratch/page.html"
echo "$output" >"$scratch/a.json"
output=$(<"$scratch/page.html")
says "<svg"
says ">nbody</text>"

expect_json 0 '[.devices[0].results[].workload] == ["fp32", "memory_read", "memory_copy", "scan"]' \
    "${bench[@]}" --json --filter " Scan"
expect 2 "${bench[@]}" --filter scna
says "scan"
expect 2 "${bench[@]}" --html "$scratch/missing/page.html"
expect 3 clkit bench --device "no such device"

# Transfers run no kernel, and nothing else may survive a driver that runs none.
faulty=(env OPENCL_LAYERS="$CLKIT_MOCKS/libfaulty_driver.so")
expect_json 1 '.status == "failed" and all(.devices[0].results[]; .workload | test("load"))' \
    "${faulty[@]}" CLKIT_FAULT=no_kernel "${bench[@]}" --json
expect_json 1 'all(.devices[0].results[]; .kind == "ceiling") and any(.devices[0].not_measured[]; .workload == "fp32")' \
    "${faulty[@]}" CLKIT_FAULT=corrupt "${bench[@]}" --json
for fault in abort exit; do
    expect_json 1 '.devices[0] | [.not_measured[].workload] == ["int32"] and [.results[].workload] == ["upload"]' \
        "${faulty[@]}" CLKIT_FAULT=$fault "${bench[@]}" --json --filter int32,upload
done

expect_json 0 '.of == "bench" and all(.devices[0].results[]; .change == "within noise" and .ratio == 1)' \
    clkit compare --json --strict "$scratch/a.json" "$scratch/a.json"
jq '.devices[0].results[0].rate /= 1e6' "$scratch/a.json" >"$scratch/b.json"
expect 1 clkit compare --strict "$scratch/a.json" "$scratch/b.json"
says "slower"
jq '.devices[0].results[0].rate = "fast"' "$scratch/a.json" >"$scratch/b.json"
expect 2 clkit compare "$scratch/a.json" "$scratch/b.json"
