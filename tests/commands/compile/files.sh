#!/usr/bin/env bash
# Files and flags as people save and type them.
# shellcheck source=tests/testing.sh
source "$(dirname "$0")/../../testing.sh"
cd "$scratch"

mkdir -p "mes données/parts" "my includes"
printf '\xef\xbb\xbf#include "parts/size.h"\r\n#include <extra.h>\r\n' >"mes données/é.cl"
cat >>"mes données/é.cl" <<'END'
kernel void k(global int* out) {
    local int tile[SIZE];
    tile[get_local_id(0)] = A + (B) + sizeof(TEXT);
    barrier(CLK_LOCAL_MEM_FENCE);
    out[0] = tile[out[1]] + EXTRA;
}
END
printf '\xef\xbb\xbf#define SIZE 64\r\n#warning near\r\n' >"mes données/parts/size.h"
printf '#define EXTRA 1\n#warning far\n' >"my includes/extra.h"
# A header of the same name in the current folder is not the file's.
mkdir parts && echo '#error the wrong header' >parts/size.h
flags=(-DA=1 -D 'B=1 + 2' '-DTEXT="a b"' -I "my includes" -cl-std=cl1.2 -cl-mad-enable)

expect_json 0 '.status == "passed" and (.devices[0].files[0] | .file == "mes données/é.cl"
    and (.kernels[0] | .name == "k" and .local_memory >= 256 and .largest_group > 0 and .preferred_multiple > 0)
    and ([.diagnostics[] | [.file, .line]] | sort) == [["mes données/parts/size.h", 2], ["my includes/extra.h", 2]])' \
    clkit compile "${flags[@]}" "mes données/é.cl" --json
expect 0 clkit compile "mes données/é.cl" "${flags[@]}" -w
does_not_say warning
says "Passed!"
expect 1 clkit compile "mes données/é.cl" "${flags[@]}" -Werror
says "my includes/extra.h:2:2: error: far"

printf '\xef\xbb\xbfkernel void k(global int* out) {\r\n    out[0] = missing;\r\n}' >'bad <&>.cl'
echo 'kernel void k(void) {}' >good.cl
echo 'int absent(int); kernel void k(global int* out) { out[0] = absent(1); }' >unlinked.cl
expect 1 clkit compile 'bad <&>.cl' good.cl unlinked.cl '-DUNUSED=a b' --junit report.xml
says $'\nbad <&>.cl:2:14: error: use of undeclared identifier \'missing\''
says $'        out[0] = missing;\n                 ^'
says "unlinked.cl: error: clBuildProgram failed"
says "Failed: 2 of 3 builds."
does_not_say "Passed!"
output=$(<report.xml)
says 'tests="3" failures="2" errors="0"'
says 'name="bad &lt;&amp;&gt;.cl"'

expect 1 clkit compile good.cl -cl-nonsense
says CL_INVALID_BUILD_OPTIONS

# refuses TEXT WORD...
refuses() {
    expect 2 clkit compile "${@:2}"
    says "$1"
}
printf '\xef\xbb\xbf \r\n' >empty.cl
truncate -s 4G enormous.cl
head -c 4096 "$CLKIT_BIN/clkit" >binary.cl
refuses "cannot read absent.cl" good.cl absent.cl
refuses "empty.cl is empty" empty.cl
refuses "binary" binary.cl
refuses "too large" enormous.cl
refuses "directory" parts
refuses "name the files" -DA
refuses "-I needs a value" good.cl -I
refuses "looks like a kernel" --junit good.cl unlinked.cl
expect_json 2 '.status == "error"' clkit compile --json absent.cl
expect 3 clkit compile good.cl --device "no such device"
