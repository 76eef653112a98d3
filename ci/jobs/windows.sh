#!/usr/bin/env bash
# Cross-builds with MinGW, packs the zip, and runs what is in it under Wine.
# shellcheck source=ci/jobs/job.sh
source "$(dirname "$0")/job.sh"

install_packages wine wine64
conda_prefix mingw gxx_impl_win-64=15
PATH=$PATH:$work/conda/mingw/bin
# Wine's OpenCL.dll stops at the 1.2 API, which this preset keeps to.
build_with --preset mingw
cpack --config "$build/CPackConfig.cmake" -G ZIP -B "$work/packages"

rm -rf "$build/unpacked" && mkdir "$build/unpacked"
cmake -E chdir "$build/unpacked" cmake -E tar xf "$work"/packages/clkit-*-windows-*.zip
export WINEPREFIX=$work/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml=;winedbg.exe=d'
check_flags=(--known ci/wine-known.txt)
expected_failures=(compile_link events) # Wine can neither link programs nor call back
try_installation wine "$build"/unpacked/*/bin/clkit.exe
