#!/usr/bin/env bash
# A crash, an exit or a hang costs one check, and no worker outlives the run.
# shellcheck source=tests/testing.sh
source "$(dirname "$0")/../../testing.sh"

export OPENCL_LAYERS=$CLKIT_MOCKS/libplanted_faults.so
with() { CLKIT_FAULT=$1 clkit check --json "${@:2}"; }
only() { echo "[.devices[0].checks[] | select(.status != \"pass\")] | length == 1 and (.[0] | $1)"; }
statuses='[.devices[0].checks[].status]'

expect_json 1 "$(only '.id == "memory/fill/pattern_8" and .status == "crash" and (.detail | test("SIGABRT") and test("last <words>"))')" \
    with fill_crashes --filter 'memory/fill/pattern_*'
expect_json 1 "$(only '.status == "crash" and (.detail | test("exited with code 0"))')" \
    with copy_exits --filter memory/copy_rect/2d,memory/read_rect

# The batch is narrowed down to the kernel at fault.
expect_json 1 "$(only '.id == "execution/barrier/branch" and (.detail | test("CL_BUILD_PROGRAM_FAILURE"))')" \
    with one_kernel_does_not_build --filter execution/barrier/branch,execution/barrier/global,execution/async/copy_in

expect_json 1 "$statuses | .[:3] == [\"hang\", \"hang\", \"hang\"] and (.[3:] | unique) == [\"not_run\"]" \
    with copy_hangs --filter memory/copy_rect,memory/read_rect --timeout 2 --jobs 1
echo 'memory/copy_rect | | hangs on purpose' >"$scratch/known.txt"
expect_json 0 "$statuses | unique == [\"known\", \"pass\"]" \
    with copy_hangs --filter 'memory/copy_rect/*d,memory/copy_rect/*pack,memory/read_rect' --known "$scratch/known.txt"
expect_json 1 "$statuses | unique == [\"crash\", \"not_run\"]" with no_context --filter memory

# Bare clkit.
expect 0 clkit
says "clkit check"
expect 1 env CLKIT_FAULT=no_context clkit
says BROKEN
says "clkit doctor"

# However clkit ends, a worker that hangs goes with it. Job control lets a background job take SIGINT.
set -m
for signal in INT KILL; do
    CLKIT_FAULT=copy_hangs clkit check --filter memory/copy_rect --timeout 600 >/dev/null &
    parent=$!
    worker=""
    until [[ -n $worker ]] && sleep 0.5 && kill -0 "$worker" 2>/dev/null; do
        kill -0 "$parent" || fail "clkit ended by itself"
        worker=$(pgrep -n -P "$parent" || sleep 0.1)
    done
    kill -"$signal" "$parent"
    wait "$parent" && fail "SIG$signal gave exit code 0"
    for ((tries = 0; ; tries++)); do
        [[ $(ps -o state= -p "$worker") == @(|Z) ]] && break
        ((tries < 300)) || fail "a worker outlived SIG$signal"
        sleep 0.1
    done
done
