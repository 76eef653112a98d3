#!/usr/bin/env bash
# The flags of every sample, tried on a few.
# shellcheck source=tests/testing.sh
source "$(dirname "$0")/../../testing.sh"
vector_add_folder=$1/samples/basics/vector_add
cd "$scratch"

for size in 1 1000003 1K 1e3 2^10; do expect 0 vector_add -x $size; done
[[ $output == "vector_add on "*$'\nPassed!' ]] || fail "the first or the last line is wrong"
expect 0 transpose -x 1009 -y 3
expect 0 clkit run matrixTRANSPOSE --device cpu -p 0 -d 0 -x 64 -b 8 -e -t -q
says build

refused() {
    local cause=$1
    shift
    expect 2 "$@"
    says "$cause"
}
refused "too small" vector_add -x 0
refused "too small" vector_add -x -4
refused "not a number" vector_add -x 12abc
refused "too large" vector_add -x 2^70
refused "limit" vector_add -x 900G
refused "limit" transpose -x 1M
refused "Did you mean --device?" vector_add --devise cpu
refused "no use for -y" vector_add -y 3
refused "Did you mean naive?" transpose --variant niave
refused "No such file" vector_add --output missing/sum.txt
refused "Did you mean transpose?" clkit run transpse
expect 3 vector_add --device "no such card"
says "0:0"
expect 3 env CLKIT_DEVICE=99 clkit run vector_add

expect_json 0 '.status == "passed" and (.runs[0] | .device.name != "" and .measurements[0].seconds > 0)' vector_add --json
expect_json 0 '[.runs[0].measurements[].name] == ["tiled"]' transpose --variant " Tiled" -x 8 --json
expect_json 2 '.status == "error" and .runs == []' vector_add --json --nonsense
expect_json 2 '.status == "error" and .runs == []' clkit run nonsense --json
expect_json 0 '.devices[0].index == 0' clkit devices --json
expect_json 0 'any(.samples[]; .name == "vector_add" and .path == "samples/basics/vector_add")' clkit list --json

# The seed decides the inputs, and a run that fails leaves an earlier result alone.
expect 0 vector_add -x 5 --output first.txt
expect 0 vector_add -x 5 --output again.txt
expect 0 vector_add -x 5 --seed 2 --output other.txt
[[ $(wc -l <first.txt) == 5 && $(<first.txt) == "$(<again.txt)" && $(<first.txt) != "$(<other.txt)" ]] || fail "--seed or --output"

edit_kernel() { sed "$1" "$vector_add_folder/add.cl" >add.cl; }
edit_kernel 's/a\[i\] + b/a[i] - b/'
expect 1 vector_add --kernel-dir . --output first.txt
says "elements are wrong"
cmp first.txt again.txt
edit_kernel 's/sum\[i\] =/if (i == 0) sum[get_global_size(0)] = 0; sum[i] =/'
expect 1 vector_add --kernel-dir . -x 7
says "outside a result buffer"
edit_kernel 's/b\[i\];/nonsense;/'
expect 1 vector_add --kernel-dir .
says "CL_BUILD_PROGRAM_FAILURE (-11)"
says "add.cl:4"
printf '\xef\xbb\xbf-Dnonsense=b[i]\r\n' >flags.txt
expect 0 vector_add --kernel-dir . --flags flags.txt

expect 0 vector_add --dump add.bin
expect 0 vector_add --load add.bin
refused "no binary of this program" transpose --load add.bin
truncate --size=-10 add.bin
refused "cut short" vector_add --load add.bin

# A GPU that OpenCL does not offer is named, and a server's console chip is not.
pci_device() {
    mkdir -p root/sys/bus/pci/devices/card
    echo 0x030000 >root/sys/bus/pci/devices/card/class
    echo "$1" >root/sys/bus/pci/devices/card/vendor
    echo "$2" >root/sys/bus/pci/devices/card/device
}
if [[ $(clkit devices --json | jq 'any(.devices[]; .type == "gpu")') == false ]]; then
    expect 3 vector_add --device gpu
    pci_device 0x10de 0x2684
    expect 0 env CLKIT_SYSROOT=root vector_add
    says "CPU only: OpenCL offers no device for NVIDIA"
    expect 0 env CLKIT_SYSROOT=root vector_add --device cpu
    does_not_say "CPU only"
    pci_device 0x1a03 0x2000
    expect 0 env CLKIT_SYSROOT=root vector_add
    does_not_say "CPU only"
fi

cc "$1/samples/basics/hello_c/main.c" -Wall -Wextra -Werror -lOpenCL -o hello
expect 0 ./hello
says "Hello, OpenCL!"
