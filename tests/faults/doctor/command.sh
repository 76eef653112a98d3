#!/usr/bin/env bash
# The command's flags, its text, and its promise to change nothing.
# shellcheck source=tests/faults/doctor/installations.sh
source "$(dirname "$0")/installations.sh"

case_text() {
    driver good
    expect 0 clkit doctor
    says "libgood.so device (CPU, libgood.so, OpenCL 1.2): works"
    says "OpenCL works."
    driver bad at=load fault=crash $'words=\e[2J'
    expect 3 clkit doctor
    says "[driver-crashes]"
    says "    mv $vendors/bad.icd $vendors/bad.icd.disabled"
    says "Proved"
    does_not_say $'\e'
    does_not_say "OpenCL works."
}

case_device_flag() {
    driver good
    driver bad type=gpu result=wrong
    register stale /nowhere/libstale.so
    expect 1 clkit doctor --device all
    expect 1 clkit doctor --device GPU
    expect 0 clkit doctor --device cpu
    says stale.icd
    expect 2 clkit doctor --device lib
    doctor+=(--device accelerator)
    examine 3 "driver-missing no-such-device wrong-result"
}

case_record_and_replay() {
    driver bad at=clBuildProgram fault=-11 $'log=not UTF-8: \xff'
    doctor=(clkit doctor --record facts.json)
    breaks build-fails bad.icd
    rm -r "$vendors"
    doctor=(clkit doctor --replay facts.json)
    breaks build-fails bad.icd "not UTF-8"
    echo '{}' >other.json
    expect 2 clkit doctor --replay other.json
    expect 2 clkit doctor --record "$here/gone/facts.json"
    expect 2 clkit doctor --timeout 0
}

case_changes_nothing() {
    driver good
    driver bad at=load fault=abort
    register stale /nowhere/libstale.so
    ulimit -c "$(ulimit -Hc)"
    listing() { find . -type f -printf '%p %s %T@\n' -o -print | sort; }
    before=$(listing)
    HOME=$here expect 3 clkit doctor
    [[ $(listing) == "$before" ]] || fail "the doctor changed $(diff <(echo "$before") <(listing))"
}

case_no_temporary_folder() {
    driver good
    TMPDIR=$here/gone works
}

case_hundreds_of_stale_files() {
    driver good
    for i in {1..200}; do register "stale$i" "$here/gone/libstale$i.so"; done
    examine 1 driver-missing
    holds '[.findings[] | select(.proved)] | length == 200'
}

run_cases
