#!/usr/bin/env bash
# Registrations that are absent, stale, malformed or doubled, and libraries that do not load.
# shellcheck source=tests/faults/doctor/installations.sh
source "$(dirname "$0")/installations.sh"

case_healthy() {
    driver good
    put "$vendors/README" 'Files here name libraries such as libgood.so.\nSee the manual.\n'
    put "$vendors/old.icd.dpkg-old" '/nowhere/libold.so\n'
    works
    holds 'all(.findings[]; .id == "development-files-missing")'
}

case_nothing_registered() {
    stops no-driver-registered "$vendors" -1001
}

case_stale_path() {
    driver good
    register stale "$here/gone/libstale.so"
    warns driver-missing "$vendors/stale.icd" "$here/gone/libstale.so does not exist"
    proved_fix_works
}

case_upgraded_folder() {
    mock "$here/opt/rocm-6.2/lib/libamdocl64.so"
    register amd "$here/opt/rocm-6.1/lib/libamdocl64.so"
    stops driver-missing amd.icd rocm-6.2
    proved_fix_works
}

case_upgraded_library() {
    mock "$here/lib/libgpu.so.2"
    register gpu "$here/lib/libgpu.so.1"
    stops driver-missing gpu.icd libgpu.so.2
    proved_fix_works
}

case_library_link_dangles() {
    driver good
    ln -s liblink.so.1 lib/liblink.so
    ln -s liblink.so.1.0 lib/liblink.so.1
    register link "$here/lib/liblink.so"
    warns driver-missing link.icd "liblink.so.1 -> $here/lib/liblink.so.1.0"
    proved_fix_works
}

case_icd_link_dangles() {
    driver good
    ln -s "$here/gone.icd" "$vendors/link.icd"
    warns icd-unreadable link.icd "-> $here/gone.icd"
    proved_fix_works
}

case_icd_links_to_library() {
    mock "$here/lib/libgood.so"
    ln -s "$here/lib/libgood.so" "$vendors/good.icd"
    stops icd-malformed good.icd "library itself"
    proved_fix_works
}

case_icd_is_folder() {
    driver good
    mkdir "$vendors/folder.icd"
    capture "${doctor[@]}" --json
    holds '[.findings[] | select(.severity != "note") | .id] | index("icd-unreadable") == 0'
    fix_works
}

case_icd_forbidden() {
    as_plain_user
    driver good
    chmod 200 "$vendors/good.icd"
    stops icd-unreadable good.icd "may not be read"
    fix_works
}

case_library_forbidden() {
    as_plain_user
    driver good
    chmod 200 lib/libgood.so
    stops driver-unloadable good.icd "Permission denied"
    fix_works
}

case_bare_name() {
    mock "$root/opt/vendor/lib/libbare.so"
    register bare libbare.so
    stops driver-not-on-path bare.icd "$root/opt/vendor/lib"
    proved_fix_works
}

case_bare_name_on_path() {
    mock "$here/private/libbare.so"
    register bare libbare.so
    search_first "$here/private"
    works
}

case_copy_that_others_could_have_planted() {
    mock "$here/open/libbare.so" at=load fault=abort
    chmod o+w "$here/open"
    register bare libbare.so
    stops driver-missing bare.icd
}

# malformed BEFORE AFTER WORDS: the bytes round the library's name.
malformed() {
    mock "$here/lib/libgood.so"
    put "$vendors/good.icd" "$1$here/lib/libgood.so$2"
    stops icd-malformed good.icd "$3"
    proved_fix_works
}
case_crlf() { malformed '' '\r\n' 'libgood.so\r\n'; }
case_trailing_space() { malformed '' ' \n' 'libgood.so \n'; }
case_byte_order_mark() { malformed '\xef\xbb\xbf' '\n' '\xef\xbb\xbf'; }
case_quotes() { malformed '"' '"\n' quotes; }
case_comment() { malformed '# the GPU\n' '\n' "another line"; }

case_utf16() {
    mock "$here/lib/libgood.so"
    echo "$here/lib/libgood.so" | iconv -t UTF-16 >"$vendors/good.icd"
    stops icd-malformed good.icd UTF-16
    proved_fix_works
}

case_blank_line() {
    is_ocl_icd || { malformed '' '\n\n' "another line" && return; }
    driver good
    echo >>"$vendors/good.icd"
    notes icd-fragile good.icd
}

