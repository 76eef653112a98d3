#include "command.hpp"

#include <clkit/numbers.hpp>
#include <clkit/selection.hpp>
#include <clkit/text.hpp>
#include <clkit/timing.hpp>

#include <atomic>
#include <csignal>
#include <thread>

#include "bench/catalogue.hpp"
#include "devices/discovery.hpp"
#include "support/terminal.hpp"
#include "support/workers.hpp"

namespace clkit {
namespace {

std::atomic<bool> is_interrupted = false;
struct Interrupted {};

// The first Ctrl-C ends the run with its verdict, and a second ends the program.
void end_on_signals() {
    for (const int number : {SIGINT, SIGTERM}) {
        std::signal(number, [](int received) {
            is_interrupted = true;
            std::signal(received, SIG_DFL);
        });
    }
}

struct Tally {
    double seconds = 0;
    std::uint64_t launches = 0;
    std::uint64_t wrong = 0;  // 32-bit words
};

// One device under load.
class Run {
public:
    Run(DeviceInfo device, bool as_text, bool is_alone)
        : device_(std::move(device)),
          as_text_(as_text),
          prefix_(is_alone ? "  " : fmt::format("  [{}] ", device_.index)) {}

    void execute(Json request) {
        request["device"] = device_;
        try {
            const auto result =
                run_job({.worker = "load",
                         .request = request,
                         .deadline = 120,
                         .on_message = [&](const Json& message, double& /*deadline*/) { hear(message); }});
            if (!result.finished) error_ = result.error.value_or(Error(Exit::failed, result.failure()));
        } catch (const Interrupted&) {  // NOLINT(bugprone-empty-catch): it has stopped the worker
        } catch (const std::exception& error) {
            error_.emplace(Exit::failed, error.what());
        }
        if (total_.launches > shown_.launches) show_interval();
        if (total_.wrong > 0 && !error_) error_ = WrongResult("{} words of the results were wrong", total_.wrong);
    }

    [[nodiscard]] Exit exit() const { return error_ ? error_->exit : Exit::passed; }

    [[nodiscard]] std::string closing_text() const {
        std::string text;
        if (total_.launches > 0) {
            text =
                fmt::format("{}{} results of size {} checked in {}, at {} on average\n", prefix_, total_.launches,
                            size_, format_seconds(total_.seconds), work_.format_rate(total_.seconds / total_.launches));
        }
        return error_ ? text + indent(printable(error_->what()), prefix_) + "\n" : text;
    }

    [[nodiscard]] Json json() const {
        return {{"device", device_summary(device_)},
                {"status", status_of(exit())},
                {"reason", error_ ? error_->what() : ""},
                {"size", size_},
                {"seconds", total_.seconds},
                {"launches", total_.launches},
                {"wrong", total_.wrong},
                {"rate", total_.launches > 0 ? work_.rate(total_.seconds / total_.launches) : 0},
                {"unit", work_.unit()},
                {"intervals", intervals_}};
    }

    static std::string_view status_of(Exit exit) {
        return exit == Exit::passed ? "passed" : exit == Exit::unsupported ? "unsupported" : "failed";
    }

private:
    void hear(const Json& message) {
        if (message.contains("size")) {
            size_ = message.at("size");
            work_ = {message.at("amount"), message.at("noun")};
            return;
        }
        // Until there is a result to report, Ctrl-C may as well end the program.
        if (total_.launches == 0) end_on_signals();
        const bool was_right = total_.wrong == 0;
        total_.seconds = message.at("seconds");
        total_.launches += message.at("launches").get<std::uint64_t>();
        total_.wrong += message.at("wrong").get<std::uint64_t>();
        const double interval = total_.seconds < 10.5 ? 1 : 10;
        const bool is_due = static_cast<int>(total_.seconds / interval) > static_cast<int>(shown_.seconds / interval);
        if (is_due || (was_right && total_.wrong > 0)) show_interval();
        if (is_interrupted) throw Interrupted();
    }

    void show_interval() {
        const double each = (total_.seconds - shown_.seconds) / static_cast<double>(total_.launches - shown_.launches);
        intervals_.push_back(
            {{"seconds", total_.seconds}, {"rate", work_.rate(each)}, {"wrong", total_.wrong - shown_.wrong}});
        shown_ = total_;
        if (!as_text_) return;
        fmt::print("{}{:6.1f} s {:>14} {:9} checked, {}\n", prefix_, total_.seconds, work_.format_rate(each),
                   total_.launches,
                   total_.wrong == 0 ? "none wrong" : paint(Colour::red, fmt::format("{} words WRONG", total_.wrong)));
        std::fflush(stdout);
    }

    DeviceInfo device_;
    bool as_text_;
    std::string prefix_, size_;
    Work work_;
    Tally total_, shown_;
    Json intervals_ = Json::array();
    std::optional<Error> error_;
};

// A failure counts most. A device that lacks what the workload needs does not spoil another's pass.
Exit verdict_of(const std::vector<Run>& runs) {
    const auto count = [&](Exit exit) { return static_cast<std::size_t>(std::ranges::count(runs, exit, &Run::exit)); };
    if (count(Exit::passed) + count(Exit::unsupported) < runs.size()) return Exit::failed;
    return count(Exit::passed) > 0 ? Exit::passed : Exit::unsupported;
}

Exit run_load(const Arguments& arguments) {
    const std::string workload =
        bench::known_name("--workload", arguments.value("workload").value_or("matmul"),
                          {std::begin(bench::workload_names), std::end(bench::workload_names)});
    const double seconds = arguments.has("time") ? parse_seconds("--time", arguments.value("time").value_or("")) : 0;
    const auto devices = chosen_devices(discover_devices().devices, device_spec(arguments.value("device")));
    const bool as_text = !arguments.has("json");

    std::vector<Run> runs;
    for (const DeviceInfo& device : devices) {
        runs.emplace_back(device, as_text, devices.size() == 1);
        if (as_text) fmt::print("{}\n", paint(Colour::bold, "load on " + printable(device.title())));
    }
    if (as_text) fmt::print("  {} {}\n", workload, seconds > 0 ? "for " + format_seconds(seconds) : "until Ctrl-C");
    std::fflush(stdout);

    const Json request{{"workload", workload}, {"seconds", seconds}, {"quick", arguments.has("quick")}};
    std::vector<std::thread> threads;
    threads.reserve(runs.size());
    for (Run& run : runs) threads.emplace_back([&] { run.execute(request); });
    for (auto& thread : threads) thread.join();

    const Exit verdict = verdict_of(runs);
    if (as_text) {
        for (const Run& run : runs) fmt::print("{}", run.closing_text());
        if (verdict == Exit::passed) fmt::print("{}\n", paint(Colour::green, "Passed!"));
        if (verdict == Exit::failed) fmt::print("{}\n", paint(Colour::red, "Failed."));
    } else {
        Json list = Json::array();
        for (const Run& run : runs) list.push_back(run.json());
        fmt::print(
            "{}",
            document_text(
                {{"kind", "load"}, {"workload", workload}, {"status", Run::status_of(verdict)}, {"devices", list}}));
    }
    return verdict;
}

}  // namespace

Command load_command() {
    return {.name = "load",
            .summary = "Keep a device busy, and verify every result",
            .flags = {{"t,time", "how long, as in 30s or 10m (default: until Ctrl-C)", "TIME"},
                      {"workload", "one of bench's workloads (default: matmul)", "NAME"},
                      {"quick", "use a tiny size: a test that it runs, not a load"}},
            .run = run_load};
}

}  // namespace clkit
