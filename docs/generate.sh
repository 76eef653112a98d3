#!/usr/bin/env bash
# Writes samples.md, app-sdk.md and gallery.md from the samples' declarations:  docs/generate.sh CLKIT [FOLDER]
set -euo pipefail
docs=$(dirname "$0")
folder=${2:-$docs}
samples=$("$1" list --json)
pictures=$(cd "$docs/.." && printf '%s\n' samples/*/*/picture.png)

# page FILE TITLE INTRODUCTION FILTER
page() {
    {
        printf '<!-- Written by docs/generate.sh: change that, or the samples. -->\n# %s\n\n%s\n\n' "$2" "$3"
        jq -r --arg pictures "$pictures" 'def link: "[\(.name)](../\(.path))"; def cell: gsub("\\|"; "\\|"); .samples | '"$4" <<<"$samples"
    } >"$folder/$1"
}

# shellcheck disable=SC2016 # backquotes are Markdown's, and dollars jq's
{
    page samples.md "The samples" \
        'Run one with `clkit run NAME`; [usage.md](usage.md) has the flags. [learn.md](learn.md) gives an order to read them in.
Where a device lacks what a sample needs, the sample says so and exits with 77.' \
        'group_by(.topic) | map("## \(.[0].topic)\n\n| Sample | What it shows | Needs |\n|---|---|---|\n" +
            (map("| \(link) | \(.summary | cell) | \(.requires | join(", ")) |") | join("\n"))) | join("\n\n")'

    page app-sdk.md "From the AMD APP SDK" \
        '`clkit run` takes each old name, in any letter case, with the old flags ([usage.md](usage.md)):

```sh
clkit run MatrixTranspose --device cpu -p 0 -d 0 -x 512 -b 8 -e -t -q
```

The successors were written anew, from the algorithms. Those of the "GL" samples write a picture with `--output`, and
those in the C++ kernel dialect of AMD are in OpenCL C.' \
        '"| APP SDK | clkit | Implied flags |\n|---|---|---|",
         ([.[] | link as $link | .replaces_with_flags[] | split(" ") | [.[0], $link, (.[1:] | join(" "))]]
          | sort_by(.[0] | ascii_downcase)[] | "| \(.[0]) | \(.[1]) | \(if .[2] == "" then "" else "`\(.[2])`" end) |")'

    page gallery.md "Gallery" 'Each picture was written by its sample: `clkit run NAME --output picture.png`.' \
        'map(select((.path + "/picture.png") | IN($pictures | split("\n")[]))
             | "<img src=\"../\(.path)/picture.png\" width=\"240\" alt=\"\(.summary | @html)\"><br>\(link)")
         | "| | | |\n|---|---|---|", (range(0; length; 3) as $i | "| \(.[$i:$i + 3] | join(" | ")) |")'
}
