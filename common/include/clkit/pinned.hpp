#pragma once

#include <clkit/target.hpp>

#include <span>

namespace clkit {

// Host memory that the driver allocates, and on most GPUs locks in place: a CL_MEM_ALLOC_HOST_PTR buffer, kept mapped.
template <typename T>
class Pinned : public std::span<T> {
public:
    Pinned(Target& target, std::size_t count)
        : queue_(target.queue), buffer_(target.context, CL_MEM_ALLOC_HOST_PTR, count * sizeof(T)) {
        void* memory = queue_.enqueueMapBuffer(buffer_, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, 0, count * sizeof(T));
        std::span<T>::operator=({static_cast<T*>(memory), count});
    }
    Pinned(const Pinned&) = delete;
    Pinned& operator=(const Pinned&) = delete;
    ~Pinned() {
        clEnqueueUnmapMemObject(queue_(), buffer_(), this->data(), 0, nullptr, nullptr);
        clFinish(queue_());
    }

private:
    cl::CommandQueue queue_;
    cl::Buffer buffer_;
};

// The flag for a mapping that will be written in full. With OpenCL 1.1's, the driver first fetches the old contents.
inline cl_map_flags map_to_overwrite(const Target& target) {
    return target.offers(Feature::opencl_1_2) ? CL_MAP_WRITE_INVALIDATE_REGION : CL_MAP_WRITE;
}

}  // namespace clkit
