#pragma once

#include <clkit/workload.hpp>

#include <array>

#include "histogram.hpp"

namespace clkit::ladders {

class HistogramProblem {
public:
    // Random pixels, of the darkest `levels` grey levels.
    HistogramProblem(Target& target, Random& generator, std::size_t count, std::size_t levels = Histogram::levels)
        : n(count), work(bytes(n)) {
        std::vector<cl_uchar> values(n);
        std::uint64_t bits = 0;
        for (std::size_t i = 0; i < values.size(); ++i, bits >>= 8) {
            if (i % 8 == 0) bits = generator.bits();
            values[i] = static_cast<cl_uchar>((bits & 255) * levels / 256);
        }
        for (const cl_uchar value : values) ++expected_[value];
        pixels = target.upload(values);
    }

    const cl_uint n;
    cl::Buffer pixels;
    const Work work;

    void verify(Judge auto& judge, const cl::Buffer& bins) const {
        judge.verify(judge.template read<cl_uint>(bins), expected_);
    }

private:
    std::array<cl_uint, Histogram::levels> expected_{};
};

}  // namespace clkit::ladders
