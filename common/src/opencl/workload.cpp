#include <clkit/workload.hpp>

namespace clkit {

void Workbench::reset() const {
    for (const auto& buffer : guarded_) buffer.reset();
}

std::vector<double> Workbench::time(const std::function<void()>& launch, std::size_t repeats, double most_seconds) {
    const auto run_once = [&] {
        reset();
        target.queue.finish();
        const Stopwatch stopwatch;
        launch();
        target.queue.finish();
        return stopwatch.seconds();
    };
    run_once();
    std::vector<double> times;
    const Stopwatch all_repeats;
    do {
        times.push_back(run_once());
    } while (times.size() < repeats && all_repeats.seconds() < most_seconds);
    return times;
}

void Workbench::expect(bool holds, std::string_view claim) const {
    if (!holds) throw WrongResult("it is not true that {}", claim);
    check_guards();
}

void Workbench::check_guards() const {
    for (const auto& buffer : guarded_) buffer.check_guards();
}

}  // namespace clkit
