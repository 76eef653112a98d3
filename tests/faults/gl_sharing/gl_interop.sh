#!/usr/bin/env bash
# gl_interop on a virtual display, with a layer that imitates sharing.
# shellcheck source=tests/testing.sh
source "$(dirname "$0")/../../testing.sh"

if [[ ${1:-} != on_display ]]; then
    command -v xvfb-run >/dev/null || exit 77
    xvfb-run --auto-servernum --server-args="-screen 0 640x480x24 -noreset" bash "$0" on_display
    exit
fi

export OPENCL_LAYERS=$CLKIT_MOCKS/libgl_sharing.so
expect 77 env -u DISPLAY -u WAYLAND_DISPLAY gl_interop
[[ $output == *"built without GLFW"* ]] && exit 77
says "no display"

expect 0 gl_interop -x 1009 --frames 3 --output "$scratch/frame.png"
[[ -s $scratch/frame.png ]] || fail "no picture was written"
for fault in nothing vertices texture; do
    expect 1 env CLKIT_FAULT=$fault gl_interop
    says "elements are wrong"
done
