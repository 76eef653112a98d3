#include "check/scheduler.hpp"

#include <clkit/text.hpp>
#include <clkit/timing.hpp>

#include <algorithm>
#include <condition_variable>
#include <deque>
#include <mutex>
#include <set>
#include <thread>

#include "check/patterns.hpp"
#include "check/plan.hpp"
#include "check/protocol.hpp"
#include "checks/steps.hpp"
#include "support/driver_caches.hpp"
#include "support/workers.hpp"

namespace clkit {
namespace {

constexpr int most_hangs = 3, most_failed_starts = 3;
constexpr double seconds_for_a_known_hang = 0.5;

// What one worker was given, and how far it has come.
struct Shift {
    std::deque<Group> groups;
    bool is_only_worker = false;
    bool has_begun = false;
    bool is_in_check = false;
    std::string step;
    double started = now();

    [[nodiscard]] std::size_t current() const { return groups.front().members[groups.front().next]; }
};

class Scheduler {
public:
    Scheduler(const DeviceInfo& device, std::size_t position, std::span<const CheckEntry> checks,
              const Schedule& schedule)
        : device_(device), checks_(checks), schedule_(schedule), plan_(make_plan(device, position, checks, schedule)) {
        const std::string core = "OpenCL " + format_version(device.version);
        for (const CheckEntry& check : checks) {
            results_.push_back({.id = check.id, .advertised = check.needs.empty() ? core : check.needs});
            if (const auto& lacks = check.lacks.at(position); !lacks.empty())
                settle(results_.size() - 1, Status::unsupported, "", "", "not advertised: " + lacks);
        }
    }

    std::vector<CheckResult> run() {
        {
            std::vector<std::jthread> threads(std::min<std::size_t>(jobs_, waiting_.size()));
            for (auto& thread : threads) thread = std::jthread([this] { work(); });
        }
        if (failure_) std::rethrow_exception(failure_);
        for (auto& result : results_) {
            if (result.status == Status::not_run) result.got = reason_to_stop_;
        }
        report_unexplained_batches();
        return results_;
    }

private:
    void work() {
        std::unique_lock lock(mutex_);
        while (true) {
            changed_.wait(lock, [&] { return busy_ == 0 || (!waiting_.empty() && busy_ < jobs_); });
            if (now() >= schedule_.stop_at) give_up("the time was up");
            if (waiting_.empty() || !reason_to_stop_.empty()) return;
            Shift shift = take_shift();
            ++busy_;
            try {
                run_shift(shift, lock);
            } catch (...) {
                if (!lock) lock.lock();
                failure_ = std::current_exception();
                give_up("clkit failed");
            }
            --busy_;
            changed_.notify_all();
        }
    }

    // Large shifts at first, and smaller ones at the end, so that all end together. But few: NVIDIA's driver starts
    // only four processes a second.
    Shift take_shift() {
        Shift shift{.is_only_worker = jobs_ == 1};
        const std::size_t share = std::max(waiting_.size() / jobs_, plan_.least_share) + 1;
        do {
            shift.groups.push_back(std::move(waiting_.front()));
            waiting_.pop_front();
        } while (shift.groups.size() < share && !waiting_.empty() && !shift.groups.front().runs_alone &&
                 !waiting_.front().runs_alone);
        return shift;
    }

    void run_shift(Shift& shift, std::unique_lock<std::mutex>& lock) {
        Job job{.worker = "check",
                .request = {{"device", device_}, {"most_allocation", schedule_.most_allocation}},
                .deadline = time_left(shift)};
        for (const Group& group : shift.groups) {
            Json ids = Json::array();
            for (const auto member : group.members) ids.push_back(checks_[member].id);
            job.request["groups"].push_back({{"ids", ids}, {"next", group.next}});
        }
        if (schedule_.on_code) job.request["record"] = true;
        if (const Json& bytes = shift.groups.front().handed_over; !bytes.is_null()) {
            job.request["handed_over"] = bytes;
            job.environment = driver_caches_off();  // or the program would not be rebuilt from these bytes
        }
        job.on_message = [&](const Json& message, double& deadline) {
            const std::scoped_lock guard(mutex_);
            if (!shift.groups.empty() && reason_to_stop_.empty()) hear(shift, message);
            deadline = time_left(shift);
        };

        lock.unlock();
        const JobResult result = run_job(job);
        lock.lock();

        if (now() >= schedule_.stop_at) give_up("the time was up");
        if (!reason_to_stop_.empty()) return;
        if (!shift.has_begun) {
            on_failed_start(shift, result);
        } else if (shift.is_in_check) {
            on_death(shift, result);
        }
        waiting_.insert(waiting_.begin(), shift.groups.begin(), shift.groups.end());
        // An area that has hung goes last, so that it does not use up the hangs before the others have run.
        std::ranges::stable_partition(waiting_, [&](const Group& group) {
            return !hung_areas_.contains(area_of(checks_[group.members.front()].id));
        });
    }

    [[nodiscard]] bool is_known_hang(const Shift& shift) const {
        return shift.is_in_check && shift.step != checks::building_step && schedule_.is_known_to_hang &&
               schedule_.is_known_to_hang(checks_[shift.current()].id);
    }

    [[nodiscard]] double limit_of(const Shift& shift) const {
        return is_known_hang(shift) ? seconds_for_a_known_hang : plan_.seconds_per_check;
    }

    [[nodiscard]] double time_left(const Shift& shift) const {
        constexpr double at_once = 0.001;
        if (!reason_to_stop_.empty()) return at_once;
        return std::max(at_once, std::min(shift.started + limit_of(shift), schedule_.stop_at) - now());
    }

