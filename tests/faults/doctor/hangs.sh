#!/usr/bin/env bash
# Drivers that never answer. The cases wait side by side.
# shellcheck source=tests/faults/doctor/installations.sh
source "$(dirname "$0")/installations.sh"

doctor+=(--timeout 6)

case_hang_in_platform_list() {
    driver good
    driver stuck at=clGetPlatformIDs fault=hang
    driver stuck_too at=load fault=hang
    stops driver-hangs stuck.icd "did not answer within 6 s in clIcdGetPlatformIDsKHR"
    has error driver-hangs stuck_too.icd "while loading"
    eval "$(jq -r '.findings[] | select(.id == "driver-hangs") | .fix' <<<"$output")"
    works
}

case_hang_in_kernel() {
    driver good
    driver stuck at=clFinish fault=hang
    breaks kernel-hangs stuck.icd clFinish
    fix_works
}

case_hang_at_exit() {
    driver good
    driver stuck at=exit fault=hang
    warns driver-fails-at-exit stuck.icd "did not answer"
    fix_works
}

# ocl-icd guards against this. The others wait for themselves.
case_driver_calls_loader() {
    driver good
    driver eager at=clGetPlatformIDs fault=reenter
    is_ocl_icd && works && return
    stops driver-rejected eager.icd "did not answer"
    fix_works
}

case_icd_is_pipe() {
    driver good
    mkfifo "$vendors/pipe.icd"
    capture "${doctor[@]}" --json
    holds '[.findings[] | select(.severity != "note") | .id] == ["icd-unreadable"]'
    fix_works
}

run_cases side_by_side
