#include <clkit/device_type.hpp>
#include <clkit/devices.hpp>
#include <clkit/text.hpp>

#include <new>

namespace clkit {
namespace {

template <typename T>
T ask(const cl::Device& device, cl_device_info query) {
    T value{};
    device.getInfo(query, &value);
    return value;
}

// For queries that a healthy driver may refuse.
template <typename T>
T ask_if_known(const cl::Device& device, cl_device_info query) {
    try {
        return ask<T>(device, query);
    } catch (const cl::Error&) {
        return T{};
    }
}

std::string ask_text(const cl::Device& device, cl_device_info query) {
    return std::string(trim(ask<std::string>(device, query)));
}

void query_identity(const cl::Device& device, DeviceInfo& info) {
    const cl::Platform platform(ask<cl_platform_id>(device, CL_DEVICE_PLATFORM));
    info.platform = trim(platform.getInfo<CL_PLATFORM_NAME>());
    info.platform_version = parse_version(platform.getInfo<CL_PLATFORM_VERSION>());
    info.name = ask_text(device, CL_DEVICE_NAME);
    info.vendor = ask_text(device, CL_DEVICE_VENDOR);
    info.vendor_id = ask<cl_uint>(device, CL_DEVICE_VENDOR_ID);
    info.type = device_type_name(ask<cl_device_type>(device, CL_DEVICE_TYPE));
    info.driver = ask_text(device, CL_DRIVER_VERSION);
    info.version = parse_version(ask_text(device, CL_DEVICE_VERSION));
    info.c_version = parse_version(ask_if_known<std::string>(device, CL_DEVICE_OPENCL_C_VERSION));
    info.extensions = split(ask_text(device, CL_DEVICE_EXTENSIONS));
    info.embedded_profile = ask_text(device, CL_DEVICE_PROFILE) == "EMBEDDED_PROFILE";
    if (info.has_extension("cl_amd_device_attribute_query")) {
        constexpr cl_device_info board_name_amd = 0x4038;
        info.board = trim(ask_if_known<std::string>(device, board_name_amd));
    }
}

void query_limits(const cl::Device& device, DeviceInfo& info) {
    info.compute_units = ask<cl_uint>(device, CL_DEVICE_MAX_COMPUTE_UNITS);
    info.clock_mhz = ask_if_known<cl_uint>(device, CL_DEVICE_MAX_CLOCK_FREQUENCY);
    info.address_bits = ask<cl_uint>(device, CL_DEVICE_ADDRESS_BITS);
    info.float_vector_width = ask_if_known<cl_uint>(device, CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT);
    info.base_alignment = ask<cl_uint>(device, CL_DEVICE_MEM_BASE_ADDR_ALIGN) / 8;
    info.global_memory = ask<cl_ulong>(device, CL_DEVICE_GLOBAL_MEM_SIZE);
    info.max_allocation = ask<cl_ulong>(device, CL_DEVICE_MAX_MEM_ALLOC_SIZE);
    info.local_memory = ask<cl_ulong>(device, CL_DEVICE_LOCAL_MEM_SIZE);
    info.dedicated_local_memory = ask_if_known<cl_uint>(device, CL_DEVICE_LOCAL_MEM_TYPE) == CL_LOCAL;
    info.unified_memory = ask_if_known<cl_bool>(device, CL_DEVICE_HOST_UNIFIED_MEMORY) != 0;
    info.max_group_size = ask<std::size_t>(device, CL_DEVICE_MAX_WORK_GROUP_SIZE);
    const auto item_sizes = ask<std::vector<std::size_t>>(device, CL_DEVICE_MAX_WORK_ITEM_SIZES);
    info.max_item_sizes.assign(item_sizes.begin(), item_sizes.end());
    info.max_image_width = ask_if_known<std::size_t>(device, CL_DEVICE_IMAGE2D_MAX_WIDTH);
    info.max_image_height = ask_if_known<std::size_t>(device, CL_DEVICE_IMAGE2D_MAX_HEIGHT);
}

void query_capabilities(const cl::Device& device, DeviceInfo& info) {
    info.available = ask<cl_bool>(device, CL_DEVICE_AVAILABLE) != 0;
    info.has_compiler = ask<cl_bool>(device, CL_DEVICE_COMPILER_AVAILABLE) != 0;
    info.image_support = ask<cl_bool>(device, CL_DEVICE_IMAGE_SUPPORT) != 0;
    info.queue_properties = ask_if_known<cl_bitfield>(device, CL_DEVICE_QUEUE_PROPERTIES);
    if (info.version >= 120 || info.has_extension("cl_khr_fp64")) {
        info.double_config = ask_if_known<cl_bitfield>(device, CL_DEVICE_DOUBLE_FP_CONFIG);
    }
    if (info.version >= 120) {
        info.has_linker = ask_if_known<cl_bool>(device, CL_DEVICE_LINKER_AVAILABLE) != 0;
        info.max_sub_devices = ask_if_known<cl_uint>(device, CL_DEVICE_PARTITION_MAX_SUB_DEVICES);
    }
#if CL_TARGET_OPENCL_VERSION >= 300
    if (info.platform_version >= 200)
        info.svm_capabilities = ask_if_known<cl_bitfield>(device, CL_DEVICE_SVM_CAPABILITIES);
    if (info.version >= 210 || info.has_extension("cl_khr_il_program")) {
        info.il_versions = split(ask_if_known<std::string>(device, CL_DEVICE_IL_VERSION));
    }
    if (info.version >= 210) info.max_sub_groups = ask_if_known<cl_uint>(device, CL_DEVICE_MAX_NUM_SUB_GROUPS);
    if (info.version < 300) return;
    for (const auto& language : ask_if_known<std::vector<cl_name_version>>(device, CL_DEVICE_OPENCL_C_ALL_VERSIONS)) {
        info.c_versions.push_back(
            static_cast<int>(CL_VERSION_MAJOR(language.version) * 100 + CL_VERSION_MINOR(language.version) * 10));
    }
    for (const auto& feature : ask_if_known<std::vector<cl_name_version>>(device, CL_DEVICE_OPENCL_C_FEATURES)) {
        info.c_features.emplace_back(feature.name);
    }
    info.pipe_support = ask_if_known<cl_bool>(device, CL_DEVICE_PIPE_SUPPORT) != 0;
    info.generic_address_space = ask_if_known<cl_bool>(device, CL_DEVICE_GENERIC_ADDRESS_SPACE_SUPPORT) != 0;
    info.work_group_collectives = ask_if_known<cl_bool>(device, CL_DEVICE_WORK_GROUP_COLLECTIVE_FUNCTIONS_SUPPORT) != 0;
    info.non_uniform_groups = ask_if_known<cl_bool>(device, CL_DEVICE_NON_UNIFORM_WORK_GROUP_SUPPORT) != 0;
    info.device_enqueue_capabilities = ask_if_known<cl_bitfield>(device, CL_DEVICE_DEVICE_ENQUEUE_CAPABILITIES);
    info.max_global_variable_size = ask_if_known<std::size_t>(device, CL_DEVICE_MAX_GLOBAL_VARIABLE_SIZE);
    info.max_read_write_images = ask_if_known<cl_uint>(device, CL_DEVICE_MAX_READ_WRITE_IMAGE_ARGS);
#endif
}

void add_devices_of(const cl::Platform& platform, unsigned platform_index, Inventory& found) {
    std::vector<cl::Device> devices;
    platform.getDevices(CL_DEVICE_TYPE_ALL, &devices);
    if (devices.empty()) {
        found.problems.push_back(
            fmt::format("platform {} ({}) has no device", platform_index, platform.getInfo<CL_PLATFORM_NAME>()));
    }
    for (unsigned i = 0; i < devices.size(); ++i) {
        DeviceInfo info = query_device(devices[i]);
        info.index = static_cast<unsigned>(found.devices.size());
        info.platform_index = platform_index;
        info.index_in_platform = i;
        found.devices.push_back(info);
        found.handles.push_back(devices[i]);
    }
}

Inventory take_inventory() {
    Inventory found;
    cl_uint count = 0;
    if (clGetPlatformIDs(0, nullptr, &count) != CL_SUCCESS || count == 0) return found;
    std::vector<cl::Platform> platforms;
    cl::Platform::get(&platforms);
    for (unsigned i = 0; i < platforms.size(); ++i) {
        // One broken driver must not hide the others.
        try {
            add_devices_of(platforms[i], i, found);
        } catch (const cl::Error& error) {
            found.problems.push_back(fmt::format("platform {}: {} failed with {} ({})", i, error.what(),
                                                 error_name(error.err()), error.err()));
        }
    }
    return found;
}

}  // namespace

const Inventory& inventory() {
    // Never destroyed: by the time that statics are, a driver may have unloaded itself.
    static const auto* const found = new Inventory(take_inventory());
    return *found;
}

DeviceInfo query_device(const cl::Device& device) {
    DeviceInfo info;
    query_identity(device, info);
    query_limits(device, info);
    query_capabilities(device, info);
    return info;
}

Error current_error() {
    try {
        throw;
    } catch (const Error& error) {
        return error;
    } catch (const cl::BuildError& error) {
        std::string log;
        for (const auto& [device, text] : error.getBuildLog()) log += text;
        return {Exit::failed, describe_error(error.what(), error.err(), log)};
    } catch (const cl::Error& error) {
        return {Exit::failed, describe_error(error.what(), error.err())};
    } catch (const std::bad_alloc&) {
        return {Exit::failed, "the host ran out of memory; try a smaller size"};
    } catch (const std::exception& error) {
        return {Exit::failed, error.what()};
    } catch (...) {
        return {Exit::failed, "the driver threw an exception of its own"};
    }
}

}  // namespace clkit
