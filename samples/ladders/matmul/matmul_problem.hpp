#pragma once

#include <clkit/workload.hpp>

#include <cstdint>

namespace clkit::ladders {

// Random whole numbers, small enough that T holds every sum exactly, in whatever order it is added up. So the product
// is known to the last bit, and Freivalds's test C r = A (B r) checks all of it in quadratic time.
template <std::floating_point T>
class MatmulProblem {
public:
    MatmulProblem(Target& target, Random& generator, std::size_t rows, std::size_t columns, std::size_t depth);

    const std::size_t m, n, k;
    const Work work;
    cl::Buffer a, b;

    void verify(Judge auto& judge, const cl::Buffer& c) const {
        const std::string fault = find_fault(judge.template read<T>(c));
        judge.expect(fault.empty(), "C = A B: " + fault);
    }

    // How many rows are wrong, and the wrong elements of the first. Empty if none is.
    [[nodiscard]] std::string find_fault(const std::vector<T>& product) const;

private:
    std::vector<T> host_a_, host_b_;
    std::vector<std::uint64_t> weights_, row_sums_;
};

}  // namespace clkit::ladders
