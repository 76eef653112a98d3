#!/usr/bin/env bash
# A machine with none of our libraries, so that FetchContent supplies them all. That includes Catch2 3.
# shellcheck source=ci/jobs/job.sh
source "$(dirname "$0")/job.sh"

build_with --preset fetch
run_tests "$@"
