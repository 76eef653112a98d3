#include <clFFT.h>

#include "fft.hpp"
#include "vkfft.hpp"

namespace clkit::peers {
namespace {

void check(clfftStatus status) {
    if (status == CLFFT_NOTIMPLEMENTED) throw Unsupported("clFFT does not take this length");
    if (status != CLFFT_SUCCESS) throw Failure("clFFT returned {}", static_cast<int>(status));
}

void enter_clfft(Contest& contest, const ladders::FftProblem& problem, const cl::Buffer& out) {
    cl_command_queue* queue = &contest.target.queue();
    cl_mem input = problem.in(), output = out();
    clfftSetupData setup;
    check(clfftInitSetupData(&setup));
    check(clfftSetup(&setup));

    // The plan, which keeps its own scratch space, is made in the warm-up.
    clfftPlanHandle plan = 0;
    contest.peer(fmt::format("clFFT {}.{}.{}", setup.major, setup.minor, setup.patch), [&] {
        if (plan == 0) {
            check(clfftCreateDefaultPlan(&plan, contest.target.context(), CLFFT_1D, &problem.length));
            check(clfftSetResultLocation(plan, CLFFT_OUTOFPLACE));
            check(clfftSetPlanBatchSize(plan, problem.batch));
            check(clfftSetPlanDistance(plan, problem.length, problem.length));
            check(clfftBakePlan(plan, 1, queue, nullptr, nullptr));
        }
        check(clfftEnqueueTransform(plan, CLFFT_FORWARD, 1, queue, 0, nullptr, nullptr, &input, &output, nullptr));
    });
    if (plan != 0) clfftDestroyPlan(&plan);
    clfftTeardown();
}

void fft(Contest& contest, const Sizes& sizes) {
    Target& target = contest.target;
    const ladders::FftProblem problem(target, contest.generator, sizes[0], sizes[1]);
    const cl::Buffer out = contest.output<cl_float2>(problem.length * problem.batch);
    contest.work = problem.work;
    contest.verify_result = [&] { problem.verify(contest, out); };

    ladders::Fft tuned(target);
    contest.ours("tuned", [&] { tuned.enqueue(target.queue, problem.in, out, problem.length, problem.batch); });

    // VkFFT just misses our bound at some lengths. To rule it out for that would flatter us.
    contest.verify_result = [&] { problem.verify(contest, out, 4); };
    enter_vkfft(contest, problem, out);
    enter_clfft(contest, problem, out);
}

const Registration registration({"fft", "LENGTHxBATCH", "1024x2^17 2^20x2^7", "1024x2^13 2^20x2^3",
                                 "8x500009 64x1 256x16384 1000x4099 1009x4099 4096x1 16384x255 100003x17 2^22x1", fft});

}  // namespace
}  // namespace clkit::peers
