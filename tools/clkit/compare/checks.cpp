#include <clkit/text.hpp>

#include <fmt/format.h>

#include <map>

#include "check/report.hpp"
#include "compare/comparison.hpp"

namespace clkit {
namespace {

constexpr std::string_view absent = "absent";

struct Sides {
    std::string before{absent};
    std::string after{absent};
    std::string detail;
};

// A status of a later release is neither good nor bad.
bool is_bad(std::string_view name) {
    const auto status = parse_status(name);
    return status && (is_fault(*status) || status == Status::not_run);
}

std::string_view kind_of_change(const Sides& sides) {
    if (sides.before == absent) return "added";
    if (sides.after == absent) return "removed";
    const bool was_broken = is_bad(sides.before) || sides.before == "known";
    if (was_broken) return sides.after == "pass" || sides.after == "warn" ? "fixed" : "changed";
    return is_bad(sides.after) || sides.after == "known" ? "regressed" : "changed";
}

}  // namespace

Comparison compare_checks(const Json& before, const Json& after) {
    std::map<std::string, Sides> checks;
    for (const Json& check : before.at("checks")) checks[check.at("id")].before = check.at("status");
    for (const Json& check : after.at("checks")) {
        Sides& sides = checks[check.at("id")];
        sides.after = check.at("status");
        sides.detail = check.value("detail", "");
    }

    Comparison comparison{.json = {{"changes", Json::array()}}};
    std::map<std::string_view, std::vector<std::vector<std::string>>> rows;
    std::size_t unchanged = checks.size();
    for (const auto& [id, sides] : checks) {
        if (sides.before == sides.after) continue;
        --unchanged;
        const auto kind = kind_of_change(sides);
        comparison.json["changes"].push_back(
            {{"id", id}, {"change", kind}, {"before", sides.before}, {"after", sides.after}, {"detail", sides.detail}});
        rows[kind].push_back({printable(id), printable(sides.before + " -> " + sides.after)});
    }
    for (const std::string_view kind : {"regressed", "fixed", "changed", "added", "removed"}) {
        if (!rows.contains(kind)) continue;
        comparison.text += fmt::format("{} {}:\n{}", rows[kind].size(), kind, indent(table(rows[kind])));
    }
    comparison.text += rows.empty() ? fmt::format("No verdict changed, of {}.\n", unchanged)
                                    : fmt::format("{} unchanged.\n", unchanged);
    comparison.json["unchanged"] = unchanged;
    comparison.regressed = rows.contains("regressed");
    return comparison;
}

}  // namespace clkit
