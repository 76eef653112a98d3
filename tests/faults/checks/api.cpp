// Faults of the host API, and of the parts of the language that api.faults names.

#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <tuple>

#include "faults.hpp"

namespace {

using Plant = std::function<void(cl_icd_dispatch&)>;

// Passes argument `Index` of a call through `change`.
template <auto Call, std::size_t Index, typename Change>
Plant alter(Change /*change*/) {
    return [](cl_icd_dispatch& calls) {
        calls.*Call = [](auto... arguments) {
            std::tuple all(arguments...);
            std::get<Index>(all) = Change{}(std::get<Index>(all));
            return std::apply(real.*Call, all);
        };
    };
}
#define ALTER(call, index, change) alter<&cl_icd_dispatch::call, index>([]([[maybe_unused]] auto x) { return change; })
#define REPLACE(call, ...) [](cl_icd_dispatch& calls) { calls.call = __VA_ARGS__; }

// Keeps only the first `Kept` events of a wait list, whose length is argument `Index`.
template <auto Call, std::size_t Index, cl_uint Kept = 0>
void shorten_wait_list(cl_icd_dispatch& calls) {
    calls.*Call = [](auto... arguments) {
        std::tuple all(arguments...);
        std::get<Index>(all) = std::min(std::get<Index>(all), Kept);
        if (Kept == 0) std::get<Index + 1>(all) = nullptr;
        return std::apply(real.*Call, all);
    };
}

// Passes the answer to one query through `change`.
template <auto Call, cl_uint Query, typename T, typename Change>
Plant lie(Change /*change*/) {
    return [](cl_icd_dispatch& calls) {
        calls.*Call = [](auto... arguments) {
            const cl_int status = (real.*Call)(arguments...);
            const std::tuple all(arguments...);
            auto* answer = static_cast<T*>(std::get<sizeof...(arguments) - 2>(all));
            if (status == CL_SUCCESS && answer != nullptr && std::get<sizeof...(arguments) - 4>(all) == Query)
                *answer = Change{}(*answer);
            return status;
        };
    };
}
#define LIE(call, query, type, change) \
    lie<&cl_icd_dispatch::call, query, type>([]([[maybe_unused]] type x) { return change; })

template <cl_ulong Times, cl_ulong Over>
cl_int scale_stamps(cl_event event, cl_profiling_info query, size_t size, void* value, size_t* used) {
    const cl_int status = real.clGetEventProfilingInfo(event, query, size, value, used);
    if (value != nullptr) *static_cast<cl_ulong*>(value) = *static_cast<cl_ulong*>(value) / Over * Times;
    return status;
}

const char* without(const char* options, std::string_view option) {
    static std::string kept;
    kept = options != nullptr ? options : "";
    if (const auto at = kept.find(option); at != std::string::npos) kept.erase(at, option.size());
    return kept.c_str();
}

const size_t* without_last(const size_t* origin) {
    static std::array<size_t, 3> flat;
    flat = {origin[0], origin[1], 0};
    return flat.data();
}

const Faults of_memory{
    {"read_ignores_offset", ALTER(clEnqueueReadBuffer, 3, 0)},
    {"read_drops_odd_byte", ALTER(clEnqueueReadBuffer, 4, x > 1 ? x & ~size_t{1} : x)},
    {"write_stops_at_16_mib", ALTER(clEnqueueWriteBuffer, 4, std::min<size_t>(x, 16 << 20))},
    {"copy_offset_has_16_bits", ALTER(clEnqueueCopyBuffer, 4, x & 0xFFFF)},
    {"fill_pattern_cut_to_64", ALTER(clEnqueueFillBuffer, 3, std::min<size_t>(x, 64))},
    {"fill_ignores_offset", ALTER(clEnqueueFillBuffer, 4, 0)},
    {"read_rect_ignores_slice_pitch", ALTER(clEnqueueReadBufferRect, 9, 0)},
    {"write_rect_ignores_z", ALTER(clEnqueueWriteBufferRect, 3, without_last(x))},
    {"copy_rect_ignores_slice_pitch", ALTER(clEnqueueCopyBufferRect, 7, 0)},
    {"map_ignores_offset", ALTER(clEnqueueMapBuffer, 4, 0)},
    {"use_host_ptr_copies",
     ALTER(clCreateBuffer, 1, (x & CL_MEM_USE_HOST_PTR) != 0 ? x ^ CL_MEM_USE_HOST_PTR ^ CL_MEM_COPY_HOST_PTR : x)},
    {"copy_host_ptr_aliases",
     ALTER(clCreateBuffer, 1, (x & CL_MEM_COPY_HOST_PTR) != 0 ? x ^ CL_MEM_USE_HOST_PTR ^ CL_MEM_COPY_HOST_PTR : x)},
    {"sub_buffer_ignores_origin",
     REPLACE(clCreateSubBuffer,
             [](cl_mem parent, cl_mem_flags flags, cl_buffer_create_type type, const void* given, cl_int* status) {
                 const cl_buffer_region region{0, static_cast<const cl_buffer_region*>(given)->size};
                 return real.clCreateSubBuffer(parent, flags, type, &region, status);
             })},
    {"migration_clears",
     REPLACE(clEnqueueMigrateMemObjects,
             [](cl_command_queue queue, cl_uint count, const cl_mem* all, cl_mem_migration_flags, auto... events) {
                 return real.clEnqueueFillBuffer(queue, all[count - 1], "", 1, 0, 4, events...);
             })},
    {"wrong_map_count", LIE(clGetMemObjectInfo, CL_MEM_MAP_COUNT, cl_uint, 0U)},
    {"release_leaks", REPLACE(clReleaseMemObject, [](cl_mem) { return CL_SUCCESS; })}};

const Faults of_execution{
    {"offset_ignored", ALTER(clEnqueueNDRangeKernel, 3, nullptr)},
    {"local_size_ignored", ALTER(clEnqueueNDRangeKernel, 5, nullptr)},
    {"third_dimension_ignored", ALTER(clEnqueueNDRangeKernel, 2, std::min(x, 2U))},
    {"wrong_group_count", prepend_source("#define get_num_groups(d) get_num_groups(0)")},
    {"no_barrier", prepend_source("#define barrier(flags)")},
    {"stride_ignored",
     prepend_source("#define async_work_group_strided_copy(a, b, n, s, e) async_work_group_copy(a, b, n, e)")},
    {"printf_silent", replace_in_source("= printf(", "= 0 * sizeof(")},
    {"wide_argument_cut", REPLACE(clSetKernelArg,
                                  [](cl_kernel kernel, cl_uint index, size_t size, const void* value) {
                                      if (size <= 64 || value == nullptr)
                                          return real.clSetKernelArg(kernel, index, size, value);
                                      std::string bytes(static_cast<const char*>(value), 64);
                                      bytes.resize(size);
                                      return real.clSetKernelArg(kernel, index, size, bytes.data());
                                  })},
    {"local_argument_halved",
     REPLACE(clSetKernelArg, [](cl_kernel kernel, cl_uint index, size_t size, const void* value) {
         return real.clSetKernelArg(kernel, index, value == nullptr ? size / 2 + 1 : size, value);
     })}};

const Faults of_programs{
    {"define_lost", ALTER(clBuildProgram, 3, without(x, "-DLAST=9"))},
    {"werror_lost", ALTER(clBuildProgram, 3, without(x, "-Werror"))},
    {"language_lost", ALTER(clBuildProgram, 3, without(x, "-cl-std=CL1.1"))},
    {"lengths_ignored", ALTER(clCreateProgramWithSource, 3, nullptr)},
    {"build_error_hidden",
     REPLACE(clBuildProgram, [](auto... arguments) { return real.clBuildProgram(arguments...) * 0; })},
    {"build_log_empty", LIE(clGetProgramBuildInfo, CL_PROGRAM_BUILD_LOG, char, '\0')},
    {"binary_damaged",
     REPLACE(clCreateProgramWithBinary,
             [](cl_context context, cl_uint count, const cl_device_id* devices, const size_t*, auto... rest) {
                 constexpr size_t cut = 4;
                 return real.clCreateProgramWithBinary(context, count, devices, &cut, rest...);
             })},
    {"link_takes_one_unit", ALTER(clLinkProgram, 4, 1)},
    {"wrong_argument_count", LIE(clGetKernelInfo, CL_KERNEL_NUM_ARGS, cl_uint, x + 1)},
    {"specialization_ignored", REPLACE(clSetProgramSpecializationConstant, [](auto...) { return CL_SUCCESS; })}};

const Faults of_queues{
    {"kernel_ignores_waits", shorten_wait_list<&cl_icd_dispatch::clEnqueueNDRangeKernel, 6>},
    {"copy_waits_for_first_only", shorten_wait_list<&cl_icd_dispatch::clEnqueueCopyBuffer, 6, 1>},
    {"marker_ignores_waits", shorten_wait_list<&cl_icd_dispatch::clEnqueueMarkerWithWaitList, 1>},
    {"finish_only_flushes", REPLACE(clFinish, real.clFlush)},
    {"wait_for_first_only", ALTER(clWaitForEvents, 0, 1)},
    {"map_never_blocks", ALTER(clEnqueueMapBuffer, 2, CL_FALSE)},
    {"barrier_is_nothing", REPLACE(clEnqueueBarrierWithWaitList, [](auto...) { return CL_SUCCESS; })},
    {"always_out_of_order",
     REPLACE(clCreateCommandQueueWithProperties,
             [](cl_context context, cl_device_id device, const cl_queue_properties*, cl_int* status) {
                 return real.clCreateCommandQueue(context, device, CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE, status);
             })},
    {"always_complete", LIE(clGetEventInfo, CL_EVENT_COMMAND_EXECUTION_STATUS, cl_int, CL_COMPLETE)},
    {"wrong_command_type",
     LIE(clGetEventInfo, CL_EVENT_COMMAND_TYPE, cl_uint, x == CL_COMMAND_FILL_BUFFER ? CL_COMMAND_WRITE_BUFFER : x)},
    {"callback_twice", REPLACE(clSetEventCallback,
                               [](auto... arguments) {
                                   return real.clSetEventCallback(arguments...) + real.clSetEventCallback(arguments...);
                               })},
    {"callback_early", REPLACE(clSetEventCallback,
                               [](cl_event event, cl_int status, auto callback, void* data) {
                                   callback(event, status, data);
                                   return CL_SUCCESS;
                               })},
    {"stamps_in_ticks", REPLACE(clGetEventProfilingInfo, scale_stamps<3, 125>)},
    {"stamps_too_fast", REPLACE(clGetEventProfilingInfo, scale_stamps<10, 1>)},
    {"submit_after_start", LIE(clGetEventProfilingInfo, CL_PROFILING_COMMAND_SUBMIT, cl_ulong, x + 1'000'000'000)},
    {"start_is_end",
     ALTER(clGetEventProfilingInfo, 1, x == CL_PROFILING_COMMAND_START ? CL_PROFILING_COMMAND_END : x)}};

const Faults of_claims{
    {"too_few_constant_arguments", LIE(clGetDeviceInfo, CL_DEVICE_MAX_CONSTANT_ARGS, cl_uint, 4U)},
    {"double_without_fma", LIE(clGetDeviceInfo, CL_DEVICE_DOUBLE_FP_CONFIG, cl_bitfield, x & ~cl_bitfield{CL_FP_FMA})},
    {"wrong_numeric_version", LIE(clGetDeviceInfo, CL_DEVICE_NUMERIC_VERSION, cl_version, CL_MAKE_VERSION(2, 1, 0))},
    {"wrong_address_bits", LIE(clGetDeviceInfo, CL_DEVICE_ADDRESS_BITS, cl_uint, 96 - x)},
    {"macro_missing", prepend_source("#undef cl_khr_int64_base_atomics")},
    {"local_memory_overstated", LIE(clGetDeviceInfo, CL_DEVICE_LOCAL_MEM_SIZE, cl_ulong, 4 * x)},
    {"image_width_overstated", LIE(clGetDeviceInfo, CL_DEVICE_IMAGE2D_MAX_WIDTH, size_t, 2 * x)},
    {"large_groups_refused", REPLACE(clEnqueueNDRangeKernel,
                                     [](cl_command_queue queue, cl_kernel kernel, cl_uint count, const size_t* offset,
                                        const size_t* global, const size_t* local, auto... events) {
                                         return local != nullptr && local[0] > 128
                                                    ? CL_OUT_OF_RESOURCES
                                                    : real.clEnqueueNDRangeKernel(queue, kernel, count, offset, global,
                                                                                  local, events...);
                                     })},
    {"large_buffers_cut", ALTER(clCreateBuffer, 2, std::min<size_t>(x, 100 << 20))},
    {"sub_device_has_no_parent", LIE(clGetDeviceInfo, CL_DEVICE_PARENT_DEVICE, cl_device_id, nullptr)},
    {"command_buffer_call_missing",
     ALTER(clGetExtensionFunctionAddressForPlatform, 1, std::strcmp(x, "clCommandFillBufferKHR") == 0 ? "clNone" : x)}};

// For isolation.sh.
cl_int hang() {
    std::signal(SIGTERM, SIG_IGN);
    while (true) pause();
}

const Faults of_processes{
    {"fill_crashes", REPLACE(clEnqueueFillBuffer,
                             [](cl_command_queue queue, cl_mem buffer, const void* pattern, size_t size, auto... rest) {
                                 if (size != 8) return real.clEnqueueFillBuffer(queue, buffer, pattern, size, rest...);
                                 std::fputs("last <words> & `so` */ on\n", stderr);
                                 std::abort();
                             })},
    {"copy_exits", REPLACE(clEnqueueCopyBufferRect, [](auto...) -> cl_int { _exit(0); })},
    {"copy_hangs", REPLACE(clEnqueueCopyBufferRect, [](auto...) { return hang(); })},
    {"no_context", REPLACE(clCreateContext, [](auto...) -> cl_context { std::abort(); })},
    {"one_kernel_does_not_build", replace_in_source("KERNEL(barrier_branch)", "not OpenCL C")}};

}  // namespace
