#include "peers.hpp"

namespace clkit::peers {

constexpr double seconds_to_warm_up = 0.1;

std::vector<Workload>& workloads() {
    static std::vector<Workload> all;
    return all;
}

void Contest::enter(Entry entry, const std::function<void()>& launch) {
    try {
        // Clocks and caches take a while to settle, and the first entry would pay for that.
        time(launch, SIZE_MAX, seconds_to_warm_up);
        const double seconds = median(time(launch, repeats_));
        verify_result();
        entry.seconds = seconds;
    } catch (...) {
        entry.failure = current_error().what();
    }
    entries_.push_back(std::move(entry));
}

}  // namespace clkit::peers
