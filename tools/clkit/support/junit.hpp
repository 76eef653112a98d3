#pragma once

#include <span>
#include <string>
#include <vector>

// Results in the XML that CI services read.
namespace clkit {

struct JunitCase {
    // A failure is a wrong answer. An error is the lack of one: a crash or a hang.
    enum class Outcome { passed, failure, error, skipped };

    std::string name;
    Outcome outcome = Outcome::passed;
    std::string detail;  // its first line is the message; for a case that passed it is the output
    double seconds = 0;
};

struct JunitSuite {
    std::string name;  // also the class name of its cases, by which most services group them
    std::vector<JunitCase> cases;
};

std::string junit_text(const std::string& name, std::span<const JunitSuite> suites);

}  // namespace clkit
