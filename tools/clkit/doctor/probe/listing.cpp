#include <clkit/device_type.hpp>
#include <clkit/text.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstring>

#include "doctor/probe/library.hpp"

namespace clkit::doctor {
namespace {

using Answers = std::map<cl_uint, std::string>;

std::string text_in(const std::string& answer) { return std::string(trim(answer.substr(0, answer.find('\0')))); }

template <typename T>
T value_in(const std::string& answer) {
    T value{};
    std::memcpy(&value, answer.data(), std::min(sizeof value, answer.size()));
    return value;
}

std::optional<std::string> answer_if_known(const auto& ask) {
    try {
        return answer_of(ask);
    } catch (const Refusal&) {
        return std::nullopt;
    }
}

// `list` is clGetPlatformIDs or the like, and `none` its code for an empty list.
template <typename Handle>
std::vector<Handle> handles_from(const auto& list, cl_int none) {
    constexpr cl_uint most_handles = 1024;
    cl_uint count = 0;
    if (const cl_int code = list(0, nullptr, &count); code != none) require(code);
    if (count > most_handles) throw Refusal{.text = fmt::format("It claims {} platforms or devices.", count)};
    std::vector<Handle> handles(count);
    if (count > 0) require(list(count, handles.data(), nullptr));
    return handles;
}

// As "01:00.0": the domain is left out, since not every driver tells it.
std::string pci_address(const Strings& extensions, const auto& ask) {
    constexpr cl_device_info bus_info_khr = 0x410F;
    if (!has(extensions, "cl_khr_pci_bus_info")) return "";
    const std::string answer = ask(bus_info_khr);
    const auto [domain, bus, device, function] = value_in<std::array<cl_uint, 4>>(answer);
    return answer.empty() ? "" : fmt::format("{:02x}:{:02x}.{:x}", bus, device, function);
}

Device describe_device(Library& library, cl_device_id handle, int platform_version) {
    constexpr cl_device_info board_name_amd = 0x4038, svm_capabilities = 0x1053;
    const auto query = [&](cl_device_info name) {
        return [&, name](auto... rest) { return CLKIT_CALL(library, clGetDeviceInfo)(handle, name, rest...); };
    };
    const auto ask = [&](cl_device_info name) { return answer_if_known(query(name)).value_or(""); };

    // Programs ask for any of these, so a crash in one is worth finding.
    Answers answers;
    for (cl_device_info name = CL_DEVICE_TYPE; name <= CL_DEVICE_PLATFORM; ++name) {
        // Wine crashes if it is asked for the size of this one, which programs know without asking.
        if (name != CL_DEVICE_EXECUTION_CAPABILITIES) answers[name] = ask(name);
    }

    const std::string no(sizeof(cl_bool), '\0');
    const Strings extensions = split(text_in(answers[CL_DEVICE_EXTENSIONS]));
    return {.name = text_in(answer_of(query(CL_DEVICE_NAME))),
            .board = has(extensions, "cl_amd_device_attribute_query") ? text_in(ask(board_name_amd)) : "",
            .vendor = text_in(answers[CL_DEVICE_VENDOR]),
            .type = device_type_name(value_in<cl_device_type>(answer_of(query(CL_DEVICE_TYPE)))),
            .driver = text_in(answers[CL_DRIVER_VERSION]),
            .address = pci_address(extensions, ask),
            .vendor_id = value_in<cl_uint>(answers[CL_DEVICE_VENDOR_ID]),
            .version = parse_version(answer_of(query(CL_DEVICE_VERSION))),
            .available = answers[CL_DEVICE_AVAILABLE] != no,
            .has_compiler = answers[CL_DEVICE_COMPILER_AVAILABLE] != no,
            .claims_svm = platform_version >= 200 && value_in<cl_bitfield>(ask(svm_capabilities)) != 0};
}

void describe_platform(Library& library, Handles& handles, Platform& platform) {
    library.use(handles.platform);
    const auto query = [&](cl_platform_info name) {
        return
            [&, name](auto... rest) { return CLKIT_CALL(library, clGetPlatformInfo)(handles.platform, name, rest...); };
    };
    const auto ask = [&](cl_platform_info name) { return text_in(answer_if_known(query(name)).value_or("")); };
    platform.name = text_in(answer_of(query(CL_PLATFORM_NAME)));
    platform.version = text_in(answer_of(query(CL_PLATFORM_VERSION)));
    platform.vendor = ask(CL_PLATFORM_VENDOR);
    ask(CL_PLATFORM_PROFILE);
    platform.declares_icd = ask(CL_PLATFORM_EXTENSIONS).contains("cl_khr_icd") &&
                            answer_if_known(query(CL_PLATFORM_ICD_SUFFIX_KHR)).has_value();

    handles.devices = handles_from<cl_device_id>(
        [&](auto... rest) {
            return CLKIT_CALL(library, clGetDeviceIDs)(handles.platform, CL_DEVICE_TYPE_ALL, rest...);
        },
        CL_DEVICE_NOT_FOUND);
    for (cl_device_id device : handles.devices) {
        platform.devices.push_back(describe_device(library, device, parse_version(platform.version)));
    }
}

std::vector<cl_platform_id> platform_handles(Library& library) {
    const char* name = library.is_loader() ? "clGetPlatformIDs" : "clIcdGetPlatformIDsKHR";
    void* list = nullptr;
    if (library.is_loader()) {
        list = library.required(name);
    } else {
        library.announce("clGetExtensionFunctionAddress");
        library.required("clGetExtensionFunctionAddress");
        list = library.extension(name);
        if (list == nullptr) list = library.required(name);
    }
    library.announce(name);
    return handles_from<cl_platform_id>(reinterpret_cast<decltype(&clGetPlatformIDs)>(list), CL_PLATFORM_NOT_FOUND_KHR);
}

}  // namespace

std::vector<Handles> list_platforms(Library& library) {
    std::vector<Handles> all;
    for (cl_platform_id handle : platform_handles(library)) {
        Platform& platform = library.trial.platforms.emplace_back();
        Handles& handles = all.emplace_back(handle);
        library.attempt(platform.listing, [&] { describe_platform(library, handles, platform); });
    }
    return all;
}

}  // namespace clkit::doctor
