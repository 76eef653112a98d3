#pragma once

// The traced program may call any version, whichever one clkit itself was built for.
#define CL_TARGET_OPENCL_VERSION 300
#define CL_USE_DEPRECATED_OPENCL_1_0_APIS
#define CL_USE_DEPRECATED_OPENCL_1_1_APIS
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#define CL_USE_DEPRECATED_OPENCL_2_0_APIS
#define CL_USE_DEPRECATED_OPENCL_2_1_APIS
#define CL_USE_DEPRECATED_OPENCL_2_2_APIS
#define CL_API_ENTRY __attribute__((visibility("default")))
#include <CL/cl_layer.h>

#include <cstdlib>

// The way to the real OpenCL, for the program's calls and for our own questions.
namespace clkit::trace {

// The functions of the loader that the program would have called but for preloading. Those it lacks are null.
const cl_icd_dispatch& loader();

// Takes the calls that come after ours in a loader's chain of layers. False if a loader has given them already.
bool become_layer(const cl_icd_dispatch& next, cl_uint count, const void* address_in_loader);
bool is_layer();

// Calls that are not traced.
const cl_icd_dispatch& driver();

// The answer of a clGet...Info function, or zero.
template <typename T>
T ask(auto get_info, auto... subject) {
    T value{};
    // NOLINTNEXTLINE(bugprone-sizeof-expression): many answers are handles
    return get_info(subject..., sizeof value, &value, nullptr) == CL_SUCCESS ? value : T{};
}

// An answer of any length, or an empty one. A zero follows it.
template <typename T>
class Answer {
public:
    explicit Answer(auto get_info, auto... subject) {
        std::size_t bytes = 0;
        if (get_info(subject..., 0, nullptr, &bytes) != CL_SUCCESS) return;
        items_ = static_cast<T*>(std::calloc(bytes + item_size, 1));
        if (items_ != nullptr && get_info(subject..., bytes, items_, nullptr) == CL_SUCCESS) size_ = bytes / item_size;
    }
    Answer(const Answer&) = delete;
    Answer& operator=(const Answer&) = delete;
    ~Answer() { std::free(items_); }

    [[nodiscard]] const T* begin() const { return size_ > 0 ? items_ : &nothing; }
    [[nodiscard]] const T* end() const { return begin() + size_; }

private:
    static constexpr std::size_t item_size = sizeof(T[1]);
    static constexpr T nothing{};
    T* items_ = nullptr;
    std::size_t size_ = 0;
};

struct TextAnswer : Answer<char> {
    using Answer::Answer;
    [[nodiscard]] const char* text() const { return begin(); }
};

inline TextAnswer name_of(cl_kernel kernel) {
    return TextAnswer(driver().clGetKernelInfo, kernel, CL_KERNEL_FUNCTION_NAME);
}
inline cl_device_id device_of(cl_command_queue queue) {
    return ask<cl_device_id>(driver().clGetCommandQueueInfo, queue, CL_QUEUE_DEVICE);
}
inline Answer<cl_device_id> devices_of(cl_context context) {
    return Answer<cl_device_id>(driver().clGetContextInfo, context, CL_CONTEXT_DEVICES);
}

}  // namespace clkit::trace
