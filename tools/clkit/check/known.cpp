#include "check/known.hpp"

#include <clkit/errors.hpp>
#include <clkit/text.hpp>

#include <algorithm>

#include "check/patterns.hpp"
#include "kernels.hpp"

namespace clkit {
namespace {

// Removes and returns what comes before the separator.
std::string_view take(std::string_view& text, char separator) {
    const auto end = std::min(text.find(separator), text.size());
    const auto part = text.substr(0, end);
    text.remove_prefix(std::min(end + 1, text.size()));
    return trim(part);
}

// As glob_fits, anywhere in the text, and "a{b,c}" stands for "ab" or "ac".
bool driver_fits(const std::string& driver, std::string_view pattern) {
    const auto open = pattern.find('{'), close = pattern.find('}', open);
    if (close == std::string_view::npos) return glob_fits(driver, fmt::format("*{}*", pattern));
    return std::ranges::any_of(split(pattern.substr(open + 1, close - open - 1), ", "), [&](const auto& choice) {
        return glob_fits(driver, fmt::format("*{}{}{}*", pattern.substr(0, open), choice, pattern.substr(close + 1)));
    });
}

bool covers(const KnownCase& entry, const DeviceInfo& device, std::string_view id) {
    return id_fits(id, entry.id) &&
           driver_fits(lower(fmt::format("{} {} {}", device.platform, device.driver, device.name)), entry.driver);
}

}  // namespace

std::vector<KnownCase> parse_known(std::string_view text, const std::string& origin) {
    std::vector<KnownCase> cases;
    for (int number = 1; !text.empty(); ++number) {
        auto line = take(text, '\n');
        if (line.empty() || line.starts_with('#')) continue;
        // "id  # reason" is the short form.
        const bool is_short = line.find('#') < line.find('|');
        KnownCase entry{.id = lower(take(line, is_short ? '#' : '|'))};
        if (!is_short) entry.driver = lower(take(line, '|'));
        entry.reason = trim(line).empty() ? "listed in " + origin : trim(line);
        if (entry.id.empty() ||
            entry.id.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_-.+/*?") != entry.id.npos) {
            throw UsageError("{}, line {}: '{:.60}' is not a check's id. A line is: id | driver | reason",
                             printable(origin), number, printable(entry.id));
        }
        cases.push_back(std::move(entry));
    }
    return cases;
}

std::vector<KnownCase> built_in_known() { return parse_known(kernels::known.text(), "known.txt"); }

bool is_known_to_hang(const DeviceInfo& device, std::string_view id, const std::vector<KnownCase>& cases) {
    return std::ranges::any_of(
        cases, [&](const KnownCase& entry) { return entry.reason.starts_with("hangs") && covers(entry, device, id); });
}

void mark_known(DeviceReport& device, const std::vector<KnownCase>& cases) {
    for (auto& result : device.checks) {
        if (!is_fault(result.status) || area_of(result.id) == "require") continue;
        const auto listed = std::ranges::find_if(
            cases, [&](const KnownCase& entry) { return covers(entry, device.device, result.id); });
        if (listed == cases.end()) continue;
        result.status = Status::known;
        result.note = listed->reason;
    }
}

}  // namespace clkit
