#pragma once

#include <clkit/workload.hpp>

namespace clkit::ladders {

class CompactProblem {
public:
    static constexpr cl_uint keep_half = 1U << 31;

    CompactProblem(Target& target, Random& generator, std::size_t count, cl_uint below = keep_half)
        : CompactProblem(target, generator.values<cl_uint>(count), below) {}

    CompactProblem(Target& target, std::vector<cl_uint> values, cl_uint below = keep_half)
        : n(values.size()), limit(below), in(target.upload(values)), work(items(n)), kept_(std::move(values)) {
        // Not std::erase_if, whose branch on random data makes it several times slower.
        std::size_t place = 0;
        for (const cl_uint value : kept_) {
            kept_[place] = value;
            place += value < limit ? 1 : 0;
        }
        kept_.resize(place);
    }

    const cl_uint n, limit;
    const cl::Buffer in;
    const Work work;

    void verify(Judge auto& judge, const cl::Buffer& out, const cl::Buffer& count) const {
        const cl_uint counted = judge.template read<cl_uint>(count).at(0);
        if (counted != kept_.size()) throw WrongResult("expected to keep {} values, kept {}", kept_.size(), counted);
        judge.verify(judge.template read<cl_uint>(out, kept_.size()), kept_);
        if (kept_.empty()) judge.expect(counted == 0, "no value is kept");
    }

private:
    std::vector<cl_uint> kept_;
};

}  // namespace clkit::ladders
