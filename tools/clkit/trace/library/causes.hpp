#pragma once

#include <type_traits>

#include "trace/library/recorder.hpp"

// Works out from its arguments why a call failed. A handle is asked about only where the error says that it is valid.
namespace clkit::trace {

// Which of a kernel's arguments are set, which no query tells.
void note_new_kernel(cl_kernel kernel);
void note_cloned_kernel(cl_kernel clone, cl_kernel original);
void note_argument(cl_kernel kernel, cl_uint index);

// What kind of object the error complains of, if `handle` is of that kind and null.
template <typename Handle>
constexpr const char* null_object(cl_int code, Handle handle) {
    const auto is = [&]<typename Kind>(Kind /*kind*/, cl_int complaint) {
        if constexpr (std::is_same_v<Kind, Handle>) return code == complaint && handle == Handle{};
        return false;
    };
    if (is(cl_platform_id{}, CL_INVALID_PLATFORM)) return "platform";
    if (is(cl_device_id{}, CL_INVALID_DEVICE)) return "device";
    if (is(cl_context{}, CL_INVALID_CONTEXT)) return "context";
    if (is(cl_command_queue{}, CL_INVALID_COMMAND_QUEUE)) return "queue";
    if (is(cl_mem{}, CL_INVALID_MEM_OBJECT)) return "buffer";
    if (is(cl_program{}, CL_INVALID_PROGRAM)) return "program";
    if (is(cl_kernel{}, CL_INVALID_KERNEL)) return "kernel";
    return is(cl_event{}, CL_INVALID_EVENT) ? "event" : nullptr;
}

void explain_no_device(Cause& cause, cl_int code, cl_platform_id platform, cl_device_type type);
void explain_build(Cause& cause, cl_int code, cl_program program, const char* options);
void explain_new_kernel(Cause& cause, cl_int code, cl_program program, const char* name);
void explain_argument(Cause& cause, cl_int code, cl_kernel kernel, cl_uint index, std::size_t size, const void* value);
void explain_launch(Cause& cause, cl_int code, cl_command_queue queue, cl_kernel kernel, cl_uint dimensions,
                    const std::size_t* global, const std::size_t* local);
void explain_new_buffer(Cause& cause, cl_int code, cl_context context, cl_mem_flags flags, std::size_t size,
                        const void* host);
void explain_sub_buffer(Cause& cause, cl_int code, cl_mem buffer, const void* region);
void explain_access(Cause& cause, cl_int code, cl_command_queue queue, cl_mem buffer, std::size_t offset,
                    std::size_t size);
void explain_profiling(Cause& cause, cl_int code, cl_event event);

// clSVMAlloc has no error code.
void note_failed_allocation(std::size_t size);

}  // namespace clkit::trace
