#include "bench/tasks/task.hpp"

#include <bit>

#include "bench/catalogue.hpp"

namespace clkit::bench {

std::size_t Rig::array_length(std::size_t most) const {
    const DeviceInfo& device = target.info;
    if (is_quick) return device.is_simulator() ? 1 << 12 : 1 << 16;
    const std::uint64_t cache = target.device.getInfo<CL_DEVICE_GLOBAL_MEM_CACHE_SIZE>();
    // A GPU with memory of its own needs long arrays to hide the time of a launch.
    const bool is_discrete = !device.is_cpu() && !device.unified_memory;
    const std::uint64_t wanted = is_discrete ? UINT64_MAX : std::max<std::uint64_t>(4 * cache, 64 << 20);
    const std::uint64_t address_space = sizeof(void*) < 8 ? 64 << 20 : UINT64_MAX;
    const std::uint64_t bytes = std::min({wanted, address_space, device.max_allocation / 2, device.global_memory / 16});
    return std::bit_floor(std::min<std::uint64_t>(bytes / 4, most));
}

Task Rig::fastest(const std::vector<Task>& candidates) {
    const Task* best = &candidates.at(0);
    double best_rate = 0;
    for (const Task& task : candidates) {
        const double rate = task.work.rate(try_out(task.launch));
        task.verify();
        if (rate > best_rate) {
            best = &task;
            best_rate = rate;
        }
    }
    return *best;
}

Task make_task(std::string_view name, Rig& rig) {
    if (!is_ceiling(name)) return workload_task(name, rig);
    return name.starts_with("fp") || name == "int32" ? arithmetic_task(name, rig) : memory_task(name, rig);
}

}  // namespace clkit::bench