    void hear(Shift& shift, const Json& message) {
        if (message.contains("begin")) {
            shift.has_begun = shift.is_in_check = true;
            shift.step.clear();
            shift.started = now();
            if (schedule_.on_progress) schedule_.on_progress(done_, checks_[shift.current()].id);
        } else if (message.contains("step")) {
            // The check that happens to build the program for all is not charged for that.
            if (shift.step == checks::building_step) shift.started = now();
            shift.step = message["step"];
        } else if (message.contains("code")) {
            if (schedule_.on_code)
                schedule_.on_code(checks_[shift.current()].id, message["code"].get<std::string>(),
                                  message["tentative"]);
        } else if (message.contains("hand_over")) {
            waiting_.push_front(
                {.members = {shift.current()}, .runs_alone = true, .handed_over = message["hand_over"]});
            advance(shift);
        } else if (message.contains("status")) {
            const Status status = parse_status(message["status"].get<std::string>()).value_or(Status::fail);
            const std::string got = message["got"];
            if (message["threw"] == true && narrow(shift, got)) return;
            shift.step = message["ran"];
            conclude(shift, status, message["expected"], (status == Status::unsupported ? "needs " : "") + got);
        }
    }

    static std::string last_moments(const JobResult& result) {
        if (result.error) return result.error->what();
        Ending ending = result.ending;
        ending.output.erase(0, ending.output.rfind(protocol::output_mark) + 1);
        const std::string words = ending.last_words();
        return "the process " + ending.describe() + (words.empty() ? "" : ". The driver's last words:\n" + words);
    }

    // Gives the verdict on the check during which the worker ended.
    void blame(Shift& shift, JobResult result) {
        const bool hung = result.ending.kind == Ending::Kind::timed_out;
        const bool is_news = hung && !is_known_hang(shift);
        result.ending.deadline = limit_of(shift);
        const Status status = hung ? Status::hang : result.error ? Status::fail : Status::crash;
        if (is_news) hung_areas_.emplace(area_of(checks_[shift.current()].id));
        conclude(shift, status, "every call returns", last_moments(result));
        if (is_news && ++hangs_ == most_hangs) give_up(fmt::format("the device had hung {} times", most_hangs));
    }

    void on_death(Shift& shift, const JobResult& result) {
        if (is_known_hang(shift) || !narrow(shift, last_moments(result))) blame(shift, result);
    }

    void on_failed_start(Shift& shift, const JobResult& result) {
        // A device in exclusive mode, or one that is short of memory, takes one process at a time.
        jobs_ = 1;
        if (!shift.is_only_worker) return;
        shift.step = "creating a context and a queue";
        blame(shift, result);
        if (++failed_starts_ == most_failed_starts) give_up("the device could not be opened");
    }

    // The first check of a batch compiles everyone's code, so what goes wrong in it may be anyone's fault.
    bool narrow(Shift& shift, const std::string& what_happened) {
        const Group group = shift.groups.front();
        if (!group.is_batch || group.next > 0 || group.members.size() == 1) return false;
        split_batches_.emplace_back(group.members, what_happened);
        shift.groups.pop_front();
        shift.is_in_check = false;
        const auto first = group.members.begin(), last = group.members.end(), middle = first + (last - first + 1) / 2;
        for (const auto& [from, to] :
             {std::pair(middle, last), std::pair(first + 1, middle), std::pair(first, first + 1)}) {
            if (from != to) waiting_.push_front({.members = {from, to}, .is_batch = true});
        }
        changed_.notify_all();
        return true;
    }

    // A failure that no part of a batch repeats still happened.
    void report_unexplained_batches() {
        for (const auto& [members, what_happened] : split_batches_) {
            const auto is_clean = [&](std::size_t i) { return results_[i].status == Status::pass; };
            if (!std::ranges::all_of(members, is_clean)) continue;
            settle(members.front(), Status::warn,
                   fmt::format("in one program with {} other checks", members.size() - 1),
                   "a pass, as in smaller programs", what_happened);
        }
    }

    void conclude(Shift& shift, Status status, const std::string& expected, const std::string& got) {
        results_[shift.current()].seconds = now() - shift.started;
        settle(shift.current(), status, shift.step, expected, got);
        advance(shift);
    }

    void settle(std::size_t index, Status status, const std::string& step, const std::string& expected,
                const std::string& got) {
        CheckResult& result = results_[index];
        result.status = status;
        result.ran = checks_[index].summary + (step.empty() || status == Status::pass ? "" : "; at: " + step);
        result.expected = expected;
        result.got = got;
        ++done_;
    }

    static void advance(Shift& shift) {
        shift.is_in_check = false;
        shift.started = now();
        if (++shift.groups.front().next == shift.groups.front().members.size()) shift.groups.pop_front();
    }

    void give_up(const std::string& reason) {
        if (reason_to_stop_.empty()) reason_to_stop_ = reason;
    }

    const DeviceInfo& device_;
    std::span<const CheckEntry> checks_;
    const Schedule& schedule_;
    const Plan plan_;

    std::mutex mutex_;  // guards all that follows
    std::condition_variable changed_;
    unsigned jobs_ = plan_.jobs;
    unsigned busy_ = 0;
    std::deque<Group> waiting_ = plan_.groups;
    std::vector<CheckResult> results_;
    std::vector<std::pair<std::vector<std::size_t>, std::string>> split_batches_;
    std::size_t done_ = 0;
    std::set<std::string, std::less<>> hung_areas_;
    int hangs_ = 0;
    int failed_starts_ = 0;
    std::string reason_to_stop_;
    std::exception_ptr failure_;
};

}  // namespace

std::vector<CheckResult> run_checks(const DeviceInfo& device, std::size_t position, std::span<const CheckEntry> checks,
                                    const Schedule& schedule) {
    return Scheduler(device, position, checks, schedule).run();
}

}  // namespace clkit
