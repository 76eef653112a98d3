#!/usr/bin/env bash
# Adds to an installed tree what makes it work in a container:  stage-runtime.sh DESTDIR
set -euo pipefail
libraries=$1/usr/local/lib
vendors=$1/etc/OpenCL/vendors
mkdir -p "$libraries" "$vendors"

# GCC 16's runtime serves the drivers too, since it is newer than any that they need.
for library in libstdc++.so.6 libgcc_s.so.1; do strip -o "$libraries/$library" "/opt/toolchain/lib/$library"; done

cc -std=c23 -O2 -shared -fPIC "$(dirname "$0")/pocl_limits.c" -o "$libraries/libpocl-limits.so" \
    -Wl,--no-as-needed -l:"$(basename "$(</etc/OpenCL/vendors/pocl.icd)")"
echo /usr/local/lib/libpocl-limits.so >"$vendors/pocl.icd"

# `docker run --gpus all` brings NVIDIA's library, and on many hosts not this file.
echo libnvidia-opencl.so.1 >"$vendors/nvidia.icd"
