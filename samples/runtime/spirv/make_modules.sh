#!/usr/bin/env bash
# Makes the two modules from the transpose ladder's first rung. On Debian 12: apt install clang-15 llvm-spirv-15 spirv-tools
set -euo pipefail
cd "$(dirname "$0")"

for bits in 32 64; do
    # Version 1.0 is the one that every driver with SPIR-V takes.
    clang-15 -c -target "spir${bits%32}" -cl-std=CL1.2 -O2 -emit-llvm -Xclang -no-opaque-pointers \
        ../../ladders/transpose/naive.cl -o - | llvm-spirv-15 --spirv-max-version=1.0 -o "transpose$bits.spv"
    spirv-val --target-env opencl1.2 "transpose$bits.spv"
done
