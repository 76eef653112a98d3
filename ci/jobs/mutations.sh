#!/usr/bin/env bash
# Faulty drivers: every planted fault must be caught.
# shellcheck source=ci/jobs/job.sh
source "$(dirname "$0")/job.sh"

use_main_build
run_tests --tests-regex '^faults/'
