#include <clkit/errors.hpp>
#include <clkit/text.hpp>

#include <fmt/format.h>

#include <algorithm>

#include "bench/catalogue.hpp"
#include "bench/report.hpp"
#include "compare/comparison.hpp"

namespace clkit {
namespace {

// Clocks and the placing of memory differ from one process to the next, which repeats within one cannot show.
constexpr double least_noise = 0.05;

Json entry_named(const Json& device, const char* list, const std::string& name) {
    for (const Json& entry : device.value(list, Json::array())) {
        if (entry.at("workload") == name) return entry;
    }
    return {};
}

// What one report says of one workload.
struct Side {
    Side(const Json& device, const std::string& name) : result(entry_named(device, "results", name)) {
        if (result.is_null()) {
            const Json missing = entry_named(device, "not_measured", name);
            text = missing.is_null() ? "absent" : missing.at("status");
            return;
        }
        rate = result.at("rate");
        times = result.value("times", std::vector<double>());
        const double seconds = result.at("seconds");
        if (rate <= 0 || seconds <= 0 || std::ranges::any_of(times, [](double time) { return time <= 0; })) {
            throw UsageError("a report is damaged: the rate or a time of {} is not above zero", printable(name));
        }
        // A unit is "G", a noun and "/s".
        const std::string unit = result.at("unit");
        const std::string noun = unit.size() > 3 ? unit.substr(1, unit.size() - 3) : unit;
        text = bench::speed_text({.name = name, .work = {rate * 1e9 * seconds, noun}, .times = {seconds}});
    }

    Json result;
    double rate = 0;
    std::vector<double> times;
    std::string text;
};

Json judge(const Side& before, const Side& after) {
    if (after.text == "failed" && before.text != "failed") return {{"change", "broke"}};
    if (before.result.is_null() && after.result.is_null()) return {{"change", "not measured"}};
    if (before.result.is_null()) return {{"change", before.text == "failed" ? "fixed" : "added"}};
    if (after.result.is_null()) return {{"change", "removed"}};
    if (before.result.at("unit") != after.result.at("unit")) return {{"change", "other unit"}};

    const double ratio = after.rate / before.rate;
    if (std::min(before.times.size(), after.times.size()) < 3) return {{"change", "too few repeats"}, {"ratio", ratio}};
    const double noise = std::max(least_noise, bench::spread(before.times) + bench::spread(after.times));
    const char* change = ratio > 1 + noise ? "faster" : 1 / ratio > 1 + noise ? "slower" : "within noise";
    return {{"change", change}, {"ratio", ratio}, {"noise", noise}};
}

std::vector<std::string> names_in(const Json& before, const Json& after) {
    std::vector<std::string> names;
    for (const char* list : {"results", "not_measured"}) {
        for (const Json* device : {&before, &after}) {
            for (const Json& entry : device->value(list, Json::array())) {
                const std::string name = entry.at("workload");
                if (std::ranges::count(names, name) == 0) names.push_back(name);
            }
        }
    }
    return names;
}

}  // namespace

Comparison compare_benches(const Json& before, const Json& after) {
    constexpr std::size_t most_entries = 500;
    for (const Json* device : {&before, &after}) {
        if (device->at("results").size() + device->value("not_measured", Json::array()).size() > most_entries) {
            throw UsageError("a report has more than {} entries for one device", most_entries);
        }
    }

    Comparison comparison{.json = {{"results", Json::array()}}};
    std::vector<std::vector<std::string>> rows{{"", "A", "B", "B/A", ""}};
    for (const std::string& name : names_in(before, after)) {
        const Side a(before, name), b(after, name);
        Json verdict = judge(a, b);
        std::string remark = verdict["change"];
        if (remark == "not measured" && b.text != "failed") continue;
        comparison.regressed = comparison.regressed || remark == "slower" || remark == "broke";

        if (remark == "within noise") remark += fmt::format(" of {:.0f}%", 100 * verdict["noise"].get<double>());
        const bool has_ratio = verdict.contains("ratio");
        if (has_ratio && !bench::is_ceiling(name) && a.result.at("size") != b.result.at("size"))
            remark += ", at another size";
        rows.push_back({printable(name), printable(a.text), printable(b.text),
                        has_ratio ? fmt::format("{:.2f}x", verdict["ratio"].get<double>()) : "", remark});
        verdict.update({{"workload", name}, {"before", a.result}, {"after", b.result}});
        comparison.json["results"].push_back(verdict);
    }
    comparison.text = table(rows);
    return comparison;
}

}  // namespace clkit
