#include "command.hpp"

#include <clkit/files.hpp>
#include <clkit/numbers.hpp>
#include <clkit/selection.hpp>

#include "doctor/gather/survey.hpp"
#include "doctor/gather/trials.hpp"
#include "doctor/proof.hpp"
#include "doctor/record.hpp"
#include "doctor/report.hpp"
#include "support/terminal.hpp"

namespace clkit {
namespace {

using namespace doctor;

Exit show(const Arguments& arguments, const Facts& facts, const Findings& findings) {
    fmt::print("{}", arguments.has("json") ? report_json(facts, findings) : report_text(facts, findings));
    return exit_code(facts, findings);
}

Exit diagnose(const Arguments& arguments) {
    if (const auto record = arguments.value("replay")) {
        const Facts facts = read_record(*record);
        return show(arguments, facts, judge(facts));
    }
    const double patience = parse_seconds("--timeout", arguments.value("timeout").value_or("10"));
    const auto record = arguments.value("record");
    if (record) require_writable(*record);

    Facts facts{.machine = survey_machine(), .chosen = device_spec(arguments.value("device"))};
    facts.loader = survey_loader(facts.machine, arguments.value("loader").value_or(""));
    survey_registrations(facts);
    Lab lab(facts.machine, patience);
    show_status("Trying each driver...");
    run_trials(facts, lab);
    if (record) write_file(*record, record_of(facts));

    Findings findings = judge(facts);
    show_status("Trying fixes...");
    prove(facts, findings, lab);
    clear_status();
    return show(arguments, facts, findings);
}

}  // namespace

Command doctor_command() {
    return {.name = "doctor",
            .summary = "Say why OpenCL does not work here, and give the fix",
            .flags = {{"timeout", "how long one call of a driver may take (default: 10 s)", "SECONDS"},
                      {"loader", "examine this loader, not the one that the system finds", "FILE"},
                      {"record", "save the facts that were gathered, for a bug report", "FILE"},
                      {"replay", "judge saved facts, not this machine", "FILE"}},
            .run = diagnose};
}

}  // namespace clkit
