#pragma once

#include <clkit/errors.hpp>
#include <clkit/json.hpp>

#include <functional>
#include <optional>
#include <string>

#include "support/process.hpp"

namespace clkit {

// A request to clkit-NAME-worker, whose side is <clkit/worker.hpp>.
struct Job {
    std::string worker;
    Json request = Json::object();
    double deadline = 20;  // seconds of silence
    std::map<std::string, std::optional<std::string>> environment;

    // Called with each message that the worker reports. It may change the deadline.
    std::function<void(const Json& message, double& deadline)> on_message;
};

struct JobResult {
    bool finished = false;       // the worker said so itself; its exit code proves nothing
    std::optional<Error> error;  // what the worker threw
    Ending ending;

    // Why it did not finish: its error, or how it ended and the driver's last words.
    [[nodiscard]] std::string failure() const;
};

JobResult run_job(const Job& job);

// Whether the system refused to start a program because a library, such as the OpenCL loader, is missing or corrupt.
bool lacks_library(const Ending& ending);

}  // namespace clkit
