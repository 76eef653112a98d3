# shellcheck shell=bash
# Sourced by the scripts beside it: checks the tools, and installs what is missing.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

export CMAKE_BUILD_PARALLEL_LEVEL=${CMAKE_BUILD_PARALLEL_LEVEL:-$(getconf _NPROCESSORS_ONLN)}
compiler=${CXX:-c++}
apt_flags=(-o DPkg::Lock::Timeout=120)

die() {
    echo "Error: $*" >&2
    exit 2
}

have() { command -v "$1" >/dev/null; }
is_at_least() { [[ $(printf '%s\n' "$1" "$2" | sort -V | head -n 1) == "$2" ]]; }

require_tools() {
    have cmake || die "CMake 4.4 or later is needed, and there is no cmake on the PATH."
    have "$compiler" || die "GCC 16 is needed, and there is no $compiler on the PATH."
    local version
    version=$(cmake --version | sed -n '1s/^[^0-9]*//p')
    is_at_least "$version" 4.4 || die "CMake 4.4 or later is needed, and this is $version. cmake.org and conda-forge have it."
    version=$("$compiler" -dumpversion)
    is_at_least "$version" 13 ||
        die "GCC 16 is needed (13 is the oldest that works), and $compiler is version $version. Set CC and CXX to a newer one."
}

# install_packages PACKAGE...: installs those that are missing, and on a terminal asks first. Fails if it does not.
install_packages() {
    local package answer missing=() as_root=()
    have apt-get || { echo "There is no apt-get here. On Debian, these would be installed: $*" >&2 && return 1; }
    for package in "$@"; do
        [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] || missing+=("$package")
    done
    ((${#missing[@]} > 0)) || return 0
    if ((EUID != 0)); then
        have sudo || { echo "As root, run: apt-get install ${missing[*]}" >&2 && return 1; }
        as_root=(sudo)
    fi
    if [[ -t 0 ]]; then
        read -r -p "Install ${missing[*]}? [Y/n] " answer
        [[ ${answer:-y} == [Yy]* ]] || return 1
    fi
    echo "Installing ${missing[*]}"
    "${as_root[@]}" apt-get update -qq || true # one unreachable source need not stop the others
    # --no-remove: a package that would push out a vendor's loader or driver is not installed.
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends --no-remove \
        "${apt_flags[@]}" "${missing[@]}" >/dev/null
}

wanted=()

# want PACKAGE HEADER...: asks for the package unless the compiler finds one of the headers, wherever it came from.
want() {
    local package=$1 header
    shift
    for header in "$@"; do
        printf '#if !__has_include(<%s>)\n#error\n#endif\n' "$header" | "$compiler" -E -x c++ - &>/dev/null && return
    done
    wanted+=("$package")
}

want_sample_libraries() {
    have make || have ninja || wanted+=(make)
    have make || export CMAKE_GENERATOR=${CMAKE_GENERATOR:-$(have ninja && echo Ninja || echo "Unix Makefiles")}
    have ar || wanted+=(binutils)
    want libc6-dev stdio.h
    want opencl-c-headers CL/cl.h
    want opencl-clhpp-headers CL/opencl.hpp
    want libfmt-dev fmt/format.h
    want libcxxopts-dev cxxopts.hpp
    want nlohmann-json3-dev nlohmann/json.hpp
    want libstb-dev stb/stb_image.h stb_image.h
    echo 'int main() {}' | "$compiler" -x c++ - -lOpenCL -o /dev/null &>/dev/null || wanted+=(ocl-icd-opencl-dev)
}

want_tool_libraries() {
    want libuv1-dev uv.h
    want catch2 catch2/catch.hpp catch2/catch_test_macros.hpp
}

install_wanted() {
    ((${#wanted[@]} == 0)) || install_packages "${wanted[@]}" || echo "Going on: CMake will download the libraries that it lacks."
}

# ensure_driver VECTOR_ADD: installs PoCL, which runs on any CPU, only if no device here can add two vectors.
ensure_driver() {
    local deadline=()
    have timeout && deadline=(timeout 60)
    [[ $("${deadline[@]}" "$1" --device all --json 2>/dev/null) == *'"status": "passed"'* ]] && return
    echo "No OpenCL driver works here."
    install_packages pocl-opencl-icd || echo "Install your GPU's driver, or PoCL."
}
