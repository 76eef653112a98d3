#include "peers.hpp"

namespace clkit::peers {

std::vector<Workload>& workloads() {
    static std::vector<Workload> all;
    return all;
}

void Contest::enter(Entry entry, const std::function<void()>& launch) {
    try {
        const double seconds = median(time(launch, repeats_));
        verify_result();
        entry.seconds = seconds;
    } catch (...) {
        entry.failure = current_error().what();
    }
    entries_.push_back(std::move(entry));
}

}  // namespace clkit::peers
