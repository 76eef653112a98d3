#pragma once

#include <clkit/passes.hpp>

#include <string_view>

#include "scan.hpp"

namespace clkit::ladders {

// Sorts 32-bit unsigned integers, the smallest first.
class RadixSort {
public:
    explicit RadixSort(Target& target, std::string_view rung = "tuned");

    // The queue must be in order, and n at least 1. `out` may be `in`.
    void enqueue(cl::CommandQueue& queue, const cl::Buffer& in, const cl::Buffer& out, cl_uint n);

private:
    // Every rung counts the digits of each share of the keys, scans the counts into places, and moves the keys there.
    struct Rung {
        cl::Program program;
        cl_uint bits;
        std::size_t group;
        std::size_t keys_per_share;
        std::size_t items_per_share;
        std::size_t few = 0;  // so many keys it sorts in one launch
        const char* scatter = "scatter";
    };
    static Rung build(Target& target, std::string_view rung);

    const Target& target_;
    Rung rung_;
    cl::Kernel count_;
    cl::Kernel scatter_;
    cl::Kernel sort_few_;
    Scan scan_;
    Scratch spare_, counts_, places_;
};

}  // namespace clkit::ladders
