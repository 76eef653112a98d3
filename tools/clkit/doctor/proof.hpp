#pragma once

#include "doctor/findings.hpp"
#include "doctor/gather/lab.hpp"

namespace clkit::doctor {

// Tries the remedies of each warning and error in a temporary set-up, and keeps the first that works.
void prove(const Facts& facts, Findings& findings, Lab& lab);

}  // namespace clkit::doctor
