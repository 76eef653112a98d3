#include "doctor/facts.hpp"

#include <clkit/errors.hpp>
#include <clkit/text.hpp>

#include <algorithm>

namespace clkit::doctor {

bool Device::shares_vendor_with(const HostGpu& gpu) const {
    // Some drivers put a number of their own in place of the PCI vendor's.
    const std::string maker = lower(gpu.name.substr(0, gpu.name.find(' ')));
    return type == "gpu" && (vendor_id == gpu.vendor_id || lower(vendor + " " + name).contains(maker));
}

std::string File::describe() const {
    std::string text = path;
    for (const auto& link : links) text += " -> " + link;
    if (!exists()) return text + (links.empty() ? " does not exist" : " is a link that leads nowhere");
    if (!readable) return text + " may not be read by this user";
    if (is_folder()) return text + " is a folder";
    if (kind == Kind::special) return text + " is a pipe, a socket or a device";
    return fmt::format("{} is {} of {} bytes", text, architecture.empty() ? "a file" : "a " + architecture + " library",
                       size);
}

std::string Outcome::describe() const {
    std::string result;
    if (is_fatal()) {
        const std::string when = step == loading ? "while loading" : step == exiting ? "at exit" : "in " + step;
        result = fmt::format("The process {} {}.", text, when);
    } else if (code != 0) {
        result = fmt::format("{} failed with {} ({}).", step, error_name(code), code);
        if (step == "clBuildProgram")
            result += text.empty() ? " The build log is empty." : " Build log:\n" + indent(text);
    } else {
        result = text;
    }
    return output.empty() ? result : result + "\nIts last words:\n" + indent(output);
}

bool Platform::is_same_as(const Platform& other) const { return name == other.name && version == other.version; }

std::vector<const Device*> Trial::devices() const {
    std::vector<const Device*> all;
    if (!listing.passed()) return all;
    for (const auto& platform : platforms) {
        for (const auto& device : platform.devices) all.push_back(&device);
    }
    return all;
}

std::vector<DeviceInfo> Trial::device_infos() const {
    std::vector<DeviceInfo> infos;
    for (unsigned p = 0; listing.passed() && p < platforms.size(); ++p) {
        for (unsigned d = 0; d < platforms[p].devices.size(); ++d) {
            const Device& device = platforms[p].devices[d];
            infos.push_back({.index = static_cast<unsigned>(infos.size()),
                             .platform_index = p,
                             .index_in_platform = d,
                             .name = device.name,
                             .board = device.board,
                             .type = device.type,
                             .platform = platforms[p].name,
                             .driver = device.driver,
                             .version = device.version});
        }
    }
    return infos;
}

const Outcome* Trial::fault() const {
    if (listing.is_bad()) return &listing;
    for (const Device* device : devices()) {
        if (device->kernel.is_bad()) return &device->kernel;
    }
    return exit.is_bad() ? &exit : nullptr;
}

bool Trial::covers(const Trial& other) const {
    return listing.passed() && std::ranges::all_of(other.platforms, [&](const Platform& wanted) {
               return wanted.devices.empty() || std::ranges::any_of(platforms, [&](const Platform& platform) {
                          return platform.is_same_as(wanted) && platform.devices.size() >= wanted.devices.size() &&
                                 std::ranges::none_of(platform.devices, &Outcome::is_bad, &Device::kernel);
                      });
           });
}

bool Loader::reads(std::string_view variable) const { return has(variables, variable); }

std::string Registration::subject() const {
    switch (origin) {
        case Origin::file: return file.path;
        case Origin::variable: return library + " in " + variable;
        case Origin::registry: return fmt::format("{} in {} ({}-bit)", value.name, value.key, value.bits);
        case Origin::none: break;
    }
    return library;
}

std::string Registration::library_as_read(const Loader& loader) const {
    if (origin != Origin::file) return library;
    // ocl-icd takes the first line. The others take the whole file, less one newline.
    std::string name = contents;
    if (loader.is_ocl_icd()) {
        name.resize(std::min(name.size(), name.find('\n')));
    } else if (name.ends_with('\n')) {
        name.pop_back();
    }
    return name.substr(0, name.find('\0'));
}

std::string Registration::failed_dependency() const {
    if (alone.loaded() || alone.listing.state != Outcome::State::failed) return "";
    constexpr std::string_view of_musl = "Error loading shared library ";
    std::string_view error = alone.listing.text;
    if (error.starts_with(of_musl)) error.remove_prefix(of_musl.size());
    const std::string blamed(error.substr(0, error.find(": ")));
    return file_name(blamed).contains(".so") && file_name(blamed) != file_name(library) ? blamed : "";
}

std::string Machine::variable(const std::string& name) const {
    return variables.contains(name) ? variables.at(name) : "";
}

Strings Machine::list_in(const std::string& name) const {
    // Not split(), which would trim: to a loader, a space is part of the name.
    Strings parts(1);
    for (const char letter : variable(name)) {
        if (list_separator().contains(letter)) {
            parts.emplace_back();
        } else {
            parts.back() += letter;
        }
    }
    std::erase(parts, "");
    return parts;
}

bool Facts::works() const {
    return std::ranges::any_of(together.devices(),
                               [](const Device* device) { return device->has_compiler && !device->kernel.is_bad(); });
}

bool Facts::is_active(const Registration& registration) const {
    return registration.is_read() && !registration.library.empty() &&
           registration.library_as_read(loader) == registration.library;
}

bool Facts::is_intercepted() const {
    return !together.library.empty() && library_stem(together.library) != library_stem(loader.name) &&
           machine.variable("LD_PRELOAD").contains(file_name(together.library));
}

bool Facts::has_interference() const {
    if (!together.loaded() || is_intercepted()) return false;
    const auto explains = [&](const Outcome Trial::* part) {
        return std::ranges::any_of(registrations, [&](const Registration& driver) {
            // To Khronos's loader an empty name is the program itself, so it calls itself as a driver, and hangs.
            const bool is_empty = driver.file.kind == File::Kind::regular && driver.library.empty();
            const bool blocks_reader = driver.is_read() && (driver.file.kind == File::Kind::special || is_empty);
            return blocks_reader || (is_active(driver) && (driver.alone.*part).is_fatal());
        });
    };
    if (together.listing.is_fatal()) return !explains(&Trial::listing);
    if (together.exit.is_fatal() && !explains(&Trial::exit)) return true;
    return std::ranges::any_of(registrations, [&](const Registration& driver) {
        return is_active(driver) && driver.works_alone() && !together.covers(driver.alone);
    });
}

const Registration* Facts::owner_of(const Platform& platform) const {
    const auto owner = std::ranges::find_if(registrations, [&](const Registration& driver) {
        return is_active(driver) &&
               std::ranges::any_of(driver.alone.platforms, [&](const auto& own) { return own.is_same_as(platform); });
    });
    return owner == registrations.end() ? nullptr : &*owner;
}

bool Facts::would_add_device(const Registration& unread) const {
    return unread.works_alone() && !together.covers(unread.alone) &&
           std::ranges::none_of(registrations,
                                [&](const auto& other) { return other.is_read() && other.alone.covers(unread.alone); });
}

bool Facts::is_out_of_reach(const HostGpu& gpu) const {
    const bool has_other =
        std::ranges::any_of(together.devices(), [](const Device* device) { return device->type == "gpu"; });
    const bool has_node = std::ranges::count(machine.nodes, gpu.vendor_id, &Node::vendor_id) > 0;
    return gpu.kernel_driver == "vfio-pci" || gpu.kernel_driver == "pci-stub" ||
           (machine.in_container && has_other && !has_node);
}

std::vector<HostGpu> Facts::gpus_without_device() const {
    // A container or a batch job is often given only some of the host's cards.
    const bool is_rationed = machine.in_container || std::ranges::any_of(machine.variables, [](const auto& variable) {
                                 return variable.first.ends_with("_VISIBLE_DEVICES") ||
                                        variable.first == "GPU_DEVICE_ORDINAL" || variable.first == "ZE_AFFINITY_MASK";
                             });
    std::vector<HostGpu> gpus = machine.gpus;
    std::erase_if(gpus, [&](const HostGpu& gpu) {
        return std::ranges::any_of(together.devices(), [&](const Device* device) {
            return device->shares_vendor_with(gpu) &&
                   (is_rationed || device->address.empty() || gpu.address.ends_with(device->address));
        });
    });
    return gpus;
}

std::string file_name(std::string_view path) { return std::string(path.substr(path.find_last_of("/\\") + 1)); }

std::string folder_of(std::string_view path) {
    const auto slash = path.find_last_of("/\\");
    return slash == std::string_view::npos ? "." : std::string(path.substr(0, std::max<std::size_t>(slash, 1)));
}

std::string library_stem(std::string_view path) {
    const std::string name = file_name(path);
    return name.substr(0, std::min(name.find(".so"), lower(name).find(".dll")));
}

std::string library_meant(std::string_view contents) {
    std::string text(contents);
    if (text.starts_with("\xEF\xBB\xBF")) text.erase(0, 3);
    if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF")) text.erase(0, 2);
    std::erase(text, '\0');
    for (const auto& line : split(text, "\r\n")) {
        if (line.starts_with('#')) continue;
        const bool is_quoted = line.size() > 1 && line.front() == line.back() && (line[0] == '"' || line[0] == '\'');
        return is_quoted ? line.substr(1, line.size() - 2) : line;
    }
    return "";
}

Registration registration_of(const RegistryValue& value, unsigned process_bits) {
    using enum Registration::Standing;
    const bool has_right_type =
        value.of_adapter ? value.type == "REG_SZ" || value.type == "REG_MULTI_SZ" : value.type == "REG_DWORD";
    return {.origin = Registration::Origin::registry,
            .standing = value.bits != process_bits ? other_bits
                        : !has_right_type          ? mistyped
                        : value.number != 0        ? set_aside
                                                   : read,
            .value = value,
            .library = value.of_adapter ? value.text : value.name};
}

bool has(const Strings& list, std::string_view item) { return std::ranges::find(list, item) != list.end(); }

}  // namespace clkit::doctor
