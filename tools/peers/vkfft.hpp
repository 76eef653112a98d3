#pragma once

#include "fft_problem.hpp"
#include "peers.hpp"

namespace clkit::peers {

// In a file of its own, as VkFFT's one header takes long to compile.
void enter_vkfft(Contest& contest, const ladders::FftProblem& problem, const cl::Buffer& out);

}  // namespace clkit::peers
