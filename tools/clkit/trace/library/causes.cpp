#include "trace/library/causes.hpp"

#include <cstring>

#include "trace/library/launches.hpp"
#include "trace/library/local_state.hpp"

namespace clkit::trace {
namespace {

struct SetArguments {
    static constexpr cl_uint most = 256;
    std::uint64_t bits[most / 64];

    [[nodiscard]] bool has(cl_uint index) const { return index >= most || (bits[index / 64] >> index % 64 & 1) != 0; }
};
HandleCache<SetArguments, 2048> kernels;

using Wide = unsigned long long;  // for %llu

cl_context context_of(cl_kernel kernel) { return ask<cl_context>(driver().clGetKernelInfo, kernel, CL_KERNEL_CONTEXT); }
cl_context context_of(cl_mem buffer) { return ask<cl_context>(driver().clGetMemObjectInfo, buffer, CL_MEM_CONTEXT); }
cl_context context_of(cl_command_queue queue) {
    return ask<cl_context>(driver().clGetCommandQueueInfo, queue, CL_QUEUE_CONTEXT);
}
cl_uint argument_count(cl_kernel kernel) { return ask<cl_uint>(driver().clGetKernelInfo, kernel, CL_KERNEL_NUM_ARGS); }

// A driver of OpenCL 1.1 has no such function to call.
bool describes_arguments(cl_kernel kernel) {
    const TextAnswer version(driver().clGetDeviceInfo, *devices_of(context_of(kernel)).begin(), CL_DEVICE_VERSION);
    return driver().clGetKernelArgInfo != nullptr && std::strcmp(version.text(), "OpenCL 1.2") >= 0;
}

// " (uint count)", if the driver has kept that.
void add_declaration(Cause& cause, cl_kernel kernel, cl_uint index) {
    if (!describes_arguments(kernel)) return;
    const TextAnswer type(driver().clGetKernelArgInfo, kernel, index, CL_KERNEL_ARG_TYPE_NAME);
    const TextAnswer name(driver().clGetKernelArgInfo, kernel, index, CL_KERNEL_ARG_NAME);
    if (*name.text() != '\0') cause.add(" (%s %s)", type.text(), name.text());
}

cl_kernel_arg_address_qualifier address_space_of(cl_kernel kernel, cl_uint index) {
    if (!describes_arguments(kernel)) return 0;
    return ask<cl_uint>(driver().clGetKernelArgInfo, kernel, index, CL_KERNEL_ARG_ADDRESS_QUALIFIER);
}

// "16 x 16"
struct Range {
    char text[80] = "";

