#!/usr/bin/env bash
# A compiler that crashes, quits or hangs costs one file on one device.
# shellcheck source=tests/testing.sh
source "$(dirname "$0")/../../testing.sh"
cd "$scratch"
ulimit -c 0

for word in abort exit hang good; do echo "kernel void k_$word(void) {}" >$word.cl; done
export POCL_DEVICES="pthread pthread" OPENCL_LAYERS=$CLKIT_MOCKS/libmoody_compiler.so

expect_json 1 '[.devices[] | [.files[].status]] == [["crash", "crash", "passed"], ["passed", "passed", "passed"]]
    and (.devices[0].files[0].diagnostics[0].message | contains("SIGABRT") and contains("Assertion"))' \
    clkit compile abort.cl exit.cl good.cl --json --junit report.xml
output=$(<report.xml)
says 'tests="6" failures="0" errors="2"'
says "Assertion &lt;a &amp; b&gt; failed"

expect 1 clkit compile hang.cl --timeout 0.5 --device 0
says "hang.cl: error: the compiler did not answer within"
says HUNG
