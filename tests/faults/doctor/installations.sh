# shellcheck shell=bash
# Sourced by each suite, whose argument is the loader: system, or a folder in CLKIT_LOADERS. Each of a suite's functions
# named case_* builds an installation in an empty folder, $here, and says what the doctor must make of it.
# shellcheck source=tests/testing.sh
source "$(dirname "${BASH_SOURCE[0]}")/../../testing.sh"

loader=$1
unset "${!OCL_ICD_@}" "${!OPENCL_@}" "${!POCL_@}" "${!RUSTICL_@}" CLKIT_DEVICE CONDA_PREFIX
if [[ $loader != system ]]; then
    [[ -e ${CLKIT_LOADERS:-}/$loader/libOpenCL.so.1 ]] || exit 77
    export LD_LIBRARY_PATH=$CLKIT_LOADERS/$loader${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}
fi
loader_file=$(ldd "$CLKIT_BIN/clkit-devices-worker" | sed -n 's/.*libOpenCL.so.1 => \(.*\) (.*/\1/p')
doctor=(clkit doctor)

loader_has() { grep -qa "$1" "$loader_file"; }
is_ocl_icd() { loader_has "OCL Icd free software"; }
search_first() { export LD_LIBRARY_PATH=$1${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}; }

# put FILE TEXT: with its folder. The text may hold escapes such as \r.
put() { mkdir -p "${1%/*}" && printf '%b' "$2" >"$1"; }

# mock LIBRARY [SETTING...]: a copy of the mock driver, or of the one that $kind names. See mock_driver.cpp.
mock() {
    mkdir -p "${1%/*}"
    cp "$CLKIT_MOCKS/libmock_${kind:-driver}.so" "$1"
    printf '%s\n' "name=${1##*/}" "${@:2}" >"$1.conf"
}

# register NAME LIBRARY
register() { printf '%s\n' "$2" >"$vendors/$1.icd"; }

# driver NAME [SETTING...]: a mock, registered as NAME.icd.
driver() { mock "$here/lib/lib$1.so" "${@:2}" && register "$1" "$here/lib/lib$1.so"; }

# gpu VENDOR KERNEL_DRIVER [BUS]: a card on the made-up machine's PCI bus.
gpu() {
    local card=$root/sys/bus/pci/devices/0000:${3:-01}:00.0
    put "$card/class" 0x030000 && put "$card/vendor" "0x$1" && put "$card/device" 0x1234
    [[ -z $2 ]] || ln -s "../../drivers/$2" "$card/driver"
}

# Root may open any file, unless it gives up its privileges.
as_plain_user() { ((EUID != 0)) || doctor=(setpriv --inh-caps=-all --bounding-set=-all "${doctor[@]}"); }

# holds FILTER [JQ ARGUMENT...]: about the last report.
holds() { jq -e "${@:2}" "$1" <<<"$output" >/dev/null || fail "not: $*"; }

# examine CODE IDS: the doctor exits with CODE, and its warnings and errors have these ids and no others.
examine() {
    expect_json "$1" '([.findings[] | select(.severity != "note") | .id] | unique | join(" ")) == "'"$2"'"
        and all(.findings[]; .subject != "" and .evidence != "" and .fix != "")' "${doctor[@]}" --json
}

# has SEVERITY ID SUBJECT [WORDS]: the last report has such a finding, with those words in its evidence or its fix.
has() {
    # shellcheck disable=SC2016
    holds 'any(.findings[]; .severity == $severity and .id == $id and (.subject | contains($subject)) and (.evidence + .fix | contains($words)))' \
        --arg severity "$1" --arg id "$2" --arg subject "$3" --arg words "${4:-}"
}

# stops ID SUBJECT [WORDS]: no device is listed, and this is the only cause given.
stops() { examine 3 "$1" && has error "$@"; }
# breaks: a device is listed, and fails. warns: some device works. notes: all is well.
breaks() { examine 1 "$1" && has error "$@"; }
warns() { examine 1 "$1" && has warning "$@"; }
notes() { examine 0 "" && has note "$@"; }

works() {
    examine 0 ""
    holds '.works and any(.devices[]; .kernel == "works")'
}

# Pastes the first finding's fix into this shell, after which OpenCL works.
fix_works() {
    local commands
    commands=$(jq -r '.findings[0].commands[]' <<<"$output")
    # A test must never change the real machine.
    [[ $commands == export* || $commands == unset* || $commands == *"$here"* ]] || fail "not a fix within $here"
    [[ $commands != *sudo* && $commands != *" /etc/"* ]] || fail "not a fix within $here"
    eval "$(jq -r '.findings[0].fix' <<<"$output")"
    works
}

proved_fix_works() { holds '.findings[0].proved' && fix_works; }

run_case() (
    here=$scratch/$1 vendors=$scratch/$1/vendors root=$scratch/$1/root
    mkdir -p "$vendors" "$here/tmp"
    put "$root/etc/os-release" 'ID=debian\n'
    export OCL_ICD_VENDORS=$vendors/ CLKIT_SYSROOT=$root TMPDIR=$here/tmp
    cd "$here"
    exec 2> >(sed "s/^/$1: /" >&2)
    "$1"
)

# run_cases [side_by_side]: all of them, or those that CLKIT_CASES names, whatever becomes of each.
run_cases() {
    local name job jobs=() failures=0
    for name in ${CLKIT_CASES:-$(compgen -A function case_)}; do
        run_case "$name" &
        jobs+=($!)
        [[ $# == 1 ]] || wait $! || true
    done
    for job in "${jobs[@]}"; do wait "$job" || failures=$((failures + 1)); done
    echo "${#jobs[@]} cases under $loader_file: $failures failed"
    ((failures == 0))
}
