#include <clkit/text.hpp>

#include <algorithm>
#include <tuple>

#include "doctor/rules/rules.hpp"

namespace clkit::doctor {
namespace {

using Origin = Registration::Origin;

bool share_library(const Registration& one, const Registration& other) {
    return !one.library_file.real_path.empty() && one.library_file.real_path == other.library_file.real_path;
}

bool are_one_device(const Device& one, const Device& other) {
    if (!one.address.empty() && !other.address.empty()) return one.address == other.address;
    return one.name == other.name || (one.type == "cpu" && other.type == "cpu");
}

bool share_device(const Platform& one, const Platform& other) {
    return std::ranges::find_first_of(one.devices, other.devices, are_one_device) != one.devices.end();
}

// Whether any platform of the one and any of the other are so related.
bool any_platforms(const Registration& one, const Registration& other,
                   bool (*related)(const Platform&, const Platform&)) {
    return std::ranges::find_first_of(one.alone.platforms, other.alone.platforms, related) != one.alone.platforms.end();
}

bool are_duplicates(const Registration& one, const Registration& other) {
    if (!one.alone.listing.passed() || !other.alone.listing.passed()) return false;
    // One vendor's drivers for old and for new GPUs may share a platform name, and are both needed.
    return share_library(one, other) || any_platforms(one, other, [](const Platform& a, const Platform& b) {
               return a.name == b.name &&
                      (share_device(a, b) || (a.is_same_as(b) && a.devices.empty() && b.devices.empty()));
           });
}

// Versions as numbers, so that 10 comes after 9.
std::vector<unsigned long> numbers_in(const Registration& driver) {
    std::vector<unsigned long> numbers;
    for (const auto& platform : driver.alone.platforms) {
        for (const auto& word : split(platform.version, " .-+()"))
            numbers.push_back(std::strtoul(word.c_str(), nullptr, 10));
    }
    return numbers;
}

// The older one, or else the one whose name looks like a copy's.
bool should_go(const Registration& one, const Registration& other) {
    if (one.value.of_adapter != other.value.of_adapter)
        return other.value.of_adapter;  // Windows keeps that one current
    if (numbers_in(one) != numbers_in(other)) return numbers_in(one) < numbers_in(other);
    return std::tuple(one.subject().size(), one.subject()) > std::tuple(other.subject().size(), other.subject());
}

Verdict duplicate(const Facts& facts, const Registration& one, const Registration& other) {
    if (!are_duplicates(one, other)) return {};
    // The loaders that read a variable or the registry take each library once, and mentions there are often repeated
    // on purpose: for each of two cards, or for whichever loader a program has.
    if (share_library(one, other) && (one.origin != Origin::file || other.origin != Origin::file)) return {};
    const bool first_goes = should_go(one, other);
    const Registration &extra = first_goes ? one : other, &kept = first_goes ? other : one;
    const std::string evidence = share_library(one, other)
                                     ? fmt::format("It and {} both lead to {}.\nocl-icd lists its devices twice.",
                                                   kept.subject(), kept.library_file.real_path)
                                     : fmt::format(
                                           "It and {} both offer the platform {}, from {} and {}.\nSome programs turn "
                                           "OpenCL off when two platforms share a name.",
                                           kept.subject(), kept.alone.platforms.front().name,
                                           extra.library_file.real_path, kept.library_file.real_path);
    return Finding{"duplicate-driver", extra.subject(), evidence, {disable(facts, extra, "Keep one of the two:")}};
}

// These two go by what the loader lists: Microsoft's layer has no registration.
void judge_platform_pair(const Platform& one, const Platform& other, Findings& findings) {
    const auto is_layer = [](const Platform& platform) { return platform.name == "OpenCLOn12"; };
    for (const auto& device : one.devices) {
        const auto is_same = [&](const Device& twin) { return are_one_device(device, twin); };
        if (device.type != "gpu" || one.name == other.name || std::ranges::none_of(other.devices, is_same)) continue;
        const std::string evidence = fmt::format("Both {} and {} offer it.", one.name, other.name);
        if (is_layer(one) || is_layer(other)) {
            findings.push_back(
                {"d3d12-duplicate",
                 device.name,
                 evidence + " OpenCLOn12 is slower, and some programs fail with both.",
                 {{"clkit prefers the native driver. If another program fails, uninstall the OpenCL, OpenGL and Vulkan "
                   "Compatibility Pack:",
                   {R"(powershell -Command "Get-AppxPackage Microsoft.D3DMappingLayers | Remove-AppxPackage")"}}}});
        } else {
            findings.push_back({"device-offered-twice",
                                device.name,
                                evidence,
                                {{"Nothing, unless a program uses every device at once: then choose one platform."}}});
        }
    }
}

}  // namespace

const Registration* extra_of(const Registration& one, const Registration& other) {
    if (!are_duplicates(one, other)) return nullptr;
    return should_go(one, other) ? &one : &other;
}

void judge_duplicates(const Facts& facts, Findings& findings) {
    const auto& drivers = facts.registrations;
    for (std::size_t i = 0; i < drivers.size(); ++i) {
        for (std::size_t j = i + 1; j < drivers.size() && facts.is_active(drivers[i]); ++j) {
            if (!facts.is_active(drivers[j])) continue;
            if (const Verdict verdict = duplicate(facts, drivers[i], drivers[j])) findings.push_back(*verdict);
        }
    }
    const auto& platforms = facts.together.platforms;
    for (std::size_t i = 0; i < platforms.size(); ++i) {
        for (std::size_t j = i + 1; j < platforms.size(); ++j)
            judge_platform_pair(platforms[i], platforms[j], findings);
    }
}

}  // namespace clkit::doctor
