#pragma once

#include <clkit/json.hpp>

#include <string>
#include <vector>

#include "support/process.hpp"
#include "trace/record.hpp"

namespace clkit::trace {

struct Run {
    std::vector<std::string> command;
    Ending ending;
    bool left_children = false;  // that still run
};

// The record, and what follows from it, as the document of --json.
Json summarize(const Record& record, const Run& run);

// That document for a reader.
std::string report_text(const Json& summary);

}  // namespace clkit::trace
