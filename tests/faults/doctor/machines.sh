#!/usr/bin/env bash
# GPUs, kernel modules and device files, on a made-up machine.
# shellcheck source=tests/faults/doctor/installations.sh
source "$(dirname "$0")/installations.sh"

# nvidia_driver VERSION [SETTING...]: with a card, and a kernel module of version 570.86.
nvidia_driver() {
    gpu 10de nvidia
    put "$root/proc/driver/nvidia/version" 'NVRM version: NVIDIA UNIX x86_64 Kernel Module  570.86  Mon Jan 13\n'
    for node in nvidiactl nvidia0 nvidia-uvm; do put "$root/dev/$node" ''; done
    mock "$here/lib/libnvidia-opencl.so.$1" type=gpu vendor_id=0x10de bus=1 "${@:2}"
    ln -s "libnvidia-opencl.so.$1" lib/libnvidia-opencl.so.1
    cp "lib/libnvidia-opencl.so.$1.conf" lib/libnvidia-opencl.so.1.conf
    register nvidia "$here/lib/libnvidia-opencl.so.1"
}

container() { put "$root/.dockerenv" ''; }

case_healthy_gpu() { nvidia_driver 570.86 && works; }
case_server_console() { driver cpu && gpu 1a03 ast && works; }

case_gpu_without_driver() {
    driver cpu
    gpu 8086 i915
    warns gpu-without-driver "Intel GPU (8086:1234)" intel-opencl-icd
}

case_gpu_and_nothing_registered() {
    gpu 1002 amdgpu
    examine 3 "gpu-without-driver no-driver-registered"
    has error no-driver-registered "$vendors" mesa-opencl-icd
}

case_second_card() {
    nvidia_driver 570.86
    gpu 10de nvidia 02
    warns gpu-without-driver 0000:02:00.0
    container
    works
}

case_card_for_virtual_machine() {
    driver cpu
    gpu 10de vfio-pci
    notes gpu-out-of-reach NVIDIA
}

case_nvidia_mismatch() {
    nvidia_driver 575.51 platforms=0
    stops nvidia-version-mismatch nvidia.icd "570.86, and the library is 575.51"
}

case_nvidia_uvm_absent() {
    nvidia_driver 570.86 platforms=0
    rm "$root/dev/nvidia-uvm"
    stops nvidia-uvm nvidia.icd nvidia-modprobe
}

case_nvidia_after_suspend() {
    nvidia_driver 570.86 platforms=0
    stops nvidia-uvm nvidia.icd "rmmod nvidia_uvm"
}

case_nvidia_module_absent() {
    gpu 10de ""
    driver nvidia-opencl platforms=0
    stops kernel-driver-missing nvidia-opencl.icd "modprobe nvidia"
}

case_wsl() {
    driver cpu
    put "$root/proc/sys/kernel/osrelease" '6.6.87.2-microsoft-standard-WSL2\n'
    register nvidia /usr/lib/wsl/lib/libnvidia-opencl.so.1
    warns wsl-nvidia nvidia.icd WSL2
    proved_fix_works
}

case_image_that_is_ready_for_nvidia() {
    driver cpu
    register nvidia libnvidia-opencl.so.1
    capture "${doctor[@]}"
    [[ $output == *"nvidia.icd: does not load"* ]] || return 0 # this machine has the real library
    warns driver-missing nvidia.icd
    container
    notes nvidia-icd-without-gpu nvidia.icd
    register other libother.so
    warns driver-missing other.icd
    rm "$vendors/other.icd"
    put "$root/dev/nvidiactl" ''
    warns driver-missing nvidia.icd NVIDIA_DRIVER_CAPABILITIES
}

case_no_permission() {
    as_plain_user
    gpu 1002 amdgpu
    put "$root/dev/kfd" ''
    chmod 000 "$root/dev/kfd"
    driver amdocl64 devices=0
    stops device-permission /dev/kfd udev
}

case_dropped_generation() {
    gpu 8086 i915
    put "$root/dev/dri/renderD128" ''
    driver igdrcl platforms=0
    stops gpu-unsupported igdrcl.icd 8086:1234
    has error gpu-unsupported igdrcl.icd legacy1
}

case_driver_for_absent_gpu() {
    driver cpu
    driver igdrcl platforms=0
    notes driver-idle igdrcl.icd
}

case_rusticl_for_gpu() {
    driver cpu
    driver rusticl needs=RUSTICL_ENABLE=radeonsi type=gpu vendor_id=0x1002
    notes rusticl-not-enabled rusticl.icd
    gpu 1002 amdgpu
    put "$root/dev/dri/renderD128" ''
    warns rusticl-not-enabled rusticl.icd RUSTICL_ENABLE=radeonsi
    proved_fix_works
}

case_rusticl_set_to_1() {
    driver rusticl needs=RUSTICL_ENABLE=llvmpipe
    export RUSTICL_ENABLE=1
    stops rusticl-not-enabled rusticl.icd "RUSTICL_ENABLE is 1"
    proved_fix_works
}

case_d3d12_layer() {
    driver native type=gpu device=Card
    driver layer name=OpenCLOn12 type=gpu device=Card
    warns d3d12-duplicate Card
}

case_two_drivers_for_one_card() {
    driver one type=gpu bus=3
    driver two type=gpu bus=3
    notes device-offered-twice device
}

case_odd_devices() {
    driver old "version=OpenCL 2.1" svm=yes
    notes svm-on-old-device libold.so
    driver bare compiler=no
    warns no-compiler bare.icd
    rm "$vendors/old.icd"
    breaks no-compiler bare.icd
}

run_cases
