#!/usr/bin/env bash
# The samples that read and write the user's files, against other programs and published answers.
# shellcheck source=tests/testing.sh
source "$(dirname "$0")/../../testing.sh"
cd "$scratch"

same() { cmp "$1" "$2" || fail "$1 differs from $2"; }

# Lengths on each side of where the padding needs another block, an empty line, and no end to the last line.
lines=("" "grüße")
for length in 55 56 63 64 119 120 1000; do lines+=("$(printf "%0${length}d" 7)"); done
for line in "${lines[@]}"; do printf %s "$line" | sha256sum | cut -d' ' -f1; done >expected
printf '%s\n' "${lines[@]}" | head -c -1 >plain.txt
{ printf '\xEF\xBB\xBF'; printf '%s\r\n' "${lines[@]}"; } >windows.txt
for file in plain.txt windows.txt; do
    expect 0 sha256 --input $file --output digests
    same digests expected
done
: >empty
expect 2 sha256 --input empty
says "is empty"

printf 'banana\r\n\r\nan ananas' >fruit.txt
printf '%s\n' 1:2 1:4 3:4 3:6 >expected
expect 0 string_search --input fruit.txt --pattern ana --output matches
same matches expected
expect 0 string_search --input empty --pattern ana --output matches
same matches empty
expect 2 string_search --input fruit.txt
says "--pattern"
expect 2 string_search --pattern ""
expect 2 string_search --input fruit.txt --pattern a -x 5

# The first block of the ECB example in NIST SP 800-38A, and then a whole block of padding.
printf '\x6b\xc1\xbe\xe2\x2e\x40\x9f\x96\xe9\x3d\x7e\x11\x73\x93\x17\x2a' >block
expect 0 aes --input block --key "2B7E1516 28AED2A6 ABF71588 09CF4F3C" --output cipher
output=$(od -An -v -tx1 cipher | tr -d ' \n')
[[ $output == 3ad77bb40d7a3660a89ecaf32466ef97* && ${#output} == 64 ]] || fail "not the published ciphertext"
expect 2 aes --key 1234
says "32 hexadecimal digits"

expect 0 events --variant in_order --output timeline.json
jq -e '[.traceEvents[] | select(.ph == "X" and .dur >= 0) | .name] == ["upload", "left", "right", "join", "download"]' \
    timeline.json >/dev/null || fail "the timeline lacks a command"

expect 2 walsh_transform -x 1000
says "512 or 1024"
