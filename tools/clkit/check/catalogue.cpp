#include "check/catalogue.hpp"

#include <clkit/text.hpp>

#include <algorithm>

#include "check/patterns.hpp"
#include "support/workers.hpp"

namespace clkit {
namespace {

// A word that is not the start of an id, such as "double", is looked for anywhere.
std::string resolve(const std::string& pattern, const std::vector<CheckEntry>& checks) {
    for (const auto& candidate : {pattern, "*" + pattern + "*"}) {
        if (std::ranges::any_of(checks, [&](const auto& check) { return id_fits(check.id, candidate); })) {
            return candidate;
        }
    }
    std::vector<std::string> names;
    for (const auto& check : checks) names.insert(names.end(), {std::string(area_of(check.id)), check.id});
    throw UsageError("--filter '{}' matches no check.{} See `clkit check --list`", printable(pattern),
                     suggestion(pattern, names));
}

}  // namespace

CheckCatalogue load_checks(std::span<const DeviceInfo> devices) {
    CheckCatalogue catalogue;
    const auto on_message = [&](const Json& message, double& /*deadline*/) {
        for (const Json& row : message.at("checks")) {
            catalogue.checks.push_back({row.at(0), row.at(1), row.at(2), row.at(3), row.at(4)});
        }
        message.at("untested").get_to(catalogue.untested);
    };
    const auto result = run_job({.worker = "check", .request = {{"list", devices}}, .on_message = on_message});
    if (result.finished) return catalogue;
    if (lacks_library(result.ending)) {
        throw NoDevice("the checks need an OpenCL loader: {}\nRun `clkit doctor` for the fix",
                       result.ending.last_words());
    }
    throw Failure("while listing the checks, {}", result.failure());
}

std::vector<CheckEntry> select_checks(const std::vector<CheckEntry>& checks, std::span<const std::string> filters) {
    std::vector<std::string> wanted, unwanted;
    for (const auto& filter : filters) {
        if (split(filter, ", ").empty()) throw UsageError("--filter is empty: give an area, an id or a pattern");
        for (const auto& pattern : split(lower(filter), ", ")) {
            const bool negated = pattern.starts_with('!');
            (negated ? unwanted : wanted).push_back(resolve(pattern.substr(negated ? 1 : 0), checks));
        }
    }
    auto selected = checks;
    std::erase_if(selected, [&](const CheckEntry& check) {
        const auto fits = [&](const std::string& pattern) { return id_fits(check.id, pattern); };
        return std::ranges::any_of(unwanted, fits) || !(wanted.empty() || std::ranges::any_of(wanted, fits));
    });
    if (selected.empty()) throw UsageError("--filter leaves no check to run");
    return selected;
}

}  // namespace clkit
