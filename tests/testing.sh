# shellcheck shell=bash
# Sourced by every script test. CTest sets CLKIT_BIN (the programs) and CLKIT_MOCKS (layers and mock drivers).
set -euo pipefail

PATH="$CLKIT_BIN:$PATH"
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
output=""

fail() {
    printf 'FAILED: %s\n%s\n' "$*" "$output" >&2
    exit 1
}

# capture COMMAND...: leaves both of its streams in $output, and its exit code in $status.
capture() {
    status=0
    output=$("$@" 2>&1) || status=$?
}

# expect CODE COMMAND...
expect() {
    local wanted=$1
    shift
    capture "$@"
    [[ $status == "$wanted" ]] || fail "$* exited with $status, not $wanted"
}

# expect_json CODE FILTER COMMAND...: its standard output is one JSON document, for which the jq filter is true.
expect_json() {
    local wanted=$1 filter=$2
    shift 2
    status=0
    output=$("$@" 2>"$scratch/stderr") || status=$?
    [[ $status == "$wanted" ]] || fail "$* exited with $status, not $wanted: $(<"$scratch/stderr")"
    jq -es "length == 1 and (.[0] | .schema == 1 and ($filter))" <<<"$output" >/dev/null || fail "$*: not $filter"
}

says() { [[ $output == *"$1"* ]] || fail "the output lacks '$1'"; }
does_not_say() { [[ $output != *"$1"* ]] || fail "the output has '$1'"; }
