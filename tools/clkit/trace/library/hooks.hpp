#pragma once

#include "trace/library/causes.hpp"
#include "trace/library/launches.hpp"

// What is done for particular calls, beyond counting them and their errors. Each hook takes the call's own arguments
// after its first.
namespace clkit::trace {

// Makes the call in another way. Its first argument is the real function.
template <Call>
inline constexpr auto instead_of = nullptr;

// Notes what a call did that succeeded. Its first argument is the result.
template <Call>
inline constexpr auto after = nullptr;

// Explains a failure. Its first arguments are the Cause and the error.
template <Call>
inline constexpr auto cause_of = nullptr;

// NOLINTBEGIN(bugprone-macro-parentheses): `kind` is a name
#define CLKIT_HOOK(kind, call) \
    template <>                \
    inline constexpr auto kind<Call::call>
// NOLINTEND(bugprone-macro-parentheses)

// The last argument but `Later`.
template <std::size_t Later>
auto& from_end(auto& first, auto&... rest) {
    if constexpr (sizeof...(rest) == Later) {
        return first;
    } else {
        return from_end<Later>(rest...);
    }
}

// Devices and queues

CLKIT_HOOK(cause_of, clGetDeviceIDs) = [](Cause& cause, cl_int code, cl_platform_id platform, cl_device_type type,
                                          auto...) { explain_no_device(cause, code, platform, type); };
CLKIT_HOOK(cause_of, clCreateContextFromType) = [](Cause& cause, cl_int code, const cl_context_properties* properties,
                                                   cl_device_type type, auto...) {
    const bool names_platform = properties != nullptr && properties[0] == CL_CONTEXT_PLATFORM;
    if (properties != nullptr && !names_platform) return;
    // NOLINTNEXTLINE(performance-no-int-to-ptr): that is how the list holds it
    explain_no_device(cause, code, names_platform ? reinterpret_cast<cl_platform_id>(properties[1]) : nullptr, type);
};
CLKIT_HOOK(after, clCreateContext) = [](cl_context context, auto...) { note_context(context); };
CLKIT_HOOK(after, clCreateContextFromType) = after<Call::clCreateContext>;
CLKIT_HOOK(instead_of, clCreateCommandQueue) = [](auto... arguments) { return create_queue(arguments...); };
CLKIT_HOOK(instead_of, clCreateCommandQueueWithProperties) = instead_of<Call::clCreateCommandQueue>;
CLKIT_HOOK(instead_of, clGetCommandQueueInfo) = get_queue_info;
CLKIT_HOOK(instead_of, clGetEventProfilingInfo) = get_profiling_info;
CLKIT_HOOK(cause_of, clGetEventProfilingInfo) = [](Cause& cause, cl_int code, cl_event event, auto...) {
    explain_profiling(cause, code, event);
};
CLKIT_HOOK(after, clGetExtensionFunctionAddress) = [](void* function, auto... arguments) {
    if (function != nullptr) note_extension_function(from_end<0>(arguments...));
};
CLKIT_HOOK(after, clGetExtensionFunctionAddressForPlatform) = after<Call::clGetExtensionFunctionAddress>;

// Programs and kernels

CLKIT_HOOK(cause_of, clBuildProgram) = [](Cause& cause, cl_int code, cl_program program, cl_uint, const cl_device_id*,
                                          const char* options,
                                          auto...) { explain_build(cause, code, program, options); };
CLKIT_HOOK(cause_of, clCompileProgram) = cause_of<Call::clBuildProgram>;
CLKIT_HOOK(cause_of, clCreateKernel) = [](Cause& cause, cl_int code, cl_program program, const char* name, auto...) {
    explain_new_kernel(cause, code, program, name);
};
CLKIT_HOOK(cause_of, clCreateKernelsInProgram) = [](Cause& cause, cl_int code, cl_program program, auto...) {
    explain_new_kernel(cause, code, program, nullptr);
};
CLKIT_HOOK(after, clCreateKernel) = [](cl_kernel kernel, auto...) { note_new_kernel(kernel); };
CLKIT_HOOK(after, clCloneKernel) = [](cl_kernel clone, cl_kernel original, auto...) {
    note_cloned_kernel(clone, original);
};
CLKIT_HOOK(instead_of, clCreateKernelsInProgram) = [](auto create, cl_program program, cl_uint room, cl_kernel* kernels,
                                                      cl_uint* count) {
    cl_uint own_count = 0;
    if (count == nullptr) count = &own_count;
    const cl_int status = create(program, room, kernels, count);
    if (status != CL_SUCCESS || kernels == nullptr) return status;
    for (cl_uint i = 0; i < *count && i < room; ++i) note_new_kernel(kernels[i]);
    return status;
};
CLKIT_HOOK(after, clSetKernelArg) = [](cl_int, cl_kernel kernel, cl_uint index, auto...) {
    note_argument(kernel, index);
};
CLKIT_HOOK(after, clSetKernelArgSVMPointer) = after<Call::clSetKernelArg>;
CLKIT_HOOK(cause_of, clSetKernelArg) = explain_argument;

// Launches

cl_int launch(cl_kernel kernel, auto enqueue, cl_command_queue queue, auto... rest) {
    cl_event*& event = from_end<0>(rest...);
    cl_event own_event = nullptr;
    if (event == nullptr) event = &own_event;
    const cl_int status = enqueue(queue, rest...);
    if (status != CL_SUCCESS) return status;
    if (event != &own_event) driver().clRetainEvent(*event);
    note_launch(queue, kernel, *event);
    return status;
}

CLKIT_HOOK(instead_of, clEnqueueNDRangeKernel) = [](auto enqueue, cl_command_queue queue, cl_kernel kernel,
                                                    cl_uint dimensions, const std::size_t* offset,
                                                    const std::size_t* global, auto... rest) {
    bool is_empty = global == nullptr;
    for (cl_uint i = 0; !is_empty && dimensions <= 3 && i < dimensions; ++i) is_empty = global[i] == 0;
    if (!is_empty) return launch(kernel, enqueue, queue, kernel, dimensions, offset, global, rest...);
    const cl_int status = enqueue(queue, kernel, dimensions, offset, global, rest...);
    if (status == CL_SUCCESS) ++open_record()->empty_launches;
    return status;
};
CLKIT_HOOK(instead_of, clEnqueueTask) = [](auto enqueue, cl_command_queue queue, cl_kernel kernel, auto... rest) {
    return launch(kernel, enqueue, queue, kernel, rest...);
};
CLKIT_HOOK(instead_of, clEnqueueNativeKernel) = [](auto... arguments) { return launch(nullptr, arguments...); };
CLKIT_HOOK(cause_of, clEnqueueNDRangeKernel) = [](Cause& cause, cl_int code, cl_command_queue queue, cl_kernel kernel,
                                                  cl_uint dimensions, const std::size_t*, const std::size_t* global,
                                                  const std::size_t* local, auto...) {
    explain_launch(cause, code, queue, kernel, dimensions, global, local);
};
CLKIT_HOOK(cause_of, clEnqueueTask) = [](Cause& cause, cl_int code, cl_command_queue queue, cl_kernel kernel, auto...) {
    constexpr std::size_t one = 1;
    explain_launch(cause, code, queue, kernel, 1, &one, &one);
};

// How hard to look for finished launches after a call: through every queue's after one that may have waited.
constexpr unsigned patience_after(Call call) {
    switch (call) {
        using enum Call;
        case clFinish:
        case clWaitForEvents:
        case clReleaseCommandQueue:
        case clReleaseContext:
        case clEnqueueReadBuffer:
        case clEnqueueReadBufferRect:
        case clEnqueueReadImage:
        case clEnqueueMapBuffer:
        case clEnqueueMapImage:
        case clEnqueueSVMMap:
        case clEnqueueSVMMemcpy: return 32;
        case clGetEventInfo:
        case clGetEventProfilingInfo:
        case clReleaseEvent:
        case clReleaseKernel:
        case clReleaseMemObject:
        case clEnqueueWriteBuffer: return 1;
        default: return 0;
    }
}

// Memory

inline std::uint64_t volume(const std::size_t* region) { return std::uint64_t{region[0]} * region[1] * region[2]; }

inline std::uint64_t image_bytes(cl_mem image, const std::size_t* region) {
    return volume(region) * ask<std::size_t>(driver().clGetImageInfo, image, CL_IMAGE_ELEMENT_SIZE);
}

inline void note_map(cl_map_flags flags, std::uint64_t bytes) {
    if ((flags & CL_MAP_READ) != 0) note_transfer(Route::mapped_for_reading, bytes);
    if ((flags & (CL_MAP_WRITE | CL_MAP_WRITE_INVALIDATE_REGION)) != 0) note_transfer(Route::mapped_for_writing, bytes);
}

inline constexpr auto new_memory = [](cl_mem memory, auto...) {
    const auto flags = ask<cl_mem_flags>(driver().clGetMemObjectInfo, memory, CL_MEM_FLAGS);
    if ((flags & (CL_MEM_COPY_HOST_PTR | CL_MEM_USE_HOST_PTR)) == 0) return;
    // An image over a buffer inherits the buffer's flags.
    if (ask<cl_mem>(driver().clGetMemObjectInfo, memory, CL_MEM_ASSOCIATED_MEMOBJECT) != nullptr) return;
    note_transfer((flags & CL_MEM_COPY_HOST_PTR) != 0 ? Route::to_device : Route::host_memory,
                  ask<std::size_t>(driver().clGetMemObjectInfo, memory, CL_MEM_SIZE));
};
CLKIT_HOOK(after, clCreateBuffer) = new_memory;
CLKIT_HOOK(after, clCreateBufferWithProperties) = new_memory;
CLKIT_HOOK(after, clCreateImage) = new_memory;
CLKIT_HOOK(after, clCreateImage2D) = new_memory;
CLKIT_HOOK(after, clCreateImage3D) = new_memory;
CLKIT_HOOK(after, clCreateImageWithProperties) = new_memory;

// These find the size by its place: `Later` arguments follow it, of which the last three are about events.
template <Route Way, std::size_t Later>
inline constexpr auto moves_bytes = [](auto... arguments) { note_transfer(Way, from_end<Later>(arguments...)); };
template <Route Way, std::size_t Later>
inline constexpr auto moves_box = [](auto... arguments) { note_transfer(Way, volume(from_end<Later>(arguments...))); };
template <Route Way, std::size_t Later>
inline constexpr auto moves_pixels = [](auto, cl_command_queue, cl_mem image, auto... rest) {
    note_transfer(Way, image_bytes(image, from_end<Later>(rest...)));
};
CLKIT_HOOK(after, clEnqueueWriteBuffer) = moves_bytes<Route::to_device, 4>;
CLKIT_HOOK(after, clEnqueueReadBuffer) = moves_bytes<Route::from_device, 4>;
CLKIT_HOOK(after, clEnqueueCopyBuffer) = moves_bytes<Route::on_device, 3>;
CLKIT_HOOK(after, clEnqueueFillBuffer) = moves_bytes<Route::on_device, 3>;
CLKIT_HOOK(after, clEnqueueSVMMemFill) = moves_bytes<Route::on_device, 3>;
CLKIT_HOOK(after, clEnqueueSVMMemcpy) = moves_bytes<Route::svm_copies, 3>;
CLKIT_HOOK(after, clEnqueueWriteBufferRect) = moves_box<Route::to_device, 8>;
CLKIT_HOOK(after, clEnqueueReadBufferRect) = moves_box<Route::from_device, 8>;
CLKIT_HOOK(after, clEnqueueCopyBufferRect) = moves_box<Route::on_device, 7>;
CLKIT_HOOK(after, clEnqueueWriteImage) = moves_pixels<Route::to_device, 6>;
CLKIT_HOOK(after, clEnqueueReadImage) = moves_pixels<Route::from_device, 6>;
CLKIT_HOOK(after, clEnqueueCopyImage) = moves_pixels<Route::on_device, 3>;
CLKIT_HOOK(after, clEnqueueFillImage) = moves_pixels<Route::on_device, 3>;
CLKIT_HOOK(after, clEnqueueCopyImageToBuffer) = moves_pixels<Route::on_device, 4>;
CLKIT_HOOK(after, clEnqueueCopyBufferToImage) = [](cl_int, cl_command_queue, cl_mem, cl_mem image, auto... rest) {
    note_transfer(Route::on_device, image_bytes(image, from_end<3>(rest...)));
};
CLKIT_HOOK(after, clEnqueueMapBuffer) = [](void*, cl_command_queue, cl_mem, cl_bool, cl_map_flags flags, std::size_t,
                                           std::size_t size, auto...) { note_map(flags, size); };
CLKIT_HOOK(after, clEnqueueMapImage) = [](void*, cl_command_queue, cl_mem image, cl_bool, cl_map_flags flags,
                                          const std::size_t*, const std::size_t* region,
                                          auto...) { note_map(flags, image_bytes(image, region)); };
CLKIT_HOOK(after, clEnqueueSVMMap) = [](cl_int, cl_command_queue, cl_bool, cl_map_flags flags, void*, std::size_t size,
                                        auto...) { note_map(flags, size); };

CLKIT_HOOK(cause_of, clCreateBuffer) = [](Cause& cause, cl_int code, cl_context context, auto... rest) {
    explain_new_buffer(cause, code, context, from_end<3>(rest...), from_end<2>(rest...), from_end<1>(rest...));
};
CLKIT_HOOK(cause_of, clCreateBufferWithProperties) = cause_of<Call::clCreateBuffer>;
CLKIT_HOOK(cause_of, clCreateSubBuffer) = [](Cause& cause, cl_int code, cl_mem buffer, auto... rest) {
    explain_sub_buffer(cause, code, buffer, from_end<1>(rest...));
};
CLKIT_HOOK(cause_of, clEnqueueReadBuffer) = [](Cause& cause, cl_int code, cl_command_queue queue, cl_mem buffer,
                                               cl_bool, std::size_t offset, std::size_t size, const void* host,
                                               auto...) {
    if (code == CL_INVALID_VALUE && host == nullptr) cause.add("the host pointer is NULL");
    explain_access(cause, code, queue, buffer, offset, size);
};
CLKIT_HOOK(cause_of, clEnqueueWriteBuffer) = cause_of<Call::clEnqueueReadBuffer>;
CLKIT_HOOK(cause_of, clEnqueueMapBuffer) = [](Cause& cause, cl_int code, cl_command_queue queue, cl_mem buffer, cl_bool,
                                              cl_map_flags, std::size_t offset, std::size_t size,
                                              auto...) { explain_access(cause, code, queue, buffer, offset, size); };
CLKIT_HOOK(cause_of, clEnqueueCopyBuffer) = [](Cause& cause, cl_int code, cl_command_queue queue, cl_mem from,
                                               cl_mem to, std::size_t from_offset, std::size_t to_offset,
                                               std::size_t size, auto...) {
    explain_access(cause, code, queue, from, from_offset, size);
    explain_access(cause, code, queue, to, to_offset, size);
};
CLKIT_HOOK(cause_of, clEnqueueFillBuffer) = [](Cause& cause, cl_int code, cl_command_queue queue, cl_mem buffer,
                                               const void*, std::size_t pattern_size, std::size_t offset,
                                               std::size_t size, auto...) {
    explain_access(cause, code, queue, buffer, offset, size);
    if (*cause.text == '\0' && code == CL_INVALID_VALUE) {
        cause.add("a pattern's %zu bytes must be a power of two that divides offset %zu and size %zu", pattern_size,
                  offset, size);
    }
};

#undef CLKIT_HOOK

}  // namespace clkit::trace
