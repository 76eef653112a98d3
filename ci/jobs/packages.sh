#!/usr/bin/env bash
# Makes the .deb and the .tar.gz, and tries them in a bare Debian. Needs root.
# shellcheck source=ci/jobs/job.sh
source "$(dirname "$0")/job.sh"

install_packages dpkg-dev file
conda_prefix glibc217 gxx_impl_linux-64=16 sysroot_linux-64=2.17
tools=$work/conda/glibc217/bin/x86_64-conda-linux-gnu
# conda's specs file gives every program a path to conda's libraries, which a package must not have.
rm -f "$("$tools-cc" -print-libgcc-file-name | xargs dirname)/specs"
build_with --preset portable -DCMAKE_C_COMPILER="$tools-cc" -DCMAKE_CXX_COMPILER="$tools-c++"
cpack --config "$build/CPackConfig.cmake" -G 'DEB;TGZ' -B "$work/packages"

root=$work/package-root
bare_root "$work/bookworm" bookworm
rm -rf "$root" && cp -a "$work/bookworm" "$root"
cp "$work"/packages/clkit_*.deb "$root/clkit.deb"
in_root "$root" apt-get install -y -qq /clkit.deb >/dev/null
try_installation in_root "$root" clkit

# The archive runs from wherever it is unpacked, and asks for no glibc after 2.17 and no C++ runtime.
mkdir "$root/moved here"
tar -xf "$work"/packages/clkit-*-linux-*.tar.gz --strip-components=1 -C "$root/moved here"
in_root "$root" "/moved here/bin/clkit" run transpose
needs=$(find "$root/moved here/bin" "$root/moved here/libexec" -type f -exec objdump -p {} +)
newest=$(grep -o 'GLIBC_[0-9.]*' <<<"$needs" | sort -V | tail -n 1)
is_at_least GLIBC_2.17 "$newest" || die "the archive needs $newest."
! grep -E 'libstdc\+\+|libgcc_s|RPATH|RUNPATH' <<<"$needs" || die "the archive depends on the machine that built it."

# Projects of the user's own need a compiler too.
in_root "$root" apt-get install -y -qq --no-install-recommends make libc6-dev ocl-icd-opencl-dev opencl-clhpp-headers \
    libfmt-dev libcxxopts-dev nlohmann-json3-dev libstb-dev >/dev/null
add_toolchain "$root"
cp -r tests/package "$root/uses_package"
in_root "$root" clkit new /new_project --from transpose
for project in /new_project /uses_package; do
    in_root "$root" sh -ec "cd $project && cmake -B build && cmake --build build -j 2 && ctest --test-dir build --no-tests=error"
done
