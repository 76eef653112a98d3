#!/usr/bin/env bash
# Each common mistake is named with its cause, though the program checks nothing.
# shellcheck source=tests/commands/trace/tracing.sh
source "$(dirname "$0")/tracing.sh"

# mistake NAME TEXT...
mistake() {
    expect 0 clkit trace -- careless "$1"
    shift
    for text in "$@"; do says "$text"; done
}

mistake uneven "clEnqueueNDRangeKernel failed with CL_INVALID_WORK_GROUP_SIZE (-54)" \
    "kernel fill: global size 100 is not a multiple of local size 64" "No kernel ever ran"
mistake huge_group "local size 1048576 is over the"
mistake required_group "local size 8 differs from the kernel's reqd_work_group_size of 4 x 1 x 1"
does_not_say "No kernel ever ran"
mistake empty_range "No kernel ever ran" "global size"
mistake unset CL_INVALID_KERNEL_ARGS "argument 2 was never set (int value)"
does_not_say "argument 0"
mistake wrong_size CL_INVALID_ARG_SIZE "argument 2 (int value) was given 8 bytes" "argument 2 was never set"
mistake wrong_index CL_INVALID_ARG_INDEX "there is no argument 3"
mistake local_value "argument 1 (int* spare) is local memory"
mistake bad_source CL_BUILD_PROGRAM_FAILURE "undeclared identifier 'missing'" "the program's build had failed"
[[ $(grep -c "Build log:" <<<"$output") == 1 ]] || fail "the log is not shown exactly once"
mistake bad_options 'does not take the options "-cl-nonsense"'
mistake unbuilt "the program was never built"
mistake bad_name 'no kernel "Fill", only ' "the kernel is NULL"
says "clSetKernelArg failed with CL_INVALID_KERNEL (-48), 3 times"
mistake no_device CL_DEVICE_NOT_FOUND "has no accelerator" "the context is NULL" "no context was made"
mistake overrun "400 bytes at offset 4 go past the end of a buffer of 400 bytes"
mistake empty_buffer CL_INVALID_BUFFER_SIZE "the size is 0"
mistake huge_buffer "for one buffer"
mistake host_pointer CL_INVALID_HOST_PTR "a host pointer was given without"
mistake small_answer "there is room for 2"

# The tracer turns profiling on for itself, which must not mend the program.
mistake profiling "properties 0, status -7" "the queue was made without CL_QUEUE_PROFILING_ENABLE"

mkdir "$scratch/vendors"
OCL_ICD_VENDORS=$scratch/vendors/ OCL_ICD_FILENAMES='' mistake "" CL_PLATFORM_NOT_FOUND_KHR "No kernel ever ran"
