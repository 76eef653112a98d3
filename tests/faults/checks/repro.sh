#!/usr/bin/env bash
# A program that --repro writes fails under the fault, and passes without it.
# shellcheck source=tests/testing.sh
source "$(dirname "$0")/../../testing.sh"

export OPENCL_LAYERS=$CLKIT_MOCKS/libplanted_faults.so
while read -r fault id code; do
    expect 1 env CLKIT_FAULT="$fault" clkit check --filter "$id" --repro "$scratch/$fault"
    expect 0 "${CC:-cc}" -Werror "$scratch/$fault/device0-${id//\//-}.c" -o "$scratch/repro" -lOpenCL
    expect "$code" env CLKIT_FAULT="$fault" "$scratch/repro"
    expect 0 "$scratch/repro"
done <<'END'
read_ignores_offset         memory/read/event           1
write_rect_ignores_z        memory/write_rect/3d        1
map_ignores_offset          memory/map/write/event      1
fill_crashes                memory/fill/pattern_8       134
no_barrier                  execution/barrier/local     1
build_error_hidden          programs/build/syntax_error 1
large_groups_refused        limits/group_size/x         1
kernel_ignores_waits        events/wait_list/kernel     1
stamps_in_ticks             profiling/scale             1
too_few_constant_arguments  queries/minimum/max_constant_args 1
END
