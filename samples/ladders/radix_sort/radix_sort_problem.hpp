#pragma once

#include <clkit/workload.hpp>

namespace clkit::ladders {

// A sort on the host would take far longer than the one under test. A result is right if it is in order and has the
// same keys, and both can be seen in one pass.
class RadixSortProblem {
public:
    RadixSortProblem(Target& target, Random& generator, std::size_t count)
        : RadixSortProblem(target, generator.values<cl_uint>(count)) {}

    RadixSortProblem(Target& target, const std::vector<cl_uint>& keys)
        : n(keys.size()), in(target.upload(keys)), work(items(n, "key")), fingerprint_(fingerprint(keys)) {}

    const cl_uint n;
    const cl::Buffer in;
    const Work work;

    void verify(Judge auto& judge, const cl::Buffer& out) const {
        const auto keys = judge.template read<cl_uint>(out);
        if (fingerprint(keys) != fingerprint_) throw WrongResult("the result does not have the keys of the input");
        judge.verify(keys, [&](std::size_t i) { return i == 0 ? keys[0] : std::max(keys[i - 1], keys[i]); });
    }

private:
    // The sum of a 64-bit hash of each key, in any order. No two keys share a hash, so one wrong key always shows.
    static std::uint64_t fingerprint(const std::vector<cl_uint>& keys) {
        std::uint64_t sum = 0;
        for (const cl_uint key : keys) sum += Random(key).bits();
        return sum;
    }

    std::uint64_t fingerprint_;
};

}  // namespace clkit::ladders
