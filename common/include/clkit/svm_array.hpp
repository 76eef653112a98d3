#pragma once

#include <clkit/target.hpp>

#include <cstdint>
#include <span>

#if CL_TARGET_OPENCL_VERSION >= 200
namespace clkit {

// The flags for memory that the host and a running kernel use at the same time.
inline constexpr cl_svm_mem_flags svm_with_atomics = CL_MEM_SVM_FINE_GRAIN_BUFFER | CL_MEM_SVM_ATOMICS;

// An array from clSVMAlloc. Without flags it is coarse-grained, and the host must map it before touching it.
template <typename T>
class SvmArray : public std::span<T> {
public:
    SvmArray(Target& target, std::size_t count, cl_svm_mem_flags flags = 0)
        : std::span<T>(allocate(target, count, flags), count), context_(target.context), queue_(target.queue) {}
    SvmArray(const SvmArray&) = delete;
    SvmArray& operator=(const SvmArray&) = delete;
    ~SvmArray() {
        clFinish(queue_());  // clSVMFree does not wait for commands that still use the memory
        clSVMFree(context_(), this->data());
    }

    // The element at an address that a kernel stored. Throws a WrongResult rather than follow a wild pointer.
    [[nodiscard]] T& at_address(cl_ulong address) const {
        const cl_ulong offset = address - reinterpret_cast<std::uintptr_t>(this->data());
        if (offset >= this->size_bytes() || offset % sizeof(T) != 0) {
            throw WrongResult("a pointer in shared memory, {:#x}, leads to no element", address);
        }
        return (*this)[offset / sizeof(T)];
    }

private:
    static T* allocate(Target& target, std::size_t count, cl_svm_mem_flags flags) {
        target.require_room<T>({count});
        void* memory = clSVMAlloc(target.context(), CL_MEM_READ_WRITE | flags, count * sizeof(T), 0);
        if (memory == nullptr) {
            throw Failure("SVM is advertised, but clSVMAlloc gave no memory for {} bytes", count * sizeof(T));
        }
        return static_cast<T*>(memory);
    }

    cl::Context context_;
    cl::CommandQueue queue_;
};

}  // namespace clkit
#endif
