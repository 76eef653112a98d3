#include "compile/report.hpp"

#include <clkit/json.hpp>
#include <clkit/text.hpp>

#include <algorithm>

#include "support/junit.hpp"
#include "support/terminal.hpp"

namespace clkit::compile {
namespace {

using Status = Build::Status;
using Rows = std::vector<std::vector<std::string>>;

std::string_view name_of(Status status) {
    constexpr std::string_view names[] = {"passed", "failed", "crash", "timeout", "unsupported"};
    return names[static_cast<int>(status)];
}

std::size_t count_of(const Report& report, Status status) {
    std::size_t count = 0;
    for (const auto& device : report.devices) count += std::ranges::count(device.builds, status, &Build::status);
    return count;
}

std::size_t failures_in(const Report& report) {
    return count_of(report, Status::failed) + count_of(report, Status::crash) + count_of(report, Status::timeout);
}

std::string counted(std::size_t count, std::string_view noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string cell_of(const Build& build) {
    const auto count = [&](const char* severity) {
        return std::ranges::count(build.diagnostics, severity, &Diagnostic::severity);
    };
    switch (build.status) {
        case Status::passed: break;
        case Status::failed:
            return "FAILED: " + (build.lacks.empty() ? counted(count("error"), "error") : "no " + join(build.lacks));
        case Status::crash: return "CRASHED";
        case Status::timeout: return "HUNG";
        case Status::unsupported: return "not built";
    }
    if (count("warning") > 0) return "ok, " + counted(count("warning"), "warning");
    return build.kernels.empty() ? "ok, no kernel" : "ok";
}

// The line of source, and a mark under the column.
std::string excerpt(const Diagnostic& diagnostic, const SourceFile& file) {
    constexpr std::size_t longest_line = 200;
    const std::string line = diagnostic.severity == "note" ? "" : source_line(diagnostic, file);
    if (line.empty() || line.size() > longest_line) return "";
    std::string margin;
    for (const char byte : line.substr(0, std::max(diagnostic.column, 1U) - 1)) {
        const bool continues_a_letter = (byte & 0xC0) == 0x80;
        if (!continues_a_letter) margin += byte == '\t' ? '\t' : ' ';
    }
    return fmt::format("    {}\n    {}^\n", printable(line), margin);
}

// What several devices say alike is shown once.
std::string messages_about(const Report& report, std::size_t file) {
    struct Message {
        Diagnostic diagnostic;
        std::vector<std::string> devices;
    };
    std::vector<Message> messages;
    for (const auto& [device, builds] : report.devices) {
        for (const auto& diagnostic : builds[file].diagnostics) {
            auto known = std::ranges::find(messages, diagnostic, &Message::diagnostic);
            if (known == messages.end()) known = messages.insert(known, {diagnostic});
            known->devices.push_back(std::to_string(device.index));
        }
    }
    std::string text;
    for (const auto& [diagnostic, devices] : messages) {
        std::string message = printable(diagnostic.text()) + "\n";
        if (report.devices.size() > 1) {
            message.insert(message.find('\n'),
                           fmt::format(" [device{} {}]", devices.size() == 1 ? "" : "s", join(devices)));
        }
        text += message + excerpt(diagnostic, report.files[file]);
    }
    return text;
}

std::string kernel_table(const Report& report) {
    Rows rows{{"file", "kernel", "device", "largest group", "preferred multiple", "local memory", "private memory"}};
    for (std::size_t file = 0; file < report.files.size(); ++file) {
        const auto first = static_cast<std::ptrdiff_t>(rows.size());
        for (const auto& [device, builds] : report.devices) {
            for (const auto& kernel : builds[file].kernels) {
                rows.push_back({printable(report.files[file].path), printable(kernel.name),
                                std::to_string(device.index), std::to_string(kernel.largest_group),
                                std::to_string(kernel.preferred_multiple),
                                format_bytes(static_cast<double>(kernel.local_memory)),
                                format_bytes(static_cast<double>(kernel.private_memory))});
            }
        }
        std::ranges::stable_sort(rows.begin() + first, rows.end(), {}, [](const auto& row) { return row[1]; });
    }
    return rows.size() == 1 ? "" : table(rows) + "\n";
}

std::string status_table(const Report& report) {
    Rows rows{{"file"}};
    for (const auto& file : report.files) rows.push_back({printable(file.path)});
    for (const auto& [device, builds] : report.devices) {
        rows[0].push_back(fmt::format("device {}", device.index));
        for (std::size_t file = 0; file < builds.size(); ++file) rows[file + 1].push_back(cell_of(builds[file]));
    }
    return table(rows);
}

Json build_json(const Build& build, const SourceFile& file) {
    Json diagnostics = Json::array(), kernels = Json::array();
    for (const auto& [name, line, column, severity, message] : build.diagnostics) {
        diagnostics.push_back(
            {{"file", name}, {"line", line}, {"column", column}, {"severity", severity}, {"message", message}});
    }
    for (const auto& kernel : build.kernels) {
        kernels.push_back({{"name", kernel.name},
                           {"largest_group", kernel.largest_group},
                           {"preferred_multiple", kernel.preferred_multiple},
                           {"local_memory", kernel.local_memory},
                           {"private_memory", kernel.private_memory}});
    }
    return {{"file", file.path},
            {"status", name_of(build.status)},
            {"diagnostics", diagnostics},
            {"kernels", kernels},
            {"lacks", build.lacks},
            {"seconds", build.seconds},
            {"log", build.log}};
}

}  // namespace

Exit Report::exit() const {
    if (failures_in(*this) > 0) return Exit::failed;
    return count_of(*this, Status::passed) > 0 ? Exit::passed : Exit::unsupported;
}

std::string Report::text() const {
    std::string text, messages;
    for (const auto& each : devices) text += fmt::format("device {}: {}\n", each.device.index, each.device.title());
    for (std::size_t file = 0; file < files.size(); ++file) messages += messages_about(*this, file);
    text = printable(text) + "\n" + (messages.empty() ? "" : messages + "\n") + kernel_table(*this) +
           status_table(*this) + "\n";
    if (exit() == Exit::passed) return text + paint(Colour::green, "Passed!") + "\n";
    if (exit() == Exit::unsupported) return text + "Nothing was built: no device has a compiler.\n";
    const std::string total = counted(files.size() * devices.size(), "build");
    return text + paint(Colour::red, fmt::format("Failed: {} of {}.", failures_in(*this), total)) + "\n";
}

std::string Report::json() const {
    Json list = Json::array();
    for (const auto& [device, builds] : devices) {
        Json& entry = list.emplace_back(Json{{"device", device_summary(device)}});
        for (std::size_t i = 0; i < files.size(); ++i) entry["files"].push_back(build_json(builds[i], files[i]));
    }
    const Status status = exit() == Exit::passed   ? Status::passed
                          : exit() == Exit::failed ? Status::failed
                                                   : Status::unsupported;
    return document_text({{"status", name_of(status)}, {"flags", flags}, {"devices", list}});
}

std::string Report::junit() const {
    using enum JunitCase::Outcome;
    constexpr JunitCase::Outcome outcomes[] = {passed, failure, error, error, skipped};
    std::vector<JunitSuite> suites;
    for (const auto& [device, builds] : devices) {
        auto& suite = suites.emplace_back(fmt::format("{}: {}", device.index, device.title()));
        for (std::size_t i = 0; i < files.size(); ++i) {
            // The first line is the case's message, so errors go before warnings.
            auto diagnostics = builds[i].diagnostics;
            std::ranges::stable_partition(diagnostics, [](const auto& each) { return each.severity == "error"; });
            std::string detail;
            for (const auto& diagnostic : diagnostics) detail += diagnostic.text() + "\n";
            suite.cases.push_back(
                {files[i].path, outcomes[static_cast<int>(builds[i].status)], detail, builds[i].seconds});
        }
    }
    return junit_text("clkit compile", suites);
}

}  // namespace clkit::compile
