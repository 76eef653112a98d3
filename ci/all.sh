#!/usr/bin/env bash
# Runs the tests and then every job in ci/jobs, and lists those that failed. It takes hours on two cores.
cd "$(dirname "$0")/.." || exit

failed=()
for job in ci/test.sh ci/jobs/*.sh; do
    [[ -x $job ]] || continue
    echo "=== $job"
    "$job" </dev/null || failed+=("$job")
done
((${#failed[@]} == 0)) || { echo "Failed: ${failed[*]}" >&2 && exit 1; }
