#include "support/workers.hpp"

#include <clkit/text.hpp>

#include "support/paths.hpp"

namespace clkit {

JobResult run_job(const Job& job) {
    JobResult result;
    const auto on_line = [&](std::string_view line, double& deadline) {
        const Json message = Json::parse(line, nullptr, /*allow_exceptions=*/false);
        if (!message.is_object()) return;
        if (message.contains("finished")) {
            result.finished = true;
        } else if (message.contains("error") && message.contains("exit")) {
            result.error.emplace(message["exit"].get<Exit>(), message["error"].get<std::string>());
        } else if (job.on_message) {
            job.on_message(message, deadline);
        }
    };
    result.ending = run_process({.command = {program_path("clkit-" + job.worker + "-worker").string()},
                                 .environment = job.environment,
                                 .input = compact_text(job.request),
                                 .deadline = job.deadline,
                                 .on_line = on_line});
    return result;
}

std::string JobResult::failure() const {
    if (error) return error->what();
    const std::string words = ending.last_words();
    return "the worker " + ending.describe() + (words.empty() ? "" : ". Its last words:\n" + indent(words));
}

bool lacks_library(const Ending& ending) {
    constexpr int of_posix = 127, dll_not_found = static_cast<int>(0xC0000135);
    return ending.kind == Ending::Kind::exited && (ending.code == of_posix || ending.code == dll_not_found);
}

}  // namespace clkit
