#!/usr/bin/env bash
# Launches, bytes and calls are counted exactly, across threads, processes and crashes.
# shellcheck source=tests/commands/trace/tracing.sh
source "$(dirname "$0")/tracing.sh"

export CLKIT_SYSROOT=$scratch # a machine with no GPU

traced 0 '.status == "traced" and .failures == [] and .findings == [] and .devices[0].type == "cpu"
    and (.kernels | length == 1 and (.[0] | .name == "fill" and .launches == 1 and .timed == 1 and .seconds > 0))
    and .calls.clSetKernelArg == 3 and .calls.clGetPlatformIDs == 1 and .call_count == 13' careless
[[ $output == "result 7" ]] || fail "the report went elsewhere than its file"

traced 0 '.transfers | map_values(.bytes) | .to_device == 300 + 1 + 24 + 40 and .from_device == 24 + 40 + 400
    and .on_device == 200 + 24 + 40 + 40 + 3 and .mapped_for_reading == 17 and .mapped_for_writing == 0' \
    careless transfers
traced 0 '.kernels[0] | .launches == 1001 and .timed == 1001' careless threads
traced 0 '.processes == 2 and .kernels[0].timed == 2 and (.devices | length) == 1' careless fork
traced 0 '.processes == 3 and .kernels[0].launches == 2 and .failures[0].count == 1' \
    bash -c 'careless & careless uneven & careless; wait'

traced 0 '.call_count > 3e6 and .kernels[0].timed == 20001 and (.failures | length) < 30
    and ([.failures[] | select(.code == -54) | .count] | add) == 1e6' careless millions
(($(sed -n 's/^grew //p' <<<"$output") < 8192)) || fail "memory grows with the calls"

traced 139 '.ending.signal == 11 and .last_call == "clEnqueueReadBuffer" and .unfinished_calls == []
    and .kernels[0].timed == 1' careless crash
traced 139 '.last_kernel == "wild" and found("last_call")' careless wild
expect 142 clkit trace -- careless hang
says "The last call was clWaitForEvents, which never returned"

traced 0 '.status == "no_calls"' careless nothing
expect 0 clkit trace -- true
says "never called OpenCL"
does_not_say "launches"
traced 0 'found("still_running")' bash -c 'sleep 5 >/dev/null 2>&1 & sleep 0.5'

# A GPU that OpenCL offers, and one that only the system sees.
POCL_DEVICES="pthread pthread" OPENCL_LAYERS=$CLKIT_MOCKS/libsecond_is_gpu.so traced 0 'found("cpu_only")' careless
card=$scratch/sys/bus/pci/devices/0000:01:00.0
mkdir -p "$card"
echo 0x030000 >"$card/class" && echo 0x10de >"$card/vendor" && echo 0x2330 >"$card/device"
expect 0 clkit trace -- careless
says "on the CPU only: OpenCL offers no device for NVIDIA"
