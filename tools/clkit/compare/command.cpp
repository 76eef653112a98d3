#include "command.hpp"

#include <clkit/files.hpp>
#include <clkit/selection.hpp>
#include <clkit/text.hpp>

#include <algorithm>

#include "compare/comparison.hpp"

namespace clkit {
namespace {

constexpr ReportKind kinds[] = {
    {"check", "checks", compare_checks},
    {"bench", "results", compare_benches},
};

struct SavedReport {
    const ReportKind* kind = nullptr;
    std::vector<Json> devices;
};

Json parse_report(const std::string& path) {
    constexpr int most_depth = 32;
    const std::string text = read_text_file(path, 64 << 20);
    try {
        return Json::parse(text, [&](int depth, Json::parse_event_t /*event*/, Json& /*value*/) {
            if (depth > most_depth) throw UsageError("{} is not a report: it is nested too deeply", printable(path));
            return true;
        });
    } catch (const Json::exception&) {
        throw UsageError("{} is not a report: it is {}. Save one with `clkit check --json > FILE`", printable(path),
                         trim(text).empty() ? "empty" : "not JSON, or is cut short");
    }
}

// Keeps the devices that --device names.
void choose_devices(std::vector<Json>& entries, const std::string& spec) {
    std::vector<DeviceInfo> devices;
    for (const Json& entry : entries) {
        const Json& saved = entry.at("device");
        devices.push_back({.index = saved.at("index"),
                           .name = saved.at("name"),
                           .type = saved.at("type"),
                           .platform = saved.at("platform")});
    }
    const auto chosen = matching_devices(devices, spec);
    std::erase_if(entries, [&](const Json& entry) {
        return std::ranges::find(chosen, entry["device"]["index"].get<unsigned>(), &DeviceInfo::index) == chosen.end();
    });
}

SavedReport load_report(const std::string& path, const std::optional<std::string>& spec) {
    const Json document = parse_report(path);
    const auto refusal = [&](const std::string& why) {
        return UsageError("{} is not a report of `clkit check --json` or `clkit bench --json`: {}", printable(path),
                          why);
    };
    if (!document.is_object() || !document.contains("schema")) throw refusal("it has no \"schema\"");
    if (document["schema"] != 1) throw refusal("its schema is not 1, so it may be from a later release");
    if (document.contains("reason") && !document.contains("devices")) {
        throw refusal("that run ended in an error: " + printable(compact_text(document["reason"])));
    }
    const Json devices = document.value("devices", Json());
    if (!devices.is_array() || devices.empty()) throw refusal("it has no \"devices\"");
    const auto* kind = std::ranges::find_if(kinds, [&](const ReportKind& candidate) {
        return std::ranges::all_of(devices, [&](const Json& entry) {
            return entry.contains("device") && entry.contains(candidate.key) && entry[candidate.key].is_array();
        });
    });
    if (kind == std::end(kinds)) throw refusal("its devices have no results");
    SavedReport report{kind, devices};
    if (spec) choose_devices(report.devices, *spec);
    return report;
}

std::string title_of(const Json& entry) {
    const Json& device = entry.at("device");
    return printable(fmt::format("{} ({}, driver {})", device.value("name", "?"), device.value("platform", "?"),
                                 device.value("driver", "?")));
}

// Takes pairs out of the two lists: the same device first, then the same platform, then whatever is left, in order.
std::vector<std::pair<Json, Json>> pair_devices(std::vector<Json>& before, std::vector<Json>& after) {
    std::vector<std::pair<Json, Json>> pairs;
    const auto pair_by = [&](std::initializer_list<const char*> keys) {
        for (auto old = before.begin(); old != before.end();) {
            const auto match = std::ranges::find_if(after, [&](const Json& entry) {
                return std::ranges::all_of(keys, [&](const char* key) {
                    return entry["device"].value(key, "") == (*old)["device"].value(key, "");
                });
            });
            if (match == after.end()) {
                ++old;
                continue;
            }
            pairs.emplace_back(std::move(*old), std::move(*match));
            after.erase(match);
            old = before.erase(old);
        }
    };
    pair_by({"name", "platform"});
    pair_by({"platform"});
    pair_by({});
    return pairs;
}

Exit compare(const std::string& first, const std::string& second, const Arguments& arguments) {
    auto before = load_report(first, arguments.value("device")), after = load_report(second, arguments.value("device"));
    if (before.kind != after.kind) {
        throw UsageError("{} is a {} report and {} is a {} report: give two of one kind", printable(first),
                         before.kind->name, printable(second), after.kind->name);
    }
    Json document{{"kind", "compare"}, {"of", before.kind->name}, {"devices", Json::array()}};
    std::string text;
    bool regressed = false;
    for (const auto& [old_entry, new_entry] : pair_devices(before.devices, after.devices)) {
        Comparison comparison = before.kind->compare(old_entry, new_entry);
        comparison.json.update({{"before", old_entry["device"]}, {"after", new_entry["device"]}});
        document["devices"].push_back(comparison.json);
        text += fmt::format("A: {}\nB: {}\n{}", title_of(old_entry), title_of(new_entry), indent(comparison.text));
        regressed = regressed || comparison.regressed;
    }
    const auto list_unpaired = [&](const char* key, const std::string& path, const std::vector<Json>& entries) {
        document[key] = Json::array();
        for (const Json& entry : entries) {
            document[key].push_back(entry["device"]);
            text += fmt::format("Only in {}: {}\n", printable(path), title_of(entry));
        }
    };
    list_unpaired("only_before", first, before.devices);
    list_unpaired("only_after", second, after.devices);
    document["regressed"] = regressed;
    fmt::print("{}", arguments.has("json") ? document_text(document) : text);
    return regressed && arguments.has("strict") ? Exit::failed : Exit::passed;
}

Exit compare_reports(const Arguments& arguments) {
    const auto& paths = arguments.operands();
    if (paths.size() != 2) throw UsageError("give two reports: clkit compare A.json B.json");
    try {
        return compare(paths[0], paths[1], arguments);
    } catch (const Json::exception& error) {
        throw UsageError("{} or {} is a damaged report: {}", printable(paths[0]), printable(paths[1]),
                         printable(error.what()));
    }
}

}  // namespace

Command compare_command() {
    return {.name = "compare",
            .operands = "A.json B.json",
            .summary = "Show what changed between two saved reports of check or of bench",
            .flags = {{"strict", "exit with 1 if something got worse"}},
            .run = compare_reports};
}

}  // namespace clkit
