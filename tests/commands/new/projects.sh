#!/usr/bin/env bash
# A new project builds and passes by itself, and nothing is ever overwritten.
# shellcheck source=tests/testing.sh
source "$(dirname "$0")/../../testing.sh"
cmake=$1 ctest=$2
cd "$scratch"

# One that has it all: pictures, two ladders and their shared kernels.
expect 0 clkit new "my projects/première" --from BoxFilter
says "build/bin/box_filter"
! grep -rqF "$(<"$CLKIT_BIN/../clkit-sources.txt")" "my projects" || fail "the project names the checkout"
mv "my projects/première" "moved é"
expect 0 "$cmake" -S "moved é" -B "moved é/build" -DCMAKE_BUILD_TYPE=None
expect 0 "$cmake" --build "moved é/build" --parallel 2
expect 0 "$ctest" --test-dir "moved é/build" --no-tests=error
does_not_say Skipped

# A ladder that a ladder links, and no pictures where none are needed.
expect_json 0 '.files | index("radix_sort.cpp") and index("clkit/samples/ladders/scan/scan.cpp")
    and all(contains("src/pictures") | not)' clkit new sort --from radix_sort --json
expect 0 "$cmake" -S sort -B sort/build
expect_json 0 '.files | index("solution/square.cl")' clkit new lesson --from Squares --json

mkdir mine && echo notes >mine/notes.txt
expect 0 clkit new mine/
[[ $(<mine/notes.txt) == notes && -f mine/add.cl ]] || fail "a folder with other files in it was not shared"

mkdir taken linked blocked
echo precious >taken/main.cpp
ln -s ../elsewhere linked/add.cl
touch blocked/clkit file
for folder in taken linked blocked file file/below; do
    before=$(find taken linked blocked file | sort)
    expect 2 clkit new $folder
    says "is there already"
    [[ $(find taken linked blocked file | sort) == "$before" ]] || fail "the refusal of $folder wrote something"
done
[[ $(<taken/main.cpp) == precious && ! -e elsewhere ]] || fail "a file was overwritten"

expect 2 clkit new typo --from transpos
says "Did you mean transpose?"
[[ ! -e typo ]] || fail "a folder was made for no project"
expect 2 clkit new
