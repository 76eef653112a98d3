// The calls that a transcript can hold. The linker sends each clX here (--wrap), and __real_clX is the loader's.

#include <tuple>

#include "check/transcript.hpp"

namespace {

using clkit::checks::transcript::Call;
using Arguments = std::span<const std::uint64_t>;

template <typename To, typename From>
To convert(From value) {
    if constexpr (std::is_pointer_v<From>) {
        return reinterpret_cast<std::uintptr_t>(value);
    } else if constexpr (std::is_pointer_v<To>) {
        return reinterpret_cast<To>(static_cast<std::uintptr_t>(value));  // NOLINT(performance-no-int-to-ptr)
    } else {
        return static_cast<To>(value);
    }
}

template <typename Result, typename... Parameters>
Result through_transcript(const Call& call, Result(CL_API_CALL* real)(Parameters...), Parameters... arguments) {
    const std::uint64_t numbers[] = {convert<std::uint64_t>(arguments)...};
    return convert<Result>(record(call, numbers, [&] { return convert<std::uint64_t>(real(arguments...)); }));
}

template <typename Result, typename... Parameters>
std::tuple<Result, Parameters...> signature(Result(CL_API_CALL*)(Parameters...));

template <std::size_t Index>
std::size_t given(Arguments arguments) {
    return arguments[Index];
}

const std::size_t* sizes(std::uint64_t argument) { return convert<const std::size_t*>(argument); }

// Up to the last byte of a box. A pitch of 0 is the least that will do.
std::size_t box_extent(const std::size_t* origin, std::array<std::size_t, 3> region, std::size_t row,
                       std::size_t slice) {
    if (row == 0) row = region[0];
    if (slice == 0) slice = row * region[1];
    return (origin[2] + region[2] - 1) * slice + (origin[1] + region[1] - 1) * row + origin[0] + region[0];
}

std::size_t rect_extent(Arguments a) {
    return box_extent(sizes(a[4]), {sizes(a[5])[0], sizes(a[5])[1], sizes(a[5])[2]}, a[8], a[9]);
}

std::size_t image_extent(std::uint64_t handle, std::array<std::size_t, 3> region, std::size_t row, std::size_t slice) {
    std::size_t pixel = 0;
    cl_mem_object_type type = 0;
    if (handle == 0) return 0;
    clGetImageInfo(convert<cl_mem>(handle), CL_IMAGE_ELEMENT_SIZE, sizeof pixel, &pixel, nullptr);
    clGetMemObjectInfo(convert<cl_mem>(handle), CL_MEM_TYPE, sizeof type, &type, nullptr);
    if (type == CL_MEM_OBJECT_IMAGE1D_ARRAY) region = {region[0], 1, region[1] * region[2]};
    constexpr std::size_t origin[3] = {};
    return box_extent(origin, {region[0] * pixel, region[1], region[2]}, row, slice);
}

std::size_t transfer_extent(Arguments a) {
    return image_extent(a[1], {sizes(a[4])[0], sizes(a[4])[1], sizes(a[4])[2]}, a[5], a[6]);
}

std::size_t map_extent(Arguments a) {
    return image_extent(a[1], {sizes(a[5])[0], sizes(a[5])[1], sizes(a[5])[2]}, *sizes(a[6]),
                        a[7] != 0 ? *sizes(a[7]) : 0);
}

// The new image follows the call's own arguments.
std::size_t new_image_extent(Arguments a) {
    const auto& image = *convert<const cl_image_desc*>(a[3]);
    const cl_mem_object_type type = image.image_type;
    const bool is_array = type == CL_MEM_OBJECT_IMAGE1D_ARRAY || type == CL_MEM_OBJECT_IMAGE2D_ARRAY;
    const bool has_rows =
        type == CL_MEM_OBJECT_IMAGE2D || type == CL_MEM_OBJECT_IMAGE2D_ARRAY || type == CL_MEM_OBJECT_IMAGE3D;
    const std::size_t layers = is_array                        ? image.image_array_size
                               : type == CL_MEM_OBJECT_IMAGE3D ? image.image_depth
                                                               : 1;
    return image_extent(a.back(), {image.image_width, has_rows ? image.image_height : 1, layers}, image.image_row_pitch,
                        image.image_slice_pitch);
}

}  // namespace

