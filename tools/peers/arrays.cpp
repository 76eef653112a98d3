// Scan, reduction, compaction and sorting, against Boost.Compute and CLBlast.

#include <boost/compute/algorithm/copy_if.hpp>
#include <boost/compute/algorithm/exclusive_scan.hpp>
#include <boost/compute/algorithm/reduce.hpp>
#include <boost/compute/algorithm/sort.hpp>
#include <boost/compute/lambda.hpp>
#include <boost/version.hpp>

#include "clblast.hpp"
#include "compact.hpp"
#include "compact_problem.hpp"
#include "peers.hpp"
#include "radix_sort.hpp"
#include "radix_sort_problem.hpp"
#include "reduction.hpp"
#include "reduction_problem.hpp"
#include "scan.hpp"
#include "scan_problem.hpp"

namespace clkit::peers {
namespace {

namespace compute = boost::compute;

std::string boost_name() {
    return fmt::format("Boost.Compute {}.{}", BOOST_VERSION / 100000, BOOST_VERSION / 100 % 1000);
}

// Boost's iterators do not keep their buffer alive, but ours does.
template <typename T = cl_uint>
compute::buffer_iterator<T> at(const cl::Buffer& buffer, std::size_t position) {
    return compute::make_buffer_iterator<T>(compute::buffer(buffer()), position);
}

enum class Order { random, sorted, constant };

std::vector<cl_uint> make_values(Random& generator, std::size_t n, Order order) {
    if (order == Order::random) return generator.values<cl_uint>(n);
    std::vector<cl_uint> values(n, 12345);
    if (order == Order::sorted) {
        for (std::uint64_t i = 0; i < n; ++i) values[i] = (i << 32) / n;
    }
    return values;
}

void reduction(Contest& contest, const Sizes& sizes) {
    Target& target = contest.target;
    const std::size_t n = sizes[0];
    const ladders::ReductionProblem problem(target, contest.generator, n);
    const cl::Buffer sum = contest.output<float>(1);
    contest.work = problem.work;
    contest.verify_result = [&] { problem.verify(contest, sum); };

    ladders::Reduction tuned(target);
    compute::command_queue queue(target.queue());
    contest.ours("tuned", [&] { tuned.enqueue(target.queue, problem.in, sum, n); });
    contest.peer(clblast_name, [&] { check(clblast::Sum<float>(n, sum(), 0, problem.in(), 0, 1, &target.queue())); });
    contest.peer(boost_name(), [&] {
        compute::reduce(at<float>(problem.in, 0), at<float>(problem.in, n), at<float>(sum, 0), queue);
    });
}

void scan(Contest& contest, const Sizes& sizes) {
    Target& target = contest.target;
    const std::size_t n = sizes[0];
    const ladders::ScanProblem problem(target, contest.generator, n);
    const cl::Buffer out = contest.output<cl_uint>(n);
    contest.work = problem.work;
    contest.verify_result = [&] { problem.verify(contest, out); };

    ladders::Scan tuned(target);
    compute::command_queue queue(target.queue());
    contest.ours("tuned", [&] { tuned.enqueue(target.queue, problem.in, out, n); });
    contest.peer(boost_name(),
                 [&] { compute::exclusive_scan(at(problem.in, 0), at(problem.in, n), at(out, 0), queue); });
}

template <Order order>
void compact(Contest& contest, const Sizes& sizes) {
    Target& target = contest.target;
    const std::size_t n = sizes[0];
    const ladders::CompactProblem problem(target, make_values(contest.generator, n, order));
    const cl::Buffer out = contest.output<cl_uint>(n), count = contest.output<cl_uint>(1);
    contest.work = problem.work;
    contest.verify_result = [&] { problem.verify(contest, out, count); };

    ladders::Compact tuned(target);
    contest.ours("tuned", [&] { tuned.enqueue(target.queue, problem.in, out, count, n, problem.limit); });

    // Boost returns the count to the host. It goes into its buffer off the clock.
    compute::command_queue queue(target.queue());
    cl_uint kept = 0;
    contest.verify_result = [&] {
        target.queue.enqueueWriteBuffer(count, CL_TRUE, 0, sizeof kept, &kept);
        problem.verify(contest, out, count);
    };
    contest.peer(boost_name(), [&] {
        kept = compute::copy_if(at(problem.in, 0), at(problem.in, n), at(out, 0), compute::_1 < problem.limit, queue)
                   .get_index();
    });
}

template <Order order>
void radix_sort(Contest& contest, const Sizes& sizes) {
    Target& target = contest.target;
    const std::size_t n = sizes[0];
    const auto values = make_values(contest.generator, n, order);
    const ladders::RadixSortProblem problem(target, values);
    const cl::Buffer keys = contest.in_place(values);
    contest.work = problem.work;
    contest.verify_result = [&] { problem.verify(contest, keys); };

    ladders::RadixSort tuned(target);
    compute::command_queue queue(target.queue());
    contest.ours("tuned", [&] { tuned.enqueue(target.queue, keys, keys, n); });
    contest.peer(boost_name(), [&] { compute::sort(at(keys, 0), at(keys, n), queue); });
}

constexpr auto awkward = "7 1009 65536 1000003 16777259";
constexpr auto awkward_sorts = "7 1009 65536 1000003";

// Sorted and constant values have no usual size, so they run only under --awkward.
const Registration registrations[] = {
    Registration({"reduction", "LENGTH", "2^28", "2^24", awkward, reduction}),
    Registration({"scan", "LENGTH", "2^28", "2^24", awkward, scan}),
    Registration({"compact", "LENGTH", "2^28", "2^24", awkward, compact<Order::random>}),
    Registration({"compact_sorted", "LENGTH", "", "", "2^24", compact<Order::sorted>}),
    Registration({"compact_constant", "LENGTH", "", "", "2^24", compact<Order::constant>}),
    Registration({"radix_sort", "LENGTH", "2^26", "2^22", awkward_sorts, radix_sort<Order::random>}),
    Registration({"radix_sort_sorted", "LENGTH", "", "", "2^22", radix_sort<Order::sorted>}),
    Registration({"radix_sort_constant", "LENGTH", "", "", "2^22", radix_sort<Order::constant>}),
};

}  // namespace
}  // namespace clkit::peers
