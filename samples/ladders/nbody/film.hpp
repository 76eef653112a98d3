#pragma once

#include <clkit/sample.hpp>

#include "nbody_problem.hpp"

// Lets the galaxy turn, with the tuned rung, and has --output write the frames.
void film(clkit::Sample& sample, const clkit::ladders::NbodyProblem& problem, std::size_t frames);
