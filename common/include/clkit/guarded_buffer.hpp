#pragma once

#include <clkit/target.hpp>

#include <cstddef>

namespace clkit {

// Fills host memory with a pattern that is a NaN as half, float and double, and an unlikely integer.
void poison(void* memory, std::size_t size);

// A result buffer between two guard zones. It is a sub-buffer, so that kernels see only the result.
class GuardedBuffer {
public:
    // Without `initial` contents the result starts as poison.
    GuardedBuffer(Target& target, std::size_t size, cl::Buffer initial = {});

    [[nodiscard]] const cl::Buffer& buffer() const { return result_; }

    // Returns to the starting state, and waits for that.
    void reset() const;

    // Throws a WrongResult if anything wrote before or after the result.
    void check_guards() const;

private:
    cl::CommandQueue queue_;
    bool can_fill_;
    std::size_t size_;
    std::size_t guard_;
    std::size_t whole_size_;
    cl::Buffer whole_, result_, initial_;
};

}  // namespace clkit
