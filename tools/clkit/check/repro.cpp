#include "check/repro.hpp"

#include <clkit/errors.hpp>
#include <clkit/files.hpp>
#include <clkit/text.hpp>

#include <algorithm>
#include <filesystem>

#include "kernels.hpp"

namespace clkit {
namespace {

// One fault often fails hundreds of checks.
constexpr std::size_t most_programs = 25;

// The frame's first part, and each section that the statements use.
std::string frame_for(std::string_view statements) {
    constexpr std::string_view mark = "// section: ";
    std::string_view rest = kernels::repro_frame.text();
    std::string text;
    for (bool is_used = true;;) {
        const auto end = rest.find(mark);
        if (is_used) text += rest.substr(0, end);
        if (end == std::string_view::npos) return text;
        rest.remove_prefix(end + mark.size());
        is_used = statements.contains(std::string(trim(rest.substr(0, rest.find('\n')))) + "(");
        rest.remove_prefix(rest.find('\n') + 1);
    }
}

// Nothing that a driver says may end the comment.
std::string comment(const std::string& text) {
    std::string safe;
    for (const char letter : printable(text)) {
        if ((letter == '/' && safe.ends_with('*')) || (letter == '*' && safe.ends_with('/'))) safe += ' ';
        safe += letter;
    }
    return "/*\n" + indent(safe, "   ") + "\n*/\n";
}

std::string program_of(const DeviceInfo& device, const CheckResult& result, const std::string& file,
                       std::string statements) {
    // A kernel may crash or hang after its call has returned.
    if (result.status != Status::fail) {
        if (const auto last = statements.rfind("cl_command_queue "); last != std::string::npos) {
            statements += fmt::format("clFinish({});\n", split(statements.substr(last, 64)).at(1));
        }
        statements += "return verdict(0);\n";
    }
    return comment(fmt::format(
               "{0}: {1}\non {2}, driver {3}\n\n{4}\n\n"
               "Build and run:  cc {5} -o repro -lOpenCL && ./repro [part of a device's name]\n"
               "While the fault is there it exits with 1, or crashes or hangs as the check did. Without it, 0.\n"
               "These are the calls that `clkit check --filter {0}` made.",
               result.id, status_name(result.status), device.title(), device.driver, result.detail(), file)) +
           frame_for(statements) + "\nint main(int argc, char** argv) {\n" + indent(statements, "    ") + "}\n";
}

}  // namespace

void prepare_repro_folder(const std::string& folder) {
    std::error_code error;
    std::filesystem::create_directories(folder, error);
    if (error) throw UsageError("cannot make the folder {}: {}", printable(folder), error.message());
    require_writable((std::filesystem::path(folder) / "repro.c").string());
}

void write_repros(CheckReport& report, std::size_t position, std::span<const CheckEntry> checks, Schedule schedule,
                  const std::string& folder) {
    DeviceReport& device = report.devices.at(position);
    std::vector<CheckEntry> failing;
    for (std::size_t i = 0; i < checks.size(); ++i) {
        const Status status = device.checks[i].status;
        if (status != Status::not_run && report.counts_as_failure(status)) failing.push_back(checks[i]);
    }
    if (failing.size() > most_programs) {
        report.notes.push_back(fmt::format("--repro takes {} of the {} failing checks; choose others with --filter",
                                           most_programs, failing.size()));
        // Evenly spread, so that one area does not take them all.
        for (std::size_t i = 1; i < most_programs; ++i)
            failing[i] = CheckEntry(failing[i * failing.size() / most_programs]);
        failing.resize(most_programs);
    }

    std::map<std::string, std::pair<std::string, std::string>> code;  // what is settled, and what is tentative
    schedule.on_progress = nullptr;
    schedule.on_code = [&](const std::string& id, std::string_view piece, bool tentative) {
        code[id].second = tentative ? piece : "";
        if (!tentative) code[id].first += piece;
    };
    for (const CheckResult& again : run_checks(device.device, position, failing, schedule)) {
        if (!is_fault(again.status) || !code.contains(again.id)) {
            report.notes.push_back(fmt::format(
                "{} has no reproducer: {}", again.id,
                is_fault(again.status) ? "its calls could not be recorded" : "it did not fail again when run alone"));
            continue;
        }
        std::string file = fmt::format("device{}-{}.c", device.device.index, again.id);
        std::ranges::replace(file, '/', '-');
        const std::string path = (std::filesystem::path(folder) / file).string();
        write_file(path, program_of(device.device, again, file, code[again.id].first + code[again.id].second));
        std::ranges::find(device.checks, again.id, &CheckResult::id)->repro = path;
    }
}

}  // namespace clkit
