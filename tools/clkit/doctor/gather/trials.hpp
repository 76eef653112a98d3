#pragma once

#include "doctor/facts.hpp"
#include "doctor/gather/lab.hpp"

namespace clkit::doctor {

// Tries each driver alone and all together, and then whatever tells the possible causes of a failure apart.
void run_trials(Facts& facts, Lab& lab);

}  // namespace clkit::doctor
