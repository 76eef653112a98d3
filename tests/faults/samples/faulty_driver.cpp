// A loader layer that makes any driver faulty in a way that no sample may miss.

#include <unistd.h>

#include <cstdio>
#include <map>
#include <mutex>
#include <set>

#include "faults/layer.hpp"

namespace {

std::mutex mutex;

// Only what a kernel was given is corrupted. A broken guard zone would fail a sample that checks nothing.
std::set<cl_mem> kernel_arguments;
std::map<cl_kernel, std::map<cl_uint, void*>> svm_arguments;

bool was_given_to_a_kernel(cl_mem memory) {
    const std::scoped_lock lock(mutex);
    return kernel_arguments.contains(memory);
}

// Flips a high bit of the middle element, whether the elements are 1, 4 or 8 bytes wide.
void corrupt(void* data, std::size_t size) {
    static_cast<unsigned char*>(data)[std::min(size / 2 / 8 * 8 + 7, size - 1)] ^= 0x40;
}

void skip_kernels(cl_icd_dispatch& calls) {
    calls.clEnqueueNDRangeKernel = [](cl_command_queue queue, cl_kernel, cl_uint, const size_t*, const size_t*,
                                      const size_t*, cl_uint waits, const cl_event* wait_list, cl_event* event) {
        return driver.clEnqueueMarkerWithWaitList(queue, waits, wait_list, event);
    };
    // A command buffer launches kernels too, through a function that is asked for by name.
    calls.clGetExtensionFunctionAddressForPlatform = [](cl_platform_id platform, const char* name) {
        cl_int (*const skip)(cl_uint, cl_command_queue*, void*, cl_uint, const cl_event*, cl_event*) = [](auto...) {
            return CL_SUCCESS;
        };
        if (std::string_view(name) == "clEnqueueCommandBufferKHR") return reinterpret_cast<void*>(skip);
        return driver.clGetExtensionFunctionAddressForPlatform(platform, name);
    };
}

void corrupt_reads(cl_icd_dispatch& calls) {
    calls.clSetKernelArg = [](cl_kernel kernel, cl_uint index, size_t size, const void* value) {
        const std::scoped_lock lock(mutex);
        if (size == sizeof(cl_mem) && value != nullptr) kernel_arguments.insert(*static_cast<const cl_mem*>(value));
        return driver.clSetKernelArg(kernel, index, size, value);
    };
    calls.clEnqueueReadBuffer = [](cl_command_queue queue, cl_mem buffer, cl_bool, size_t offset, size_t size,
                                   void* data, auto... events) {
        const cl_int status = driver.clEnqueueReadBuffer(queue, buffer, CL_TRUE, offset, size, data, events...);
        if (status == CL_SUCCESS && was_given_to_a_kernel(buffer)) corrupt(data, size);
        return status;
    };
    calls.clEnqueueMapBuffer = [](cl_command_queue queue, cl_mem buffer, cl_bool, cl_map_flags flags, size_t offset,
                                  size_t size, auto... rest) {
        void* data = driver.clEnqueueMapBuffer(queue, buffer, CL_TRUE, flags, offset, size, rest...);
        if (data != nullptr && (flags & CL_MAP_READ) != 0 && was_given_to_a_kernel(buffer)) corrupt(data, size);
        return data;
    };
    calls.clEnqueueReadImage = [](cl_command_queue queue, cl_mem image, cl_bool, const size_t* origin,
                                  const size_t* region, size_t row_pitch, size_t slice_pitch, void* data,
                                  auto... events) {
        const cl_int status =
            driver.clEnqueueReadImage(queue, image, CL_TRUE, origin, region, row_pitch, slice_pitch, data, events...);
        size_t pixel_size = 0;
        driver.clGetImageInfo(image, CL_IMAGE_ELEMENT_SIZE, sizeof pixel_size, &pixel_size, nullptr);
        if (status == CL_SUCCESS && was_given_to_a_kernel(image)) corrupt(data, region[0] * pixel_size);
        return status;
    };
}

// Shared memory is never read back, so the first word of a kernel's last SVM argument is corrupted after it ends.
void corrupt_shared_memory(cl_icd_dispatch& calls) {
    calls.clSetKernelArgSVMPointer = [](cl_kernel kernel, cl_uint index, const void* pointer) {
        const std::scoped_lock lock(mutex);
        svm_arguments[kernel][index] = const_cast<void*>(pointer);
        return driver.clSetKernelArgSVMPointer(kernel, index, pointer);
    };
    calls.clReleaseKernel = [](cl_kernel kernel) {
        cl_uint references = 0;
        driver.clGetKernelInfo(kernel, CL_KERNEL_REFERENCE_COUNT, sizeof references, &references, nullptr);
        const std::scoped_lock lock(mutex);
        if (references == 1) svm_arguments.erase(kernel);
        return driver.clReleaseKernel(kernel);
    };
    calls.clEnqueueNDRangeKernel = [](cl_command_queue queue, cl_kernel kernel, auto... rest) {
        const cl_int status = driver.clEnqueueNDRangeKernel(queue, kernel, rest...);
        const std::scoped_lock lock(mutex);
        if (const auto found = svm_arguments.find(kernel); status == CL_SUCCESS && found != svm_arguments.end()) {
            constexpr cl_uint wrong = 0x7F654321;
            driver.clEnqueueSVMMemFill(queue, found->second.rbegin()->second, &wrong, sizeof wrong, sizeof wrong, 0,
                                       nullptr, nullptr);
        }
        return status;
    };
}

}  // namespace

void plant_faults(cl_icd_dispatch& calls, std::string_view fault) {
    if (fault == "no_kernel") skip_kernels(calls);
    if (fault == "corrupt") {
        corrupt_reads(calls);
        corrupt_shared_memory(calls);
    }
    if (fault == "exit") calls.clBuildProgram = [](auto...) -> cl_int { std::exit(0); };
    if (fault == "raw_exit") calls.clBuildProgram = [](auto...) -> cl_int { _exit(0); };
    if (fault == "abort") calls.clBuildProgram = [](auto...) -> cl_int { std::abort(); };
    if (fault == "hang") calls.clBuildProgram = [](auto...) -> cl_int { return pause(); };
    if (fault == "chatter") {
        calls.clBuildProgram = [](auto... arguments) {
            std::puts("Passed!");
            return driver.clBuildProgram(arguments...);
        };
    }
}
