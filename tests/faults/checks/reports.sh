#!/usr/bin/env bash
# The flags and files of `clkit check`, and `clkit compare`.
# shellcheck source=tests/testing.sh
source "$(dirname "$0")/../../testing.sh"

cd "$scratch"
export OPENCL_LAYERS=$CLKIT_MOCKS/libplanted_faults.so
few=(--filter 'memory/fill/pattern_?')
broken() { CLKIT_FAULT=fill_crashes clkit check "${few[@]}" "$@"; }

expect_json 0 '.checks | length >= 300 and all(.id | test("^[a-z0-9_]+(/[a-z0-9_.-]+)+$")) and all(.summary != "")' clkit check --list --json
expect 0 clkit check --list --filter ' Memory/Fill, !*large'
says memory/fill/pattern_16
does_not_say large
expect 2 clkit check --filter memroy
says "Did you mean memory?"
expect 2 clkit check --require fp46
expect 2 clkit check --html no/such/folder.html
expect 3 clkit check --device no-such-device

expect_json 0 '.devices[0] | .device.name != "" and (.untested | type) == "array" and all(.checks[]; .status == "pass")' \
    clkit check --json "${few[@]}" --require INT64
expect_json 1 'any(.devices[0].checks[]; .id == "require/cl_no_such" and .status == "fail")' \
    clkit check --json "${few[@]}" --require cl_no_such

expect 1 broken --junit r.xml --markdown r.md --html r.html
says "memory/fill/pattern_8"
does_not_say "Passed!"
for file in r.xml r.html; do
    output=$(<$file)
    says "last &lt;words&gt; &amp;"
    does_not_say "<words>"
done
output=$(<r.xml)
says 'tests="4" failures="0" errors="1"'
output=$(<r.md)
says "### crash: \`memory/fill/pattern_8\`"

printf '\xef\xbb\xbf# ours\r\n Memory/Fill/Pattern_8  # since March\r\n' >known.txt
expect_json 0 'any(.devices[0].checks[]; .status == "known" and (.detail | test("since March")))' broken --json --known known.txt
expect 1 broken --known known.txt --strict
echo 'memory/fill | another driver | not here' >known.txt
expect 1 broken --known known.txt

clkit check --json "${few[@]}" >good.json
broken --json >bad.json || true
expect 0 clkit compare good.json good.json --strict
says "No verdict changed"
expect_json 0 '.devices[0].changes | map([.id, .change]) == [["memory/fill/pattern_8", "regressed"]]' clkit compare good.json bad.json --json
expect 1 clkit compare good.json bad.json --strict
expect 0 clkit compare bad.json good.json --strict
says "1 fixed"

: >empty.json
head -c 200 good.json >cut.json
echo '[1]' >array.json
clkit devices --json >devices.json
jq '.devices[0].checks[0] = 5' good.json >damaged.json
for file in empty.json cut.json array.json devices.json damaged.json r.html missing.json; do
    expect 2 clkit compare good.json $file
    says $file
done