#define TYPE(name, i) std::tuple_element_t<i, decltype(signature(name))>
#define DECLARE(name, i) TYPE(name, i) a##i
#define PASS(name, i) a##i
#define EACH1(DO, name) DO(name, 1)
#define EACH2(DO, name) EACH1(DO, name), DO(name, 2)
#define EACH3(DO, name) EACH2(DO, name), DO(name, 3)
#define EACH4(DO, name) EACH3(DO, name), DO(name, 4)
#define EACH5(DO, name) EACH4(DO, name), DO(name, 5)
#define EACH6(DO, name) EACH5(DO, name), DO(name, 6)
#define EACH7(DO, name) EACH6(DO, name), DO(name, 7)
#define EACH8(DO, name) EACH7(DO, name), DO(name, 8)
#define EACH9(DO, name) EACH8(DO, name), DO(name, 9)
#define EACH10(DO, name) EACH9(DO, name), DO(name, 10)
#define EACH11(DO, name) EACH10(DO, name), DO(name, 11)
#define EACH12(DO, name) EACH11(DO, name), DO(name, 12)
#define EACH13(DO, name) EACH12(DO, name), DO(name, 13)
#define EACH14(DO, name) EACH13(DO, name), DO(name, 14)

// CMakeLists.txt reads the names from the lines below.
#define RECORD(name, count, letters, ...)                                                                 \
    static_assert(sizeof(letters) == (count) + 1);                                                        \
    extern "C" decltype(name) __real_##name;                                                              \
    extern "C" TYPE(name, 0) CL_API_CALL __wrap_##name(EACH##count(DECLARE, name)) {                      \
        return through_transcript({#name, letters, __VA_ARGS__}, __real_##name, EACH##count(PASS, name)); \
    }

// NOLINTBEGIN(bugprone-reserved-identifier): the linker's names
// clang-format off
RECORD(clCreateContext, 6, "PnLc-s", "cl_context")
RECORD(clCreateContextFromType, 5, "Pnc-s", "cl_context")
RECORD(clCreateCommandQueue, 4, "hhns", "cl_command_queue")
RECORD(clCreateBuffer, 5, "hnnis", "cl_mem", given<2>)
RECORD(clCreateSubBuffer, 5, "hnnrs", "cl_mem")
RECORD(clCreateImage, 6, "hnfdis", "cl_mem", new_image_extent)
RECORD(clCreateImage2D, 8, "hnfnnnis", "cl_mem", [](Arguments a) { return image_extent(a.back(), {given<3>(a), given<4>(a), 1}, a[5], 0); })
RECORD(clCreateSampler, 5, "hnnns", "cl_sampler")
RECORD(clCreateProgramWithSource, 5, "hnS-s", "cl_program")
RECORD(clBuildProgram, 6, "hnLtc-", "")
RECORD(clCompileProgram, 9, "hnLtnccc-", "")
RECORD(clLinkProgram, 9, "hnLtnLc-s", "cl_program")
RECORD(clCreateKernel, 3, "hts", "cl_kernel")
RECORD(clSetKernelArg, 4, "hnna", "", given<2>)
RECORD(clCreateUserEvent, 2, "hs", "cl_event")
RECORD(clSetUserEventStatus, 2, "hn", "")
RECORD(clSetEventCallback, 4, "hnc-", "")
RECORD(clWaitForEvents, 2, "nL", "")
RECORD(clFlush, 1, "h", "")
RECORD(clFinish, 1, "h", "")

RECORD(clEnqueueNDRangeKernel, 9, "hhnNNNnLe", "")
RECORD(clEnqueueTask, 5, "hhnLe", "")
RECORD(clEnqueueReadBuffer, 9, "hhnnnonLe", "", given<4>)
RECORD(clEnqueueWriteBuffer, 9, "hhnnninLe", "", given<4>)
RECORD(clEnqueueCopyBuffer, 9, "hhhnnnnLe", "")
RECORD(clEnqueueFillBuffer, 9, "hhinnnnLe", "", given<3>)
RECORD(clEnqueueReadBufferRect, 14, "hhn333nnnnonLe", "", rect_extent)
RECORD(clEnqueueWriteBufferRect, 14, "hhn333nnnninLe", "", rect_extent)
RECORD(clEnqueueCopyBufferRect, 13, "hhh333nnnnnLe", "")
RECORD(clEnqueueMapBuffer, 10, "hhnnnnnLes", "char*", given<5>)
RECORD(clEnqueueUnmapMemObject, 6, "hhpnLe", "")
RECORD(clEnqueueMigrateMemObjects, 7, "hnLnnLe", "")
RECORD(clEnqueueMarkerWithWaitList, 4, "hnLe", "")
RECORD(clEnqueueBarrierWithWaitList, 4, "hnLe", "")
RECORD(clEnqueueMarker, 2, "he", "")
RECORD(clEnqueueBarrier, 1, "h", "")
RECORD(clEnqueueReadImage, 11, "hhn33nnonLe", "", transfer_extent)
RECORD(clEnqueueWriteImage, 11, "hhn33nninLe", "", transfer_extent)
RECORD(clEnqueueFillImage, 8, "hhi33nLe", "", [](Arguments /*unused*/) { return sizeof(cl_uint4); })
RECORD(clEnqueueCopyImage, 9, "hhh333nLe", "")
RECORD(clEnqueueCopyImageToBuffer, 9, "hhh33nnLe", "")
RECORD(clEnqueueCopyBufferToImage, 9, "hhhn33nLe", "")
RECORD(clEnqueueMapImage, 12, "hhnn33zznLes", "char*", map_extent)

RECORD(clGetPlatformInfo, 5, "hnnqz", "")
RECORD(clGetDeviceInfo, 5, "hnnqz", "")
RECORD(clGetContextInfo, 5, "hnnqz", "")
RECORD(clGetCommandQueueInfo, 5, "hnnqz", "")
RECORD(clGetMemObjectInfo, 5, "hnnqz", "")
RECORD(clGetImageInfo, 5, "hnnqz", "")
RECORD(clGetSamplerInfo, 5, "hnnqz", "")
RECORD(clGetProgramBuildInfo, 6, "hhnnqz", "")
RECORD(clGetKernelInfo, 5, "hnnqz", "")
RECORD(clGetKernelArgInfo, 6, "hnnnqz", "")
RECORD(clGetKernelWorkGroupInfo, 6, "hhnnqz", "")
RECORD(clGetEventInfo, 5, "hnnqz", "")
RECORD(clGetEventProfilingInfo, 5, "hnnqz", "")

RECORD(clRetainContext, 1, "h", "")
RECORD(clReleaseContext, 1, "h", "")
RECORD(clRetainCommandQueue, 1, "h", "")
RECORD(clReleaseCommandQueue, 1, "h", "")
RECORD(clRetainMemObject, 1, "h", "")
RECORD(clReleaseMemObject, 1, "h", "")
RECORD(clRetainKernel, 1, "h", "")
RECORD(clReleaseKernel, 1, "h", "")
RECORD(clRetainEvent, 1, "h", "")
RECORD(clReleaseEvent, 1, "h", "")

#if CL_TARGET_OPENCL_VERSION >= 210
RECORD(clCreateCommandQueueWithProperties, 4, "hhPs", "cl_command_queue")
RECORD(clCreateSamplerWithProperties, 3, "hPs", "cl_sampler")
RECORD(clCreatePipe, 6, "hnnn-s", "cl_mem")
RECORD(clCreateProgramWithIL, 4, "hins", "cl_program", given<2>)
RECORD(clCloneKernel, 2, "hs", "cl_kernel")
RECORD(clSVMAlloc, 4, "hnnn", "char*", given<2>)
RECORD(clSetKernelArgSVMPointer, 3, "hnp", "")
RECORD(clEnqueueSVMMap, 8, "hnnpnnLe", "")
RECORD(clEnqueueSVMUnmap, 5, "hpnLe", "")
RECORD(clEnqueueSVMMemFill, 8, "hpinnnLe", "", given<3>)
RECORD(clEnqueueSVMMemcpy, 8, "hnppnnLe", "")
#endif
// clang-format on
// NOLINTEND(bugprone-reserved-identifier)
