#include "settings.hpp"

#include <clkit/devices.hpp>
#include <clkit/files.hpp>
#include <clkit/numbers.hpp>
#include <clkit/selection.hpp>
#include <clkit/text.hpp>

#include <algorithm>
#include <filesystem>
#include <limits>

namespace clkit {
namespace {

constexpr const char* size_flags[] = {"x,size", "y,size-y", "z,size-z"};
constexpr std::uint64_t any_count = std::numeric_limits<std::uint64_t>::max();

// "b,block: the tile's edge" as a flag.
Flag own_flag(const std::string& declared) {
    const auto colon = declared.find(':');
    return {declared.substr(0, colon), std::string(trim(declared.substr(colon + 1))), "VALUE"};
}

// The flags that other samples have and this one has not are parsed too, to be refused with a reason.
Arguments parse(const Declaration& sample, std::span<const std::string> words) {
    auto flags = sample_flags(sample);
    std::vector<std::string> absent;
    for (const std::string names : {size_flags[0], size_flags[1], size_flags[2], "variant", "input"}) {
        if (std::ranges::find(flags, names, &Flag::names) != flags.end()) continue;
        flags.push_back({names, "", "N"});
        absent.push_back(names);
    }
    Arguments arguments(flags, words);
    arguments.refuse_operands();
    for (const auto& names : absent) {
        const auto parts = split(names, ",");
        if (arguments.has(parts.back())) {
            throw UsageError("{} has no use for {}{}. See --help", sample.name, parts.size() > 1 ? "-" : "--",
                             parts.front());
        }
    }
    return arguments;
}

std::vector<std::string> choose_variants(const Declaration& sample, const Arguments& arguments) {
    const std::string wanted = lower(trim(arguments.value("variant").value_or(sample.default_variant)));
    if (wanted == "all" || (wanted.empty() && !arguments.has("variant"))) return sample.variants;
    if (std::ranges::find(sample.variants, wanted) != sample.variants.end()) return {wanted};
    throw UsageError("unknown variant '{}'.{} The variants are: {}, all", printable(wanted),
                     suggestion(wanted, sample.variants), join(sample.variants));
}

bool chooses_double(const Declaration& sample, const Arguments& arguments) {
    const std::string type = lower(trim(arguments.value("type").value_or("float")));
    if (type != "float" && type != "double")
        throw UsageError("--type {}: the types are float and double", printable(type));
    if (type == "double" && !sample.offers_double) throw UsageError("{} has no choice of --type", sample.name);
    return type == "double";
}

}  // namespace

std::vector<Flag> sample_flags(const Declaration& sample) {
    std::vector<Flag> flags;
    for (std::size_t i = 0; i < sample.sizes.size(); ++i) flags.push_back({size_flags[i], sample.sizes[i], "N"});
    bool declares_seed = false;
    for (const auto& option : sample.options) {
        declares_seed |= flags.emplace_back(own_flag(option)).names.ends_with(",seed");
    }
    if (!sample.variants.empty()) {
        const std::string usual = sample.default_variant.empty() ? "all" : sample.default_variant;
        flags.push_back({"variant", fmt::format("{} or all (default: {})", join(sample.variants), usual), "NAME"});
    }
    flags.push_back(
        {"type", sample.offers_double ? "float (the default) or double" : "this sample has no choice", "TYPE"});
    if (!sample.input.empty()) flags.push_back({"input", sample.input, "FILE"});
    flags.push_back(
        {"output", sample.output.empty() ? "write the result as text, a value on each line" : sample.output, "FILE"});
    if (!declares_seed) flags.push_back({"seed", "the seed of the inputs (default: 1)", "N"});
    flags.insert(flags.end(),
                 {{"device", fmt::format("{} (default: CLKIT_DEVICE, else the best)", device_flag_help), "SPEC"},
                  {"list-devices", "list the devices and their indices"},
                  {"p,platformId", "use this platform, counted from 0", "N"},
                  {"d,deviceId", "use this device of the platform, counted from 0", "N"},
                  {"i,iterations", "timed repeats after the warm-up (default: up to 9, as time allows)", "N"},
                  {"json", "print one JSON document and nothing else"},
                  {"kernel-dir", "read this sample's .cl files from a folder", "DIR"},
                  {"flags", "a file of more kernel build options", "FILE"},
                  {"dump", "save the binaries of the programs that the run builds", "FILE"},
                  {"load", "run from binaries that --dump saved", "FILE"},
                  {"t,timing", "also print the build and transfer times"},
                  {"q,quiet", "print only the device, the verdict and what -t asks for"},
                  {"e,verify", "check the result (always done)"},
                  {"v,version", "print the version"},
                  {"h,help", "print this help"}});
    return flags;
}

Settings::Settings(Declaration declared, std::span<const std::string> words)
    : sample(std::move(declared)),
      arguments(parse(sample, words)),
      variants(choose_variants(sample, arguments)),
      use_double(chooses_double(sample, arguments)),
      prints_device(!arguments.has("json")),
      prints_notes(prints_device && !arguments.has("quiet")),
      prints_times(prints_notes || (prints_device && arguments.has("timing"))) {
    // Each sample has its own limits, but what is no size at all is refused before a driver is loaded.
    for (const char* names : size_flags) {
        const auto parts = split(names, ",");
        if (const auto size = arguments.value(parts[1])) parse_count("-" + parts[0], *size, 1, any_count);
    }
    if (const auto text = arguments.value("seed")) seed = parse_count("--seed", *text, 0, any_count);
    if (const auto text = arguments.value("iterations")) iterations = parse_count("-i", *text, 1, 1'000'000);
    if (const auto path = arguments.value("flags")) build_options = join(split(read_text_file(*path, 1 << 16)), " ");
    if (const auto path = arguments.value("kernel-dir"); path && !std::filesystem::is_directory(*path)) {
        throw UsageError("--kernel-dir {}: no such folder", printable(*path));
    }
    for (const char* other : {"dump", "kernel-dir", "flags"}) {
        if (arguments.has("load") && arguments.has(other))
            throw UsageError("--load runs finished binaries, so it cannot go with --{}", other);
    }
    for (const char* name : {"output", "dump"}) {
        if (const auto path = arguments.value(name)) require_writable(*path);
    }
}

bool Settings::names_a_device() const {
    return arguments.has("platformId") || arguments.has("deviceId") || !device_spec(arguments.value("device")).empty();
}

bool Settings::sets_the_work() const {
    std::vector<std::string> names{"size", "size-y", "size-z", "input"};
    for (const auto& option : sample.options) names.push_back(split(own_flag(option).names, ",").back());
    return std::ranges::any_of(names, [&](const auto& name) { return arguments.has(name); });
}

std::vector<DeviceInfo> Settings::choose_devices() const {
    const auto platform_flag = arguments.value("platformId");
    const auto device_flag = arguments.value("deviceId");
    if (!platform_flag && !device_flag) {
        const std::string spec = device_spec(arguments.value("device"));
        return chosen_devices(inventory().devices, spec);
    }

    // As in the APP SDK, -d counts within one platform, among the devices of the type that --device names.
    const auto position = parse_count("-d", device_flag.value_or("0"), 0, any_count);
    const auto given_platform = parse_count("-p", platform_flag.value_or("0"), 0, any_count);
    auto devices = matching_devices(inventory().devices, arguments.value("device").value_or(""));
    const auto platform = platform_flag ? given_platform : devices.front().platform_index;
    std::erase_if(devices, [&](const DeviceInfo& device) { return device.platform_index != platform; });
    std::ranges::sort(devices, {}, &DeviceInfo::index);
    if (position >= devices.size()) {
        throw NoDevice("platform {} has no {} {}. The devices are:\n{}If one is missing, run `clkit doctor`", platform,
                       printable(arguments.value("device").value_or("device")), position,
                       device_listing(inventory().devices));
    }
    return {devices[position]};
}

}  // namespace clkit
