#!/usr/bin/env bash
# Each of the APP SDK's names has one successor, which accepts the flags that the name implies.
# shellcheck source=tests/testing.sh
source "$(dirname "$0")/../../testing.sh"

expect_json 0 '[.samples[].replaces[] | ascii_downcase] | length == (unique | length)' clkit list --json
while read -r name; do
    expect 0 clkit run "${name,,}" --help
    says "$name"
done <"$(dirname "$0")/app_sdk_names.txt"
