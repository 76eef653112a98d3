#include "check/report.hpp"

#include <clkit/options.hpp>
#include <clkit/text.hpp>

#include <fmt/format.h>

#include <algorithm>

#include "check/patterns.hpp"

namespace clkit {
namespace {

constexpr std::array<std::string_view, all_statuses.size()> names{"pass", "fail",  "crash",   "hang",
                                                                  "warn", "known", "not_run", "unsupported"};

auto without_blanks(std::vector<std::pair<std::string_view, std::string>> pairs) {
    std::erase_if(pairs, [](const auto& pair) { return pair.second.empty(); });
    return pairs;
}

}  // namespace

std::string_view status_name(Status status) { return names.at(static_cast<std::size_t>(status)); }

std::optional<Status> parse_status(std::string_view name) {
    const auto found = std::ranges::find(all_statuses, name, status_name);
    return found == all_statuses.end() ? std::nullopt : std::optional(*found);
}

std::vector<std::pair<std::string_view, std::string>> CheckResult::parts() const {
    return without_blanks({{"advertised", advertised},
                           {"ran", ran},
                           {"expected", expected},
                           {"came back", got},
                           {"known", note},
                           {"reproducer", repro}});
}

std::string CheckResult::detail() const {
    if (!is_notable(status)) return status == Status::pass ? ran : got;
    std::vector<std::string> lines;
    for (const auto& [label, text] : parts()) lines.push_back(fmt::format("{}: {}", label, text));
    return join(lines, "\n");
}

std::size_t count_of(std::span<const CheckResult> results, Status status) {
    return std::ranges::count(results, status, &CheckResult::status);
}

std::string tally(std::span<const CheckResult> results) {
    std::vector<std::string> counts;
    for (const Status status : all_statuses) {
        const auto count = count_of(results, status);
        if (count > 0) counts.push_back(fmt::format("{} {}", count, status_name(status)));
    }
    return join(counts);
}

std::vector<std::span<const CheckResult>> DeviceReport::areas() const {
    std::vector<std::span<const CheckResult>> found;
    for (auto first = checks.begin(); first != checks.end(); first += static_cast<long>(found.back().size())) {
        const auto is_elsewhere = [&](const auto& result) { return area_of(result.id) != area_of(first->id); };
        found.emplace_back(first, std::find_if(first, checks.end(), is_elsewhere));
    }
    return found;
}

bool CheckReport::counts_as_failure(Status status) const {
    return is_fault(status) || status == Status::not_run || (strict && status == Status::known);
}

std::size_t CheckReport::failures(std::span<const CheckResult> results) const {
    return std::ranges::count_if(results, [&](const auto& result) { return counts_as_failure(result.status); });
}

bool CheckReport::passed() const {
    return std::ranges::all_of(devices, [&](const auto& device) { return failures(device.checks) == 0; });
}

std::vector<std::pair<std::string_view, std::string>> circumstances(const CheckReport& report,
                                                                    const DeviceReport& device) {
    return without_blanks({{"Driver", device.device.driver},
                           {"System", report.system},
                           {"Environment", join(report.environment, " ")},
                           {"Run", fmt::format("clkit {}, {}", version(), format_seconds(device.seconds))},
                           {"Filter", join(report.filters)},
                           {"Results", tally(device.checks)},
                           {"Advertised, not tested", join(device.untested)}});
}

}  // namespace clkit
