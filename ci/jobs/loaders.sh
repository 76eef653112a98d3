#!/usr/bin/env bash
# The tests again under the Khronos loader and CUDA's, where the others use ocl-icd.
# shellcheck source=ci/jobs/job.sh
source "$(dirname "$0")/job.sh"

use_main_build
export CLKIT_LOADERS=$work/loader-libraries
mkdir -p "$CLKIT_LOADERS"/{khronos,cuda}

conda_prefix cuda-loader cuda-opencl
cp "$work/conda/cuda-loader/targets/x86_64-linux/lib/libOpenCL.so.1" "$CLKIT_LOADERS/cuda/"
(
    build=$work/khronos-loader
    configure_with --preset fetch -DCLKIT_TOOLS=OFF
    cmake --build "$build" --target OpenCL
    cp "$build/_deps/openclicdloader-build/libOpenCL.so.1" "$CLKIT_LOADERS/khronos/"
)

run_tests --tests-regex 'faults/doctor|commands/trace'
for loader in khronos cuda; do LD_LIBRARY_PATH=$CLKIT_LOADERS/$loader run_tests --label-exclude developer; done
