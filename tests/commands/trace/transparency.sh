#!/usr/bin/env bash
# The program runs as it would by itself.
# shellcheck disable=SC2016 # the traced shells expand these
# shellcheck source=tests/commands/trace/tracing.sh
source "$(dirname "$0")/tracing.sh"

trace=(clkit trace --output "$scratch/report.txt" --)

for code in 0 1 2 77 255; do expect $code clkit trace -- sh -c "exit $code"; done
head -c 1000000 /dev/urandom >"$scratch/bytes"
# shellcheck disable=SC2094 # both ends only read the file
"${trace[@]}" cat <"$scratch/bytes" | cmp -s - "$scratch/bytes" || fail "the input or the output changed"
[[ $(clkit trace --json printf '[%s]' --json 'a b' '' -- 2>"$scratch/report.json") == '[--json][a b][][--]' ]] ||
    fail "the arguments changed, or the report is on standard output"
jq -e '.command[2] == "--json"' "$scratch/report.json" >/dev/null || fail "standard error holds no JSON"

# The same open files, ignored signals and blocked signals.
state='ls /proc/$$/fd; grep -E "^Sig(Ign|Blk)" /proc/self/status; echo "${CLKIT_CHANNEL-no channel}"'
with_state() (
    trap '' HUP PIPE
    "$@" sh -c "$state" 7</dev/null
)
[[ $(with_state "${trace[@]}") == "$(with_state env)" ]] || fail "$(with_state "${trace[@]}")"

# wait_for FILE
wait_for() {
    for _ in {1..200}; do
        [[ -s $1 ]] && return
        sleep 0.05
    done
    fail "$1 never appeared"
}

"${trace[@]}" bash -c 'trap "exit 42" TERM; echo $$ >"$0"; while sleep 0.05; do :; done' "$scratch/ready" &
wait_for "$scratch/ready"
kill -TERM $!
status=0 && wait $! || status=$?
[[ $status == 42 ]] || fail "SIGTERM did not reach the program's handler: $status"

# Death by a signal stays that, and is not turned into an exit code: xargs tells the two apart.
expect 125 xargs "${trace[@]}" sh -c 'kill -TERM $$' </dev/null
grep -q "was ended by SIGTERM" "$scratch/report.txt" || fail "there is no report after a signal"

# On a terminal, Ctrl-C arrives once, and the report follows.
if command -v script >/dev/null; then
    cat >"$scratch/counts.sh" <<'END'
trap 'count=$((count + 1))' INT
[ -t 0 ] && [ -t 1 ] && echo yes >"$1"
until [ -n "$count" ]; do sleep 0.05; done
sleep 0.3
echo "interrupted $count"
END
    output=$({ wait_for "$scratch/terminal" && printf '\003' && sleep 1; } |
        script -qec "exec env --default-signal clkit trace -- sh $scratch/counts.sh $scratch/terminal" /dev/null)
    says "interrupted 1"
    says "never called OpenCL"
fi

expect 2 clkit trace
expect 2 clkit trace -- "$scratch/absent"
says "cannot run"
expect 2 clkit trace --output "$scratch/absent/report" -- touch "$scratch/ran"
[[ ! -e $scratch/ran ]] || fail "the program ran though its report had nowhere to go"

mkdir "$scratch/tmp"
TMPDIR=$scratch/tmp expect 139 clkit trace -- careless crash
[[ -z $(ls "$scratch/tmp") ]] || fail "temporary files were left"

# LD_PRELOAD cannot hold a path with a space.
mkdir "$scratch/a b"
cp "$CLKIT_BIN"/{clkit,clkit-devices-worker,libclkit-trace.so} "$scratch/a b"
expect 0 "$scratch/a b/clkit" trace -- careless
says fill
does_not_say ERROR

# The library brings no C++ runtime and no names of its own.
output=$(readelf -d "$CLKIT_BIN/libclkit-trace.so")
says libc.so
for library in libstdc++ libc++ libfmt libOpenCL; do does_not_say $library; done
output=$(nm -D --defined-only "$CLKIT_BIN/libclkit-trace.so")
says clInitLayer
! grep -v ' T cl[A-Z]' <<<"$output" || fail "the library exports more than OpenCL"
