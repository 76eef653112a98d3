# shellcheck shell=bash
# Sourced by every job. Toolchains, runtimes and builds go into CLKIT_CI_DIR.
# shellcheck source=ci/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/../setup.sh"

work=${CLKIT_CI_DIR:-$PWD/build-ci}
build=$work/$(basename "$0" .sh)
mkdir -p "$work"

require_tools
want_sample_libraries
want_tool_libraries
install_packages "${wanted[@]}" ninja-build jq pocl-opencl-icd

# conda_prefix NAME PACKAGE...: installs conda-forge's packages in $work/conda/NAME, once.
conda_prefix() {
    local prefix=$work/conda/$1
    shift
    have micromamba || die "this job needs micromamba, for conda-forge's $*."
    [[ -d $prefix ]] || micromamba create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge "$@"
}

# Configures $build, with warnings as errors. A variable FETCHCONTENT_SOURCE_DIR_<NAME> takes the place of a download.
configure_with() {
    local name local_copies=()
    for name in "${!FETCHCONTENT_SOURCE_DIR_@}"; do local_copies+=("-D$name=${!name}"); done
    cmake -S . -B "$build" -G Ninja -DCMAKE_COMPILE_WARNING_AS_ERROR=ON "${local_copies[@]}" "$@"
}

build_with() {
    configure_with "$@"
    cmake --build "$build" -- -k 0
}

run_tests() { ctest --test-dir "$build" --parallel "$CMAKE_BUILD_PARALLEL_LEVEL" --output-on-failure --no-tests=error "$@"; }

# For the jobs that need no build of their own: the one that ci/test.sh makes.
use_main_build() {
    build=$PWD/build
    cmake -S . -B "$build" -DCLKIT_DEVELOPER_TESTS=ON >/dev/null
    cmake --build "$build" >/dev/null
}

# bare_root FOLDER SUITE [flags for debootstrap]: a minimal Debian, from the mirror that apt uses here.
bare_root() {
    local folder=$1 suite=$2 mirror
    shift 2
    [[ -d $folder ]] && return
    install_packages debootstrap
    # shellcheck disable=SC2016 # apt's own syntax
    mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | sed -n 1p)
    debootstrap --variant=minbase "$@" "$suite" "$folder.part" "$mirror" >/dev/null
    mv "$folder.part" "$folder"
}

# in_root FOLDER COMMAND...: runs it there, with /proc, /dev and /sys mounted for that command alone.
in_root() {
    # shellcheck disable=SC2016 # expanded by the inner shell
    unshare --mount sh -ec 'for folder in proc dev sys; do mount --rbind /$folder "$0/$folder"; done
        exec chroot "$0" env -i HOME=/root PATH=/usr/local/bin:/usr/bin:/usr/sbin DEBIAN_FRONTEND=noninteractive "$@"' "$@"
}

# try_installation COMMAND...: the doctor, the checks and every sample, through a command that stands for `clkit`.
check_flags=()
expected_failures=()
try_installation() {
    local sample status
    "$@" doctor
    "$@" check "${check_flags[@]}"
    for sample in $("$@" list --json | jq -r '.samples[].name'); do
        status=0
        "$@" run "$sample" -q -i 1 || status=$?
        if [[ " ${expected_failures[*]} " == *" $sample "* ]]; then
            ((status == 1)) || die "$sample exited with $status, and was expected to fail."
        else
            ((status == 0 || status == 77)) || die "$sample exited with $status."
        fi
    done
}

# add_toolchain ROOT: gives a bare root GCC 16 and CMake 4.4.
add_toolchain() {
    local prefix=$work/conda/gcc16
    [[ -d $prefix/wrappers ]] || ci/install-gcc.sh "$prefix" 16 cmake=4.4
    # A conda prefix works only at the path where it was made.
    mkdir -p "$1$prefix"
    cp -al "$prefix/." "$1$prefix"
    ln -sf "$prefix"/wrappers/* "$prefix"/bin/{cmake,ctest,cpack} "$1/usr/local/bin/"
}
