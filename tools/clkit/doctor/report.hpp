#pragma once

#include <string>

#include "doctor/findings.hpp"

namespace clkit::doctor {

std::string report_text(const Facts& facts, const Findings& findings);
std::string report_json(const Facts& facts, const Findings& findings);

// The fix as a whole that a shell can run: its advice is in comments.
std::string pasteable(const Facts& facts, const Finding& finding);

}  // namespace clkit::doctor
