#include <clkit/errors.hpp>
#include <clkit/text.hpp>

#include <algorithm>

namespace clkit {
namespace {

struct KnownError {
    int code;
    std::string_view name;
    std::string_view hint;
};

// Numbers, not macros: a driver may return an error that is newer than the headers.
constexpr KnownError known_errors[] = {
    {0, "CL_SUCCESS", "nothing went wrong"},
    {-1, "CL_DEVICE_NOT_FOUND", "the platform has no device of that type; `clkit devices` lists them"},
    {-2, "CL_DEVICE_NOT_AVAILABLE", "another process may hold the device exclusively; run `clkit doctor`"},
    {-3, "CL_COMPILER_NOT_AVAILABLE", "the driver has no kernel compiler, or cannot load it; run `clkit doctor`"},
    {-4, "CL_MEM_OBJECT_ALLOCATION_FAILURE",
     "the device is out of memory (drivers allocate at first use); try a smaller size"},
    {-5, "CL_OUT_OF_RESOURCES",
     "an earlier kernel may have gone out of bounds, or this one needs too many registers or too much local memory"},
    {-6, "CL_OUT_OF_HOST_MEMORY",
     "the host is out of memory, or the driver may not open the device; run `clkit doctor`"},
    {-7, "CL_PROFILING_INFO_NOT_AVAILABLE",
     "the queue needs CL_QUEUE_PROFILING_ENABLE, and the command must have finished"},
    {-8, "CL_MEM_COPY_OVERLAP", "the source and the destination overlap"},
    {-9, "CL_IMAGE_FORMAT_MISMATCH", "both images must have the same format"},
    {-10, "CL_IMAGE_FORMAT_NOT_SUPPORTED", "choose a format that clGetSupportedImageFormats lists"},
    {-11, "CL_BUILD_PROGRAM_FAILURE",
     "the build log names the line; if the log is empty or no kernel builds, run `clkit doctor`"},
    {-12, "CL_MAP_FAILURE", "the driver could not map the region; try a smaller one"},
    {-13, "CL_MISALIGNED_SUB_BUFFER_OFFSET",
     "a sub-buffer must start at a multiple of CL_DEVICE_MEM_BASE_ADDR_ALIGN bits"},
    {-14, "CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST", "a command that this one waits for has failed"},
    {-15, "CL_COMPILE_PROGRAM_FAILURE", "the build log names the line"},
    {-16, "CL_LINKER_NOT_AVAILABLE", "the device cannot link programs; build from source in one step"},
    {-17, "CL_LINK_PROGRAM_FAILURE", "a function is missing or defined twice; see the build log"},
    {-18, "CL_DEVICE_PARTITION_FAILED", "the device cannot be divided in that way"},
    {-19, "CL_KERNEL_ARG_INFO_NOT_AVAILABLE", "build from source with -cl-kernel-arg-info"},
    {-30, "CL_INVALID_VALUE", "an argument is out of range: check sizes (in bytes), offsets, flags and null pointers"},
    {-31, "CL_INVALID_DEVICE_TYPE", "pass one of the CL_DEVICE_TYPE_* values"},
    {-32, "CL_INVALID_PLATFORM", "pass a platform from clGetPlatformIDs"},
    {-33, "CL_INVALID_DEVICE", "the device is not valid, or does not belong to this context"},
    {-34, "CL_INVALID_CONTEXT", "the context was never created, or the objects come from different contexts"},
    {-35, "CL_INVALID_QUEUE_PROPERTIES", "the device does not offer that kind of queue"},
    {-36, "CL_INVALID_COMMAND_QUEUE",
     "the queue was never created or was released, or an earlier kernel crashed the device"},
    {-37, "CL_INVALID_HOST_PTR",
     "a host pointer goes with CL_MEM_USE_HOST_PTR or CL_MEM_COPY_HOST_PTR, and only with those"},
    {-38, "CL_INVALID_MEM_OBJECT", "the buffer or image was never created, or was released"},
    {-39, "CL_INVALID_IMAGE_FORMAT_DESCRIPTOR", "that channel order and type do not go together"},
    {-40, "CL_INVALID_IMAGE_SIZE", "the image is empty, or larger than the device allows"},
    {-41, "CL_INVALID_SAMPLER", "the sampler was never created, or was released"},
    {-42, "CL_INVALID_BINARY", "a binary fits only the device and driver that made it"},
    {-43, "CL_INVALID_BUILD_OPTIONS", "the compiler does not know an option, or that -cl-std"},
    {-44, "CL_INVALID_PROGRAM", "the program was never created, or was released"},
    {-45, "CL_INVALID_PROGRAM_EXECUTABLE", "the program has not been built for this device, or its build failed"},
    {-46, "CL_INVALID_KERNEL_NAME", "the program has no kernel of that name"},
    {-47, "CL_INVALID_KERNEL_DEFINITION", "the kernel differs between the program's devices"},
    {-48, "CL_INVALID_KERNEL", "the kernel was never created, or was released"},
    {-49, "CL_INVALID_ARG_INDEX", "the kernel has fewer arguments; indices start at 0"},
    {-50, "CL_INVALID_ARG_VALUE", "a local argument takes a size and no value; every other argument needs a value"},
    {-51, "CL_INVALID_ARG_SIZE", "the host's type differs in size from the kernel's, such as size_t for uint"},
    {-52, "CL_INVALID_KERNEL_ARGS", "an argument of the kernel was never set"},
    {-53, "CL_INVALID_WORK_DIMENSION", "a range has 1, 2 or 3 dimensions"},
    {-54, "CL_INVALID_WORK_GROUP_SIZE",
     "the local size must divide the global size, and be within CL_KERNEL_WORK_GROUP_SIZE"},
    {-55, "CL_INVALID_WORK_ITEM_SIZE", "a dimension of the local size is over CL_DEVICE_MAX_WORK_ITEM_SIZES"},
    {-56, "CL_INVALID_GLOBAL_OFFSET", "the offset plus the global size is too large for the device"},
    {-57, "CL_INVALID_EVENT_WAIT_LIST", "the wait list and its length disagree, or it holds an invalid event"},
    {-58, "CL_INVALID_EVENT", "the event was never created, or was released"},
    {-59, "CL_INVALID_OPERATION", "the device does not offer this call, or the object is in the wrong state for it"},
    {-60, "CL_INVALID_GL_OBJECT", "the OpenGL object has no storage, or is of another kind"},
    {-61, "CL_INVALID_BUFFER_SIZE", "the size is 0, or over CL_DEVICE_MAX_MEM_ALLOC_SIZE"},
    {-62, "CL_INVALID_MIP_LEVEL", "the texture has no such level"},
    {-63, "CL_INVALID_GLOBAL_WORK_SIZE", "the global size is 0, or too large for the device"},
    {-64, "CL_INVALID_PROPERTY", "a property is unknown or repeated, or the list does not end in 0"},
    {-65, "CL_INVALID_IMAGE_DESCRIPTOR", "the image's type, sizes and pitches do not agree"},
    {-66, "CL_INVALID_COMPILER_OPTIONS", "the compiler does not know an option"},
    {-67, "CL_INVALID_LINKER_OPTIONS", "the linker does not know an option"},
    {-68, "CL_INVALID_DEVICE_PARTITION_COUNT", "that asks for more compute units or sub-devices than there are"},
    {-69, "CL_INVALID_PIPE_SIZE", "the packet size or count is 0, or over the device's limit"},
    {-70, "CL_INVALID_DEVICE_QUEUE", "the argument needs a queue that was made with CL_QUEUE_ON_DEVICE"},
    {-71, "CL_INVALID_SPEC_ID", "the module has no such specialization constant"},
    {-72, "CL_MAX_SIZE_RESTRICTION_EXCEEDED", "the argument is larger than the module allows"},
    {-1000, "CL_INVALID_GL_SHAREGROUP_REFERENCE_KHR", "the OpenGL context belongs to another device or driver"},
    {-1001, "CL_PLATFORM_NOT_FOUND_KHR", "the loader found no working driver; run `clkit doctor`"},
    {-1138, "CL_INVALID_COMMAND_BUFFER_KHR", "the command buffer was never created, or was released"},
    {-1139, "CL_INVALID_SYNC_POINT_WAIT_LIST_KHR", "a sync point does not come from this command buffer"},
    {-1140, "CL_INCOMPATIBLE_COMMAND_QUEUE_KHR", "the queue lacks a property that command buffers need"},
    {-9999, "NVIDIA's illegal access", "a kernel read or wrote out of bounds"},
};

const KnownError& look_up(int code) {
    static constexpr KnownError unknown{0, "an unknown error",
                                        "the code is the driver's own; `clkit check` tests the driver"};
    const auto* found = std::ranges::find(known_errors, code, &KnownError::code);
    return found == std::end(known_errors) ? unknown : *found;
}

}  // namespace

std::string_view error_name(int code) { return look_up(code).name; }
std::string_view error_hint(int code) { return look_up(code).hint; }

std::string describe_error(std::string_view call, int code, std::string_view build_log) {
    std::string text = fmt::format("{} failed with {} ({})\n", call, error_name(code), code);
    if (!trim(build_log).empty()) text += "Build log:\n" + indent(trim(build_log)) + "\n";
    return text + fmt::format("Hint: {}.", error_hint(code));
}

}  // namespace clkit
