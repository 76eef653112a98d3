#include <algorithm>
#include <array>

#include "doctor/drivers.hpp"
#include "doctor/rules/remedies.hpp"

namespace clkit::doctor {
namespace {

struct Distribution {
    const char* id;
    const char* install;
    const char* search;                   // for the package that holds a file
    std::array<const char*, 7> packages;  // in the order of Package
};

constexpr Distribution distributions[] = {
    {"debian",
     "apt-get install",
     "apt-file search ",
     {"ocl-icd-libopencl1", "ocl-icd-opencl-dev", "pocl-opencl-icd", "gcc libc6-dev", "nvidia-driver nvidia-opencl-icd",
      "mesa-opencl-icd", "intel-opencl-icd"}},
    {"fedora",
     "dnf install",
     "dnf provides ",
     {"ocl-icd", "ocl-icd-devel opencl-headers", "pocl", "gcc glibc-devel", "akmod-nvidia xorg-x11-drv-nvidia-cuda",
      "rocm-opencl", "intel-compute-runtime"}},
    {"arch",
     "pacman -S",
     "pacman -F ",
     {"ocl-icd", "ocl-icd opencl-headers", "pocl", "base-devel", "opencl-nvidia", "rocm-opencl-runtime",
      "intel-compute-runtime"}},
    {"suse",
     "zypper install",
     "zypper search --provides ",
     {"libOpenCL1", "ocl-icd-devel opencl-headers", "pocl", "gcc glibc-devel", "nvidia-compute-G06",
      "Mesa-libRusticlOpenCL", "intel-opencl"}},
};

const Distribution* distribution_of(const Machine& machine) {
    const auto* found =
        std::ranges::find_if(distributions, [&](const auto& one) { return has(machine.distribution, one.id); });
    return found == std::end(distributions) ? nullptr : found;
}

}  // namespace

Remedy install(const Facts& facts, Package package, const std::string& advice) {
    const auto index = static_cast<std::size_t>(package);
    if (facts.machine.is_windows()) {
        return {
            "Install the newest driver from your GPU's maker: it brings OpenCL.dll too. For the CPU, there is Intel's "
            "CPU Runtime for OpenCL."};
    }
    if (facts.machine.system == "macos") {
        return package == Package::linker ? Remedy{advice, {"xcode-select --install"}}
                                          : Remedy{"OpenCL is part of macOS: update that."};
    }
    // Ubuntu's packages for NVIDIA carry the driver's version in their names.
    if (package == Package::nvidia_driver && has(facts.machine.distribution, "ubuntu")) {
        return {advice, {as_root(facts, "ubuntu-drivers install")}};
    }
    const Distribution* distribution = distribution_of(facts.machine);
    if (distribution == nullptr)
        return {fmt::format("{} what Debian calls {}.", advice, distributions[0].packages.at(index))};
    return {advice, {as_root(facts, fmt::format("{} {}", distribution->install, distribution->packages.at(index)))}};
}

Remedy install_gpu_driver(const Facts& facts, const HostGpu& gpu) {
    const Package package = gpu.vendor_id == nvidia ? Package::nvidia_driver
                            : gpu.vendor_id == amd  ? Package::amd_driver
                                                    : Package::intel_driver;
    return install(facts, package, "Install an OpenCL driver for the " + gpu.name + ":");
}

Remedy pass_into_container(const HostGpu& gpu) {
    const char* flags = gpu.vendor_id == nvidia ? "--gpus all"
                        : gpu.vendor_id == amd  ? "--device /dev/kfd --device /dev/dri"
                                                : "--device /dev/dri";
    return {fmt::format("To use it, start the container with {}, from an image that has its OpenCL driver.", flags)};
}

Remedy find_package_of(const Facts& facts, const std::string& file) {
    const Distribution* distribution = distribution_of(facts.machine);
    if (distribution == nullptr) return {"Install the package that holds " + file + "."};
    return {"Install the package that holds " + file + ". This names it:", {distribution->search + quote(facts, file)}};
}

}  // namespace clkit::doctor
