// No library offers these, so they stand beside the driver's own copy of as many bytes.

#include "blur.hpp"
#include "blur_problem.hpp"
#include "histogram.hpp"
#include "histogram_problem.hpp"
#include "peers.hpp"

namespace clkit::peers {
namespace {

// A copy reads and writes, so it takes half as many bytes as the work counts.
void enter_copy(Contest& contest, const cl::Buffer& from) {
    const auto size = std::max<std::size_t>(static_cast<std::size_t>(contest.work.amount / 2), 1);
    const cl::Buffer to = contest.output<cl_uchar>(size);
    contest.verify_result = [&] { contest.verify(contest.read<cl_uchar>(to), contest.read<cl_uchar>(from, size)); };
    contest.ours("a copy", [&] { contest.target.queue.enqueueCopyBuffer(from, to, 0, 0, size); });
    contest.verify_result = nullptr;
}

template <std::size_t levels>
void histogram(Contest& contest, const Sizes& sizes) {
    Target& target = contest.target;
    target.require_room<cl_uchar>({std::uint64_t{sizes[0]} * sizes[1]});
    const ladders::HistogramProblem problem(target, contest.generator, sizes[0] * sizes[1], levels);
    const cl::Buffer bins = contest.output<cl_uint>(ladders::Histogram::levels);
    contest.work = problem.work;
    contest.verify_result = [&] { problem.verify(contest, bins); };

    ladders::Histogram tuned(target);
    contest.ours("tuned", [&] { tuned.enqueue(target.queue, problem.pixels, bins, problem.n); });
    enter_copy(contest, problem.pixels);
}

void blur(Contest& contest, const Sizes& sizes) {
    Target& target = contest.target;
    target.require_room<float>({std::uint64_t{sizes[0]} * sizes[1]});
    const ladders::BlurProblem problem(target, contest.generator, {sizes[0], sizes[1]});
    const cl::Buffer out = contest.output<float>(problem.planes.values());
    contest.work = problem.work;
    contest.verify_result = [&] { problem.verify(contest, out); };

    ladders::Blur tuned(target);
    contest.ours("tuned", [&] { tuned.enqueue(target.queue, problem.in, out, problem.planes); });
    enter_copy(contest, problem.in);
}

constexpr auto awkward = "1009x1009 4099x4099 1000003x3 3x1000003";

const Registration registrations[] = {
    Registration({"histogram", "WIDTHxHEIGHT", "32768x32768", "8192x8192", "1009x1009 4099x4099", histogram<256>}),
    Registration({"histogram_constant", "WIDTHxHEIGHT", "32768x32768", "8192x8192", "", histogram<1>}),
    Registration({"blur", "WIDTHxHEIGHT", "16384x16384", "4096x4096", awkward, blur}),
};

}  // namespace
}  // namespace clkit::peers
