#!/usr/bin/env bash
# The README's commands, and an installation from git, in a Debian that has only GCC and CMake. Needs root.
# shellcheck source=ci/jobs/job.sh
source "$(dirname "$0")/job.sh"

root=$work/readme-root
bare_root "$work/bookworm" bookworm
rm -rf "$root" && cp -a "$work/bookworm" "$root"
add_toolchain "$root"
git clone --quiet "file://$PWD" "$root/clkit"

in_root "$root" /clkit/ci/quickstart.sh </dev/null
in_root "$root" /clkit/ci/test.sh </dev/null

in_root "$root" cmake --install /clkit/build >/dev/null
rm -rf "${root:?}/clkit"
in_root "$root" sh -ec 'clkit doctor; clkit check; clkit run transpose
    clkit new /project && cd /project && cmake -B build && cmake --build build -j 2 && ctest --test-dir build --no-tests=error'
