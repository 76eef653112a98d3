#!/usr/bin/env bash
# The generated pages are fresh, every sample has a README, and no link in the manual leads nowhere.
# shellcheck source=tests/testing.sh
source "$(dirname "$0")/../../testing.sh"
cd "$1"

docs/generate.sh clkit "$scratch"
for page in samples.md app-sdk.md gallery.md; do
    diff -u "docs/$page" "$scratch/$page" || fail "docs/$page is stale: run docs/generate.sh build/bin/clkit"
done

for folder in $(clkit list --json | jq -r '.samples[].path'); do
    [[ -s $folder/README.md ]] || fail "$folder has no README"
done

for page in ./*.md docs/*.md samples/*/*/README.md exercises/README.md exercises/*/README.md; do
    while read -r link; do
        [[ $link == http* || -e $(dirname "$page")/$link ]] || fail "$page links to $link, which is not there"
    done < <(grep -oE '\]\([^)# ]+|src="[^"]+' "$page" | sed -E 's/^(\]\(|src=")//')
done