    Range(cl_uint dimensions, const std::size_t* sizes) {
        for (cl_uint i = 0; i < dimensions; ++i) append(text, sizeof text, "%s%zu", i == 0 ? "" : " x ", sizes[i]);
    }
};

bool explain_unset_arguments(Cause& cause, cl_kernel kernel) {
    SetArguments set{};
    if (!kernels.load(kernel, set)) return false;
    bool found = false;
    for (cl_uint index = 0, count = argument_count(kernel); index < count; ++index) {
        if (set.has(index)) continue;
        cause.add("%sargument %u was never set", found ? "; " : "", index);
        add_declaration(cause, kernel, index);
        found = true;
    }
    return found;
}

bool explain_group(Cause& cause, cl_device_id device, cl_kernel kernel, cl_uint dimensions, const std::size_t* global,
                   const std::size_t* local) {
    struct Sizes {
        std::size_t of[3];
    };
    const auto required =
        ask<Sizes>(driver().clGetKernelWorkGroupInfo, kernel, device, CL_KERNEL_COMPILE_WORK_GROUP_SIZE);
    Sizes given{{1, 1, 1}};
    if (local != nullptr) std::memcpy(given.of, local, dimensions * sizeof *local);
    if (required.of[0] != 0 && std::memcmp(&given, &required, sizeof given) != 0) {
        cause.add("local size %s differs from the kernel's reqd_work_group_size of %s",
                  local != nullptr ? Range(dimensions, local).text : "NULL", Range(3, required.of).text);
        return true;
    }
    if (local == nullptr) return false;

    const Range group(dimensions, local);
    const auto most = ask<std::size_t>(driver().clGetKernelWorkGroupInfo, kernel, device, CL_KERNEL_WORK_GROUP_SIZE);
    const double items = 1.0 * given.of[0] * given.of[1] * given.of[2];
    if (items == 0) {
        cause.add("local size %s is empty; pass NULL to let the driver choose", group.text);
        return true;
    }
    if (most > 0 && items > most) {
        cause.add("local size %s is over the %zu work-items that a group of this kernel may have", group.text, most);
        return true;
    }
    const auto limits = ask<Sizes>(driver().clGetDeviceInfo, device, CL_DEVICE_MAX_WORK_ITEM_SIZES);
    for (cl_uint i = 0; i < dimensions; ++i) {
        if (limits.of[i] == 0 || local[i] <= limits.of[i]) continue;
        cause.add("local size %s is over the device's limit of %zu in dimension %u", group.text, limits.of[i], i);
        return true;
    }
    for (cl_uint i = 0; i < dimensions; ++i) {
        if (global[i] % local[i] == 0) continue;
        cause.add("global size %s is not a multiple of local size %s", Range(dimensions, global).text, group.text);
        return true;
    }
    return false;
}

bool explain_local_memory(Cause& cause, cl_device_id device, cl_kernel kernel) {
    const Wide needed = ask<cl_ulong>(driver().clGetKernelWorkGroupInfo, kernel, device, CL_KERNEL_LOCAL_MEM_SIZE);
    const Wide offered = ask<cl_ulong>(driver().clGetDeviceInfo, device, CL_DEVICE_LOCAL_MEM_SIZE);
    if (needed > offered) cause.add("it needs %llu bytes of local memory, and the device has %llu", needed, offered);
    return needed > offered;
}

// Adds the log of the first device for which the build failed. A repeat of the same build finds the same entry.
bool add_build_log(Cause& cause, cl_program program) {
    for (cl_device_id device : Answer<cl_device_id>(driver().clGetProgramInfo, program, CL_PROGRAM_DEVICES)) {
        const auto get = driver().clGetProgramBuildInfo;
        if (ask<cl_build_status>(get, program, device, CL_PROGRAM_BUILD_STATUS) != CL_BUILD_ERROR) continue;
        // Not the log itself, which may hold the name of a temporary file.
        Key key = key_of(TextAnswer(driver().clGetProgramInfo, program, CL_PROGRAM_SOURCE).text(), note_device(device));
        key = key_of(TextAnswer(get, program, device, CL_PROGRAM_BUILD_OPTIONS).text(), key);
        const auto copy = [&](BuildLog& log) {
            constexpr int kept = sizeof log.text - 32;
            const TextAnswer whole(get, program, device, CL_PROGRAM_BUILD_LOG);
            append(log.text, sizeof log.text, "%.*s%s", kept, whole.text(),
                   std::strlen(whole.text()) > kept ? "\n[cut short]" : "");
        };
        if (open_record()->logs.find_or_add(key, copy) != nullptr) cause.log = key;
        return true;
    }
    return false;
}

void explain_range(Cause& cause, cl_mem buffer, std::size_t offset, std::size_t size) {
    const auto length = ask<std::size_t>(driver().clGetMemObjectInfo, buffer, CL_MEM_SIZE);
    if (size == 0) {
        cause.add("the size is 0");
    } else if (length > 0 && (size > length || offset > length - size)) {
        cause.add("%zu bytes at offset %zu go past the end of a buffer of %zu bytes", size, offset, length);
    }
}

}  // namespace

void note_new_kernel(cl_kernel kernel) { kernels.store(kernel, {}); }

void note_cloned_kernel(cl_kernel clone, cl_kernel original) {
    SetArguments set{};
    if (!kernels.load(original, set)) std::memset(&set, 0xFF, sizeof set);
    kernels.store(clone, set);
}

void note_argument(cl_kernel kernel, cl_uint index) {
    if (index >= SetArguments::most) return;
    kernels.visit(kernel, [&](SetArguments& set) { set.bits[index / 64] |= std::uint64_t{1} << index % 64; });
}

void explain_no_device(Cause& cause, cl_int code, cl_platform_id platform, cl_device_type type) {
    if (code != CL_DEVICE_NOT_FOUND) return;
    const char* kind = type == CL_DEVICE_TYPE_GPU           ? "GPU"
                       : type == CL_DEVICE_TYPE_CPU         ? "CPU"
                       : type == CL_DEVICE_TYPE_ACCELERATOR ? "accelerator"
                       : type == CL_DEVICE_TYPE_ALL         ? "device"
                                                            : "device of that type";
    if (platform == nullptr) return cause.add("the default platform has no %s", kind);
    cause.add("the platform %s has no %s", TextAnswer(driver().clGetPlatformInfo, platform, CL_PLATFORM_NAME).text(),
              kind);
}

void explain_build(Cause& cause, cl_int code, cl_program program, const char* options) {
    if (code == CL_INVALID_PROGRAM || program == nullptr) return;
    const bool has_options = options != nullptr && *options != '\0';
    if (code == CL_INVALID_BUILD_OPTIONS || code == CL_INVALID_COMPILER_OPTIONS || code == CL_INVALID_LINKER_OPTIONS) {
        cause.add("the compiler does not take the options \"%s\"", has_options ? options : "");
        add_build_log(cause, program);
    } else if (add_build_log(cause, program)) {
        cause.add("the program does not build");
        if (has_options) cause.add(" with the options \"%s\"", options);
    }
}

void explain_new_kernel(Cause& cause, cl_int code, cl_program program, const char* name) {
    if (code == CL_INVALID_PROGRAM_EXECUTABLE) {
        cause.add(add_build_log(cause, program) ? "the program's build had failed" : "the program was never built");
    } else if (code == CL_INVALID_KERNEL_NAME && name != nullptr) {
        cause.add("the program has no kernel \"%s\"", name);
        const TextAnswer names(driver().clGetProgramInfo, program, CL_PROGRAM_KERNEL_NAMES);
        if (*names.text() != '\0') cause.add(", only %s", names.text());
    }
}

void explain_argument(Cause& cause, cl_int code, cl_kernel kernel, cl_uint index, std::size_t size, const void* value) {
    if (code == CL_INVALID_KERNEL) return;
    cause.add("kernel %s: ", name_of(kernel).text());
    if (const cl_uint count = argument_count(kernel); index >= count) {
        return cause.add("there is no argument %u, as it has %u and they count from 0", index, count);
    }
    cause.add("argument %u", index);
    add_declaration(cause, kernel, index);
    const auto space = address_space_of(kernel, index);
    const bool is_buffer = space == CL_KERNEL_ARG_ADDRESS_GLOBAL || space == CL_KERNEL_ARG_ADDRESS_CONSTANT;
    if (space == CL_KERNEL_ARG_ADDRESS_LOCAL) {
        cause.add(" is local memory, which takes a size above 0 and a NULL value");
    } else if (code == CL_INVALID_ARG_SIZE) {
        cause.add(" was given %zu bytes, which is not %s", size, is_buffer ? "sizeof(cl_mem)" : "the size of its type");
    } else if (code == CL_INVALID_MEM_OBJECT) {
        cause.add(" takes the address of a cl_mem, and was given something else");
    } else {
        cause.add(value == nullptr ? " was given NULL for its value" : " does not take the value that it was given");
    }
}

void explain_launch(Cause& cause, cl_int code, cl_command_queue queue, cl_kernel kernel, cl_uint dimensions,
                    const std::size_t* global, const std::size_t* local) {
    if (code == CL_INVALID_KERNEL || code == CL_INVALID_COMMAND_QUEUE) return;
    cause.add("kernel %s: ", name_of(kernel).text());
    if (dimensions < 1 || dimensions > 3) return cause.add("the range has %u dimensions, not 1, 2 or 3", dimensions);
    if (global == nullptr) return cause.add("the global size is NULL");
    if (code == CL_INVALID_GLOBAL_WORK_SIZE) {
        return cause.add("global size %s is empty or too large", Range(dimensions, global).text);
    }
    if (code == CL_INVALID_CONTEXT && context_of(queue) != context_of(kernel)) {
        return cause.add("it and the queue belong to different contexts");
    }
    if (code == CL_INVALID_KERNEL_ARGS && explain_unset_arguments(cause, kernel)) return;
    const bool lacks_resources = code == CL_OUT_OF_RESOURCES || code == CL_MEM_OBJECT_ALLOCATION_FAILURE;
    if (lacks_resources && explain_local_memory(cause, device_of(queue), kernel)) return;
    const bool may_be_group = code == CL_INVALID_WORK_GROUP_SIZE || code == CL_INVALID_WORK_ITEM_SIZE ||
                              code == CL_INVALID_VALUE || code == CL_OUT_OF_RESOURCES;
    if (may_be_group && explain_group(cause, device_of(queue), kernel, dimensions, global, local)) return;
    cause.add("global size %s, local size %s", Range(dimensions, global).text,
              local != nullptr ? Range(dimensions, local).text : "NULL");
    cause.is_found = false;
}

void explain_new_buffer(Cause& cause, cl_int code, cl_context context, cl_mem_flags flags, std::size_t size,
                        const void* host) {
    if (code == CL_INVALID_CONTEXT) return;
    if (size == 0) return cause.add("the size is 0");
    const bool wants_host = (flags & (CL_MEM_USE_HOST_PTR | CL_MEM_COPY_HOST_PTR)) != 0;
    if (wants_host && host == nullptr) return cause.add("the flags ask for a host pointer, and it is NULL");
    if (!wants_host && host != nullptr) {
        return cause.add("a host pointer was given without CL_MEM_COPY_HOST_PTR or CL_MEM_USE_HOST_PTR");
    }
    if (code == CL_INVALID_VALUE) return cause.add("the flags %#llx contradict each other or are unknown", Wide{flags});
    const Wide most =
        ask<cl_ulong>(driver().clGetDeviceInfo, *devices_of(context).begin(), CL_DEVICE_MAX_MEM_ALLOC_SIZE);
    if (size > most) cause.add("%zu bytes are over the device's limit of %llu for one buffer", size, most);
}

void explain_sub_buffer(Cause& cause, cl_int code, cl_mem buffer, const void* region) {
    if (code == CL_INVALID_MEM_OBJECT || region == nullptr) return;
    const auto [origin, size] = *static_cast<const cl_buffer_region*>(region);
    if (code != CL_MISALIGNED_SUB_BUFFER_OFFSET) return explain_range(cause, buffer, origin, size);
    const auto bits =
        ask<cl_uint>(driver().clGetDeviceInfo, *devices_of(context_of(buffer)).begin(), CL_DEVICE_MEM_BASE_ADDR_ALIGN);
    cause.add("offset %zu is not a multiple of the device's alignment of %u bytes", origin, bits / 8);
}

void explain_access(Cause& cause, cl_int code, cl_command_queue queue, cl_mem buffer, std::size_t offset,
                    std::size_t size) {
    if (*cause.text != '\0') return;
    if (code == CL_INVALID_VALUE) {
        explain_range(cause, buffer, offset, size);
    } else if (code == CL_INVALID_CONTEXT && context_of(queue) != context_of(buffer)) {
        cause.add("the buffer and the queue belong to different contexts");
    } else if (code == CL_INVALID_OPERATION) {
        const auto flags = ask<cl_mem_flags>(driver().clGetMemObjectInfo, buffer, CL_MEM_FLAGS);
        const char* flag = (flags & CL_MEM_HOST_NO_ACCESS) != 0    ? "NO_ACCESS"
                           : (flags & CL_MEM_HOST_READ_ONLY) != 0  ? "READ_ONLY"
                           : (flags & CL_MEM_HOST_WRITE_ONLY) != 0 ? "WRITE_ONLY"
                                                                   : nullptr;
        if (flag != nullptr) cause.add("the buffer was made with CL_MEM_HOST_%s", flag);
    }
}

void explain_profiling(Cause& cause, cl_int code, cl_event event) {
    if (code != CL_PROFILING_INFO_NOT_AVAILABLE) return;
    auto* queue = ask<cl_command_queue>(driver().clGetEventInfo, event, CL_EVENT_COMMAND_QUEUE);
    cause.add(queue == nullptr         ? "a user event has no times"
              : hides_profiling(queue) ? "the queue was made without CL_QUEUE_PROFILING_ENABLE"
                                       : "the command had not finished: wait for its event first");
}

void note_failed_allocation(std::size_t size) {
    Cause cause;
    cause.add("asked for %zu bytes: check the size, and that the device offers that kind of SVM", size);
    note_failure(Call::clSVMAlloc, CL_SUCCESS, cause);
}

}  // namespace clkit::trace
