#include "doctor/report.hpp"

#include <clkit/json.hpp>
#include <clkit/text.hpp>

#include <algorithm>

#include "doctor/drivers.hpp"
#include "support/terminal.hpp"

namespace clkit::doctor {
namespace {

constexpr std::string_view proof_remark =
    "Proved: with this change in a temporary set-up, OpenCL built and ran a kernel.";

std::string name_of(Severity severity) {
    return severity == Severity::error ? "error" : severity == Severity::warning ? "warning" : "note";
}

std::string state_of(const Outcome& kernel) {
    return kernel.passed() ? "works" : kernel.is_bad() ? "fails" : "not tried";
}

std::string driver_state(const Registration& driver) {
    if (!driver.alone.listing.passed()) return driver.alone.loaded() ? "fails" : "does not load";
    Strings names;
    for (const auto& platform : driver.alone.platforms) names.push_back(platform.name);
    return names.empty() ? "no platform" : join(names);
}

// The chain from a program to its devices, one link on each line.
std::string chain(const Facts& facts) {
    std::vector<std::vector<std::string>> rows;
    const Trial& together = facts.together;
    Strings details{fmt::format("{}-bit", facts.machine.bits)};
    if (!together.title.empty()) details.push_back(together.title);
    if (together.api != 0) details.push_back("OpenCL " + format_version(together.api));
    rows.push_back({"Loader", fmt::format("{} ({})", facts.loader.file.path,
                                          together.loaded() ? join(details) : "does not load")});
    for (const auto& [name, value] : facts.machine.variables) {
        if (steers_loader(name) || steers_drivers(name))
            rows.push_back({"Variable", fmt::format("{}={}", name, value)});
    }
    for (const auto& driver : facts.registrations) {
        if (driver.is_read())
            rows.push_back({"Driver", driver.subject() + ": " +
                                          (facts.is_active(driver) ? driver_state(driver) : "does not load")});
    }
    for (const auto& info : together.device_infos()) {
        const Outcome& kernel = together.devices()[info.index]->kernel;
        rows.push_back({fmt::format("Device {}", info.index), info.title() + ": " + state_of(kernel)});
    }
    return printable(table(rows));
}

std::string finding_text(const Finding& finding) {
    const Colour colour = finding.severity == Severity::error     ? Colour::red
                          : finding.severity == Severity::warning ? Colour::yellow
                                                                  : Colour::bold;
    std::string body = fmt::format("{}\n{}\nFix: {}\n", finding.subject, finding.evidence, finding.fix().advice);
    for (const auto& command : finding.fix().commands) body += "    " + command + "\n";
    if (finding.proved) body += fmt::format("{}\n", proof_remark);
    return fmt::format("\n{}: {} [{}]\n{}", paint(colour, name_of(finding.severity)), finding.id.kind->summary,
                       finding.id.kind->id, indent(printable(body)));
}

std::string conclusion(const Facts& facts, const Findings& findings) {
    const auto count =
        std::ranges::count_if(findings, [](const Finding& finding) { return finding.severity != Severity::note; });
    if (count == 0) return paint(Colour::green, "OpenCL works.") + " `clkit check` tests what each device advertises.";
    const std::string things = count == 1 ? "one thing needs" : fmt::format("{} things need", count);
    return fmt::format("{} {} fixing. docs/troubleshooting.md has more under each [id].",
                       facts.works() ? paint(Colour::yellow, "OpenCL has a working device,") + " but"
                                     : paint(Colour::red, "OpenCL does not work:"),
                       things);
}

}  // namespace

std::string report_text(const Facts& facts, const Findings& findings) {
    std::string text = chain(facts);
    for (const auto& finding : findings) text += finding_text(finding);
    return text + "\n" + conclusion(facts, findings) + "\n";
}

std::string pasteable(const Facts& facts, const Finding& finding) {
    std::string advice = printable(finding.fix().advice);
    if (finding.proved) advice = fmt::format("{}\n{}", proof_remark, advice);
    Strings lines = finding.fix().commands;
    lines.insert(lines.begin(), indent(advice, facts.machine.is_windows() ? "rem " : "# "));
    return join(lines, "\n");
}

std::string report_json(const Facts& facts, const Findings& findings) {
    Json list = Json::array(), devices = Json::array();
    for (const auto& finding : findings) {
        list.push_back({{"id", finding.id.kind->id},
                        {"severity", name_of(finding.severity)},
                        {"summary", finding.id.kind->summary},
                        {"subject", finding.subject},
                        {"evidence", finding.evidence},
                        {"fix", pasteable(facts, finding)},
                        {"commands", finding.fix().commands},
                        {"proved", finding.proved}});
    }
    for (const auto& info : facts.together.device_infos()) {
        devices.push_back(
            {{"device", device_summary(info)}, {"kernel", state_of(facts.together.devices()[info.index]->kernel)}});
    }
    return document_text(
        {{"findings", list}, {"works", facts.works()}, {"loader", facts.loader.file.path}, {"devices", devices}});
}

}  // namespace clkit::doctor
