#include <clkit/host_gpus.hpp>
#include <clkit/text.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <fstream>

namespace clkit {
namespace {

namespace fs = std::filesystem;

unsigned read_hex(const fs::path& file) {
    unsigned value = 0;
    std::ifstream(file) >> std::hex >> value;
    return value;
}

// The makers whose PCI GPUs have OpenCL drivers. The rest are server consoles and virtual screens.
std::string vendor_name(unsigned vendor_id) {
    switch (vendor_id) {
        case 0x10de: return "NVIDIA";
        case 0x1002: return "AMD";
        case 0x8086: return "Intel";
        default: return "";
    }
}

bool is_display_only(const HostGpu& gpu) {
    // Rage XL, Radeon 7000 and ES1000: ATI's server consoles.
    const bool is_console = gpu.device_id == 0x4752 || gpu.device_id == 0x5159 || gpu.device_id == 0x515e;
    return vendor_name(gpu.vendor_id).empty() || (gpu.vendor_id == 0x1002 && is_console);
}

std::string model_name(const HostGpu& gpu) {
    const std::string vendor_line = fmt::format("{:04x}  ", gpu.vendor_id);
    const std::string device_line = fmt::format("\t{:04x}  ", gpu.device_id);
    for (const char* database : {"/usr/share/misc/pci.ids", "/usr/share/hwdata/pci.ids"}) {
        std::ifstream file(system_root() + database);
        bool in_vendor = false;
        for (std::string line; std::getline(file, line);) {
            if (!line.starts_with('\t') && !line.starts_with('#')) in_vendor = line.starts_with(vendor_line);
            if (in_vendor && line.starts_with(device_line)) return line.substr(device_line.size());
        }
    }
    return "GPU";
}

}  // namespace

std::string system_root() {
    const char* root = std::getenv("CLKIT_SYSROOT");
    return root != nullptr ? root : "";
}

std::vector<HostGpu> host_gpus() {
    constexpr unsigned display_class = 0x03;
    std::vector<HostGpu> gpus;
    std::error_code ignored;
    for (const auto& entry : fs::directory_iterator(system_root() + "/sys/bus/pci/devices", ignored)) {
        const fs::path& folder = entry.path();
        if (read_hex(folder / "class") >> 16 != display_class) continue;
        HostGpu gpu{.address = folder.filename().string(),
                    .vendor_id = read_hex(folder / "vendor"),
                    .device_id = read_hex(folder / "device"),
                    .kernel_driver = fs::read_symlink(folder / "driver", ignored).filename().string()};
        if (is_display_only(gpu)) continue;
        gpu.name = fmt::format("{} {} ({:04x}:{:04x})", vendor_name(gpu.vendor_id), model_name(gpu), gpu.vendor_id,
                               gpu.device_id);
        gpus.push_back(gpu);
    }
    std::ranges::sort(gpus, {}, &HostGpu::address);
    return gpus;
}

std::string cpu_only_notice(std::span<const DeviceInfo> devices) {
    if (std::ranges::any_of(devices, &DeviceInfo::is_gpu)) return "";
    std::vector<std::string> names;
    for (const auto& gpu : host_gpus()) names.push_back(printable(gpu.name));
    if (names.empty()) return "";
    return fmt::format("This ran on the CPU only: OpenCL offers no device for {}. Run `clkit doctor`.", join(names));
}

}  // namespace clkit
