#pragma once

#include <clkit/target.hpp>

#include <algorithm>
#include <map>
#include <string>
#include <string_view>

// What the host side of a ladder needs, besides <clkit/workload.hpp>.
namespace clkit {

// Builds each program when it is first asked for: the best constants often depend on the problem's shape.
class KernelCache {
public:
    explicit KernelCache(Target& target) : target_(&target) {}

    cl::Kernel& get(const char* name, std::initializer_list<Source> files, const std::string& options = "") {
        std::string key = options;
        for (const Source& file : files) key += file.file;
        Built& built = programs_[key];
        if (built.program() == nullptr) built.program = target_->build(files, options);
        cl::Kernel& kernel = built.kernels[name];
        if (kernel() == nullptr) kernel = cl::Kernel(built.program, name);
        return kernel;
    }

private:
    struct Built {
        cl::Program program;
        std::map<std::string, cl::Kernel> kernels;
    };
    Target* target_;
    std::map<std::string, Built> programs_;
};

// A working buffer that is kept from one call to the next, and grows as needed.
class Scratch {
public:
    template <typename T>
    const cl::Buffer& hold(const Target& target, std::size_t count) {
        if (count * sizeof(T) > size_) {
            target.require_room<T>({count});
            buffer_ = cl::Buffer(target.context, CL_MEM_READ_WRITE, count * sizeof(T));
            size_ = count * sizeof(T);
        }
        return buffer_;
    }

private:
    cl::Buffer buffer_;
    std::size_t size_ = 0;
};

// Like a cl::KernelFunctor, but makes no event, which a launch of microseconds would feel.
void launch(cl::CommandQueue& queue, cl::Kernel& kernel, const cl::NDRange& items, const cl::NDRange& group,
            const auto&... arguments) {
    cl_uint index = 0;
    (kernel.setArg(index++, arguments), ...);
    queue.enqueueNDRangeKernel(kernel, cl::NullRange, items, group);
}

inline bool has_room_for_group(const DeviceInfo& device, std::size_t items, std::size_t local_bytes) {
    // Drivers keep a little local memory for themselves.
    return items <= std::min(device.max_group_size, device.max_item_sizes.at(0)) &&
           local_bytes + 256 <= device.local_memory;
}

inline void require_room_for_group(const DeviceInfo& device, std::size_t items, std::size_t local_bytes) {
    if (has_room_for_group(device, items, local_bytes)) return;
    throw Unsupported("it needs work-groups of {} with {} bytes of local memory", items, local_bytes);
}

// For kernels in which one work-item does a large share with explicit vectors. On a CPU it should be a thread's whole
// job, or the compiler will try to vectorise across work-items too.
inline cl::NDRange lone_items(const DeviceInfo& device, std::size_t dimensions = 1) {
    if (!device.is_cpu()) return cl::NullRange;
    return dimensions == 1 ? cl::NDRange(1) : cl::NDRange(1, 1);
}

// How many T fill one of the device's own vectors, or 16 bytes where it has none.
template <typename T>
std::size_t vector_width(const DeviceInfo& device) {
    return std::clamp<std::size_t>(device.float_vector_width, 4, 16) * sizeof(float) / sizeof(T);
}

// A default size that keeps a GPU busy, and does not keep a CPU's or a simulator's user waiting.
inline std::size_t usual_size(const DeviceInfo& device, std::size_t on_gpu, std::size_t on_cpu,
                              std::size_t on_simulator) {
    return device.is_simulator() ? on_simulator : device.is_gpu() ? on_gpu : on_cpu;
}

[[noreturn]] inline void refuse_rung(std::string_view rung) { throw UsageError("there is no rung called {}", rung); }

}  // namespace clkit
