#!/usr/bin/env bash
# Drivers that load, and then crash, refuse, miscompute or get in each other's way.
# shellcheck source=tests/faults/doctor/installations.sh
source "$(dirname "$0")/installations.sh"

# fatal AT FAULT WORDS: beside a healthy driver, which it takes down too.
fatal() {
    driver good
    driver bad "at=$1" "fault=$2" "words=famous last words"
    stops driver-crashes bad.icd "$3"
    has error driver-crashes bad.icd "famous last words"
    proved_fix_works
}
case_crash_while_loading() { fatal load crash "SIGSEGV while loading"; }
case_abort_in_platform_list() { fatal clGetPlatformIDs abort "SIGABRT in clIcdGetPlatformIDsKHR"; }
case_exit_in_device_list() { fatal clGetDeviceIDs exit "exited with code 0 in clGetDeviceIDs"; }
case_crash_in_one_query() { fatal device_extensions crash "SIGSEGV in clGetDeviceInfo"; }

case_crash_at_exit() {
    driver good
    driver bad at=exit fault=crash
    warns driver-fails-at-exit bad.icd "SIGSEGV at exit"
    proved_fix_works
}

case_no_platform() {
    driver good
    driver bad platforms=0
    warns driver-offers-nothing bad.icd "no platform"
    proved_fix_works
}

case_device_list_fails() {
    driver bad at=clGetDeviceIDs fault=-6
    stops driver-offers-nothing bad.icd CL_OUT_OF_HOST_MEMORY
}

case_variable_hides_device() {
    driver gpu hates=CUDA_VISIBLE_DEVICES
    export CUDA_VISIBLE_DEVICES="" POCL_DEBUG=0
    stops driver-offers-nothing gpu.icd "unset CUDA_VISIBLE_DEVICES"
    proved_fix_works
}

case_no_icd_extension() {
    driver plain extensions=
    is_ocl_icd || { works && return; }
    stops driver-rejected plain.icd cl_khr_icd
    proved_fix_works
}

case_calls_lead_back_into_loader() {
    driver good
    kind=interposed driver bad
    doctor+=(--timeout 3)
    stops driver-rejected bad.icd "called directly"
    proved_fix_works
}

# kernel ID WORDS SETTING...: the bad driver's device is listed, and fails beside one that works.
kernel() {
    driver good
    driver bad "${@:3}"
    breaks "$1" bad.icd "$2"
}
case_build_fails() { kernel build-fails "no such builtin" at=clBuildProgram fault=-11 "log=no such builtin" && proved_fix_works; }
case_compiler_crashes() { kernel build-fails "SIGABRT in clBuildProgram" at=clBuildProgram fault=abort && proved_fix_works; }
case_context_refused() { kernel kernel-fails CL_DEVICE_NOT_AVAILABLE at=clCreateContext fault=-2 && proved_fix_works; }
case_exit_in_launch() { kernel kernel-fails "exited with code 0" at=clEnqueueNDRangeKernel fault=exit && proved_fix_works; }
case_wrong_result() { kernel wrong-result "element 63" result=wrong && proved_fix_works; }
case_unknown_cpu() { kernel llvm-unknown-cpu generic at=clBuildProgram fault=-11 "log=error: unknown target CPU 'generic'"; }
case_no_nvvm() { kernel nvidia-compiler-missing libnvidia-nvvm "name=NVIDIA CUDA" at=clBuildProgram fault=-11; }
case_no_linker() { kernel kernel-cannot-link libc6-dev at=clEnqueueNDRangeKernel fault=abort "words=/usr/bin/ld: cannot find crti.o"; }

case_no_libclc() {
    kernel libclc-missing gfx1031 name=Clover at=clBuildProgram fault=-11 "log=cannot open file 'gfx1031-amdgcn-mesa-mesa3d.bc'"
    proved_fix_works
}

# rivals HOW CHECK WORDS
rivals() {
    driver bystander
    driver one "rival=$1"
    driver two "rival=$1"
    "$2" drivers-conflict "$vendors/one.icd and $vendors/two.icd" "$3"
    holds 'all(.findings[]; .subject | contains("bystander") | not)'
    proved_fix_works
}
case_two_llvms() { rivals abort stops "registered more than once"; }
case_rival_takes_device() { rivals yield warns "loses its device"; }

case_several_faults_at_once() {
    driver good
    driver crash at=load fault=crash
    driver wrong result=wrong
    register stale /nowhere/libstale.so
    examine 3 "driver-crashes driver-missing wrong-result"
    eval "$(jq -r '.findings[] | select(.proved) | .fix' <<<"$output")"
    works
}

run_cases
