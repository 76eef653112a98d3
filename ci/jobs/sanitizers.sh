#!/usr/bin/env bash
# The installation check and the unit tests, under AddressSanitizer and UndefinedBehaviorSanitizer.
# shellcheck source=ci/jobs/job.sh
source "$(dirname "$0")/job.sh"

build_with --preset sanitizers
# Drivers and their compilers keep memory until the process ends, so leaks are sought only where no driver is loaded.
ASAN_OPTIONS=detect_leaks=0 run_tests --label-exclude unit
run_tests --label-regex unit
