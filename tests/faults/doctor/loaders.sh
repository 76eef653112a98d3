#!/usr/bin/env bash
# Loaders that are missing, broken or in the way, and their variables and layers.
# shellcheck source=tests/faults/doctor/installations.sh
source "$(dirname "$0")/installations.sh"

# Puts the mock loader before the real one.
shadow() {
    kind=loader mock "$here/sdk/libOpenCL.so.1"
    search_first "$here/sdk"
}

case_no_loader() {
    driver good
    doctor+=(--loader "$here/libOpenCL.so.1")
    stops loader-missing libOpenCL.so.1 "does not exist"
}

case_corrupt_loader() {
    driver good
    put "$here/sdk/libOpenCL.so.1" 'not a library'
    search_first "$here/sdk"
    stops loader-broken "$here/sdk/libOpenCL.so.1" "file too short"
    proved_fix_works
}

case_loader_without_calls() {
    driver good
    install -D "$CLKIT_MOCKS/libmock_helper_new.so" sdk/libOpenCL.so.1
    search_first "$here/sdk"
    stops loader-broken "$here/sdk/libOpenCL.so.1" clGetPlatformIDs
    proved_fix_works
}

case_old_loader() {
    driver good "version=OpenCL 2.1"
    shadow
    warns loader-outdated "$here/sdk/libOpenCL.so.1" "OpenCL 2.1"
    proved_fix_works
}

# faulty_loader FAULT WORDS
faulty_loader() {
    driver one
    driver two
    shadow
    export MOCK_LOADER_FAULT=$1
    stops loader-faulty "$here/sdk/libOpenCL.so.1" "$2"
    proved_fix_works
}
case_loader_crashes() { faulty_loader crash "no driver at all"; }
case_loader_sees_nothing() { faulty_loader blind "is not listed"; }
case_loader_crashes_sorting() { faulty_loader sorting OCL_ICD_PLATFORM_SORT=none; }

case_preloaded_library() {
    driver good
    kind=loader mock "$here/libshim.so"
    export LD_PRELOAD=$here/libshim.so
    notes preload-intercepts libshim.so
    export MOCK_LOADER_FAULT=blind
    stops preload-intercepts libshim.so
    proved_fix_works
}

case_harmless_shadow() {
    driver good
    install -D "$loader_file" "$root/usr/lib/libOpenCL.so.1"
    notes loader-shadows "$loader_file" "$root/usr/lib/libOpenCL.so.1"
}

# A loader that was built to look in a folder of its own, as conda's is. The new name has the old one's length.
loader_with_own_folder() {
    mkdir -p env/lib env/etc/OCL/vendors
    LC_ALL=C sed 's|/etc/OpenCL/vendors|env/etc/OCL/vendors|g' "$loader_file" >env/lib/libOpenCL.so.1
    search_first "$here/env/lib"
    unset OCL_ICD_VENDORS
    mock "$here/lib/libgood.so"
    put "$root/etc/OpenCL/vendors/good.icd" "$here/lib/libgood.so\n"
}

case_other_default_folder() {
    loader_with_own_folder
    stops driver-hidden "$root/etc/OpenCL/vendors/good.icd" env/etc/OCL/vendors
    proved_fix_works
}

case_conda() {
    loader_with_own_folder
    export CONDA_PREFIX=$here/env
    stops conda-hides-driver good.icd ocl-icd-system
    proved_fix_works
}

case_vendors_do_not_exist() {
    loader_with_own_folder
    cp "$root/etc/OpenCL/vendors/good.icd" env/etc/OCL/vendors
    export OCL_ICD_VENDORS=$here/typo/
    stops vendors-variable-invalid OCL_ICD_VENDORS "does not exist"
    proved_fix_works
}

# vendors_are VALUE WORDS [TEST]: the value is wrong, except for a loader that passes the test.
vendors_are() {
    driver good
    export OCL_ICD_VENDORS=$1
    "${3:-false}" && works && return
    stops vendors-variable-invalid OCL_ICD_VENDORS "$2"
    proved_fix_works
}
adds_slash() { ! loader_has /etc/OpenCL/vendors/; }
case_vendors_list() { mkdir other && vendors_are "$here/other/:$vendors/" "a list"; }
case_vendors_file() { vendors_are "$vendors/good.icd" "only a folder" is_ocl_icd; }
case_vendors_library() { vendors_are "$here/lib/libgood.so" OCL_ICD_FILENAMES is_ocl_icd; }
case_vendors_without_slash() { vendors_are "$vendors" slash adds_slash; }
case_vendors_with_space() { vendors_are "$vendors/ " "does not exist"; }

case_vendors_one_folder_short() {
    driver good
    export OCL_ICD_VENDORS=$here/
    stops no-driver-registered "$here" "$vendors/"
    proved_fix_works
}

case_filenames() {
    mock "$here/lib/libgood.so"
    export OCL_ICD_FILENAMES=$here/lib/libgood.so
    loader_has OCL_ICD_FILENAMES && works && return
    stops variable-ignored OCL_ICD_FILENAMES libgood.so
    proved_fix_works
}

case_filenames_stale() {
    driver good
    export OCL_ICD_FILENAMES=$here/lib/libgood.so:$here/gone/libgone.so
    loader_has OCL_ICD_FILENAMES || { notes variable-ignored OCL_ICD_FILENAMES && return; }
    warns driver-missing "libgone.so in OCL_ICD_FILENAMES"
    proved_fix_works
}

case_vendor_path() {
    mock "$here/lib/libgood.so"
    put "$here/other/good.icd" "$here/lib/libgood.so\n"
    export OPENCL_VENDOR_PATH=$here/other
    stops variable-ignored OPENCL_VENDOR_PATH libgood.so
    proved_fix_works
}

case_default_platform() {
    driver good
    export OCL_ICD_DEFAULT_PLATFORM=1
    is_ocl_icd || { works && return; }
    warns default-platform-invalid OCL_ICD_DEFAULT_PLATFORM
    proved_fix_works
}

case_layer_missing() {
    driver good
    export OPENCL_LAYERS=$here/libgone.so
    loader_has OPENCL_LAYERS || { notes variable-ignored OPENCL_LAYERS && return; }
    warns layer-not-loaded libgone.so "No such file"
    proved_fix_works
}

case_layer_breaks_kernels() {
    loader_has OPENCL_LAYERS || return 0
    driver good
    export OPENCL_LAYERS=$CLKIT_MOCKS/libfaulty_driver.so
    if loader_has clInitLayerWithProperties && ! grep -qa clInitLayerWithProperties "$OPENCL_LAYERS"; then
        warns layer-not-loaded libfaulty_driver.so clInitLayerWithProperties
        fix_works
    fi
    notes layer-active libfaulty_driver.so
    export CLKIT_FAULT=abort
    breaks layer-breaks libfaulty_driver.so "SIGABRT in clBuildProgram"
    proved_fix_works
}

case_link_library_dangles() {
    driver good
    mkdir -p "$root/usr/lib"
    ln -s libOpenCL.so.0 "$root/usr/lib/libOpenCL.so"
    warns link-library-broken libOpenCL.so "leads nowhere"
    fix_works
}

case_development_files() {
    driver good
    notes development-files-missing "CL/cl.h and libOpenCL.so" ocl-icd-opencl-dev
    put "$root/usr/include/CL/cl.h" ''
    install -D "$loader_file" "$root/usr/lib/libOpenCL.so"
    works
    holds '.findings == []'
}

run_cases
