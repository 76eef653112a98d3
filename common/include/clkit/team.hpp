#pragma once

#include <clkit/sample.hpp>

#include <memory>
#include <vector>

namespace clkit {

// The items from `first` to first + count - 1, and the device that works on them.
struct Share {
    Target& target;
    std::size_t first, count;
    GuardedBuffer results;
};

// Divides independent items among devices, each of which has its own context and queue.
class Team {
public:
    // With `all_devices`, among the sample's device and the others of its platform and type, by their compute units.
    // A device that is alone takes two shares, so that the division still runs.
    Team(Sample& sample, bool all_devices, std::size_t items, std::size_t result_size);

    std::vector<Share> shares;

    // Sample::build for a share's device.
    cl::Program build(const Share& share, std::initializer_list<Source> files, const std::string& options);

    // Calls the launches and starts every queue, and only then waits for each: otherwise the devices might take turns.
    void run(const std::vector<std::function<void()>>& launches) const;

    // Poisons the results. For the `reset` of Sample::time.
    void reset() const;

    // All of the results, in the order of the items.
    template <typename T>
    std::vector<T> gather() {
        std::vector<T> all;
        for (const Share& share : shares) {
            share.results.check_guards();
            const auto part = share.target.read<T>(share.results.buffer());
            all.insert(all.end(), part.begin(), part.end());
        }
        return all;
    }

private:
    Sample& sample_;
    std::vector<std::unique_ptr<Target>> others_;
};

}  // namespace clkit
