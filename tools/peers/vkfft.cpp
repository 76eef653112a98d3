#include "vkfft.hpp"

#define VKFFT_BACKEND 3  // OpenCL
#include <vkFFT.h>

namespace clkit::peers {
namespace {

void check(VkFFTResult result) {
    if (result != VKFFT_SUCCESS) throw Failure("VkFFT returned {}", static_cast<int>(result));
}

}  // namespace

void enter_vkfft(Contest& contest, const ladders::FftProblem& problem, const cl::Buffer& out) {
    Target& target = contest.target;
    cl_device_id device = target.device();
    cl_context context = target.context();
    cl_mem input = problem.in(), output = out();
    std::uint64_t size = out.getInfo<CL_MEM_SIZE>();

    VkFFTConfiguration configuration{};
    configuration.FFTdim = 1;
    configuration.size[0] = problem.length;
    configuration.numberBatches = problem.batch;
    configuration.makeForwardPlanOnly = 1;
    configuration.device = &device;
    configuration.context = &context;
    configuration.isInputFormatted = 1;  // out of place
    configuration.inputBuffer = &input;
    configuration.buffer = &output;
    configuration.inputBufferSize = configuration.bufferSize = &size;

    VkFFTLaunchParams parameters{};
    parameters.commandQueue = &target.queue();
    VkFFTApplication application{};
    bool is_planned = false;
    const int version = VkFFTGetVersion();
    // The plan is made in the warm-up, as ours is.
    contest.peer(fmt::format("VkFFT {}.{}.{}", version / 10000, version / 100 % 100, version % 100), [&] {
        if (!is_planned) check(initializeVkFFT(&application, configuration));
        is_planned = true;
        check(VkFFTAppend(&application, -1, &parameters));
    });
    if (is_planned) deleteVkFFT(&application);
}

}  // namespace clkit::peers
