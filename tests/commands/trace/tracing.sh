# shellcheck shell=bash
# shellcheck source=tests/testing.sh
source "$(dirname "$0")/../../testing.sh"

PATH="$CLKIT_MOCKS:$PATH"
ulimit -c 0

# traced CODE FILTER COMMAND...: the command exits with CODE under the tracer, and the jq filter is true of the report.
traced() {
    local wanted=$1 filter=$2
    shift 2
    rm -f "$scratch/report.json"
    expect "$wanted" clkit trace --json --output "$scratch/report.json" -- "$@"
    jq -e "def found(\$id): any(.findings[]; .id == \$id); .schema == 1 and ($filter)" "$scratch/report.json" \
        >/dev/null || fail "$*: not $filter in $(<"$scratch/report.json")"
}
