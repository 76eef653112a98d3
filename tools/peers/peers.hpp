#pragma once

#include <clkit/workload.hpp>

#include <functional>
#include <string>
#include <vector>

namespace clkit::peers {

using Sizes = std::vector<std::size_t>;

struct Entry {
    std::string name;
    bool is_ours = false;
    double seconds = 0;
    std::string failure;  // why it has no time
};

// One workload at one size: our rungs and the peers, on the same inputs and the same result buffers.
class Contest : public Workbench {
public:
    Contest(Target& chosen, std::size_t repeats) : Workbench(chosen), repeats_(repeats) {}

    // To be set before anything is entered.
    Work work;
    std::function<void()> verify_result;

    // Each times `launch` after a warm-up, and verifies what it left. The first of ours is the one that is rated.
    void ours(std::string rung, const std::function<void()>& launch) { enter({std::move(rung), true}, launch); }
    void peer(std::string name, const std::function<void()>& launch) { enter({std::move(name), false}, launch); }

    [[nodiscard]] const std::vector<Entry>& entries() const { return entries_; }

private:
    void enter(Entry entry, const std::function<void()>& launch);

    std::size_t repeats_;
    std::vector<Entry> entries_;
};

// Sizes are written as on the command line, such as "1000x3" or "2^28", with spaces between them.
struct Workload {
    std::string name;
    std::string dimensions;  // "WIDTHxHEIGHT"
    std::string on_gpu, on_cpu;
    std::string awkward;  // small, prime and skinny
    void (*run)(Contest& contest, const Sizes& sizes);
};

std::vector<Workload>& workloads();

// A global of this type adds a workload.
struct Registration {
    explicit Registration(Workload workload) { workloads().push_back(std::move(workload)); }
};

}  // namespace clkit::peers
