#pragma once

#include <clkit/json.hpp>

#include <string>
#include <string_view>

namespace clkit {

// What changed between a device of one report and a device of another.
struct Comparison {
    Json json = Json::object();  // the command adds "before" and "after", the two devices
    std::string text;            // the command adds a heading, and indents it
    bool regressed = false;      // under --strict, makes the exit code 1
};

// One kind of saved report. `compare` is given two elements of "devices", and may throw nlohmann's exceptions if they
// are malformed.
struct ReportKind {
    std::string_view name;  // of the command that writes it
    const char* key;        // the array that each element of "devices" has
    Comparison (*compare)(const Json& before, const Json& after);
};

Comparison compare_checks(const Json& before, const Json& after);
Comparison compare_benches(const Json& before, const Json& after);

}  // namespace clkit