case_empty_file() {
    driver good
    touch "$vendors/empty.icd"
    if is_ocl_icd; then warns icd-malformed empty.icd empty; else stops icd-malformed empty.icd empty; fi
    proved_fix_works
}

case_other_suffix() {
    driver good
    mv "$vendors/good.icd" "$vendors/good.icd.txt"
    stops icd-misnamed good.icd.txt
    proved_fix_works
}

case_names_that_need_quoting() {
    local odd="it's \$(touch hit) \`touch hit\` *;"
    mock "$here/$odd/libgood.so"
    printf '%s\r\n' "$here/$odd/libgood.so" >"$vendors/$odd"$'\ntouch hit\n'.icd
    stops icd-malformed "$odd"
    proved_fix_works
    [[ ! -e hit ]] || fail "a file's name ran as a command"
}

case_corrupt_library() {
    driver good
    put "$here/lib/libtext.so" 'not a library'
    register text "$here/lib/libtext.so"
    warns driver-unloadable text.icd "file too short"
    proved_fix_works
}

case_not_a_driver() {
    driver good
    register helper "$CLKIT_MOCKS/libmock_helper_new.so"
    warns not-a-driver helper.icd clGetExtensionFunctionAddress
    proved_fix_works
}

# set_byte FILE OFFSET BYTE
set_byte() { printf '%b' "$3" | dd of="$1" bs=1 seek="$2" conv=notrunc status=none; }

case_other_processor() {
    driver good
    driver riscv
    set_byte lib/libriscv.so 18 '\xf3'
    warns wrong-architecture riscv.icd RISC-V
    proved_fix_works
}

case_32_bit_twin() {
    [[ $(getconf LONG_BIT) == 64 ]] || return 0
    driver gpu32
    set_byte lib/libgpu32.so 4 '\x01'
    stops wrong-architecture gpu32.icd 32-bit
    driver gpu64
    notes other-architecture gpu32.icd gpu64.icd
}

case_dependency_absent() {
    kind=dependant driver needy
    stops dependency-missing needy.icd "apt-file search libmock_helper.so.1"
}

case_dependency_elsewhere() {
    kind=dependant driver needy
    install -D "$CLKIT_MOCKS/libmock_helper_new.so" lib/private/libmock_helper.so.1
    stops dependency-missing needy.icd libmock_helper.so.1
    proved_fix_works
}

case_dependency_outdated() {
    kind=dependant driver needy
    install -D "$CLKIT_MOCKS/libmock_helper_new.so" lib/private/libmock_helper.so.1
    install -D "$CLKIT_MOCKS/libmock_helper_old.so" old/libmock_helper.so.1
    search_first "$here/old"
    stops dependency-outdated needy.icd HELPER_new
    proved_fix_works
}

case_unresolved_symbol() {
    kind=unresolved driver lazy
    if is_ocl_icd; then works; else stops driver-rejected lazy.icd "undefined symbol: mock_help"; fi
}

case_one_library_twice() {
    driver good
    cp "$vendors/good.icd" "$vendors/good-copy.icd"
    warns duplicate-driver good-copy.icd "$vendors/good.icd"
    proved_fix_works
}

case_two_releases() {
    driver a name=Same "version=OpenCL 1.2 release 9"
    driver b name=Same "version=OpenCL 1.2 release 10"
    warns duplicate-driver a.icd b.icd
    proved_fix_works
}

case_one_name_for_different_gpus() {
    driver legacy name=Same type=gpu device=Old
    driver current name=Same type=gpu device=New
    works
}

case_nvidia_unregistered() {
    mock "$here/injected/libnvidia-opencl.so.1" type=gpu
    search_first "$here/injected"
    stops driver-unregistered libnvidia-opencl.so.1 nvidia.icd
    proved_fix_works
}

case_gpu_in_other_folder() {
    driver cpu
    mock "$here/lib/libgpu.so" type=gpu
    put "$root/usr/share/OpenCL/vendors/gpu.icd" "$here/lib/libgpu.so\n"
    works
    gpu 1002 amdgpu
    mock "$here/lib/libgpu.so" type=gpu vendor_id=0x1002
    warns driver-hidden OCL_ICD_VENDORS /usr/share/OpenCL/vendors/gpu.icd
    proved_fix_works
}

run_cases
