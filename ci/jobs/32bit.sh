#!/usr/bin/env bash
# A 32-bit build, run on a 32-bit PoCL. Needs root.
# shellcheck source=ci/jobs/job.sh
source "$(dirname "$0")/job.sh"

# conda-forge has no 32-bit C++ library, so Clang builds against that of an i386 Debian 13.
root=$work/i386
install_packages clang-22 lld-22
bare_root "$root" trixie --arch=i386
in_root "$root" apt-get install -y -qq --no-install-recommends libstdc++-14-dev pocl-opencl-icd ocl-icd-opencl-dev \
    opencl-clhpp-headers libfmt-dev libcxxopts-dev nlohmann-json3-dev libstb-dev libuv1-dev >/dev/null

flags="--no-default-config --target=i686-linux-gnu -msse2 -mfpmath=sse"
build_with -DBUILD_TESTING=OFF -DCMAKE_SYSTEM_NAME=Linux -DCMAKE_SYSROOT="$root" -DCMAKE_LINKER_TYPE=LLD \
    -DCMAKE_FIND_ROOT_PATH_MODE_{INCLUDE,LIBRARY,PACKAGE}=ONLY -DCMAKE_LIBRARY_ARCHITECTURE=i386-linux-gnu \
    -DCMAKE_C_COMPILER=clang-22 -DCMAKE_CXX_COMPILER=clang++-22 -DCMAKE_{C,CXX}_FLAGS="$flags"
DESTDIR=$root cmake --install "$build" >/dev/null

in_root "$root" clkit devices --json | jq -e '.process_bits == 32'
cp ci/32bit-known.txt "$root/"
check_flags=(--known /32bit-known.txt)
try_installation in_root "$root" clkit
