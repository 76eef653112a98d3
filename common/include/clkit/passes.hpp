#pragma once

#include <clkit/ladder.hpp>

#include <algorithm>
#include <bit>

// For ladders whose rungs are passes of work-groups over an array.
namespace clkit {

// A launch of `count` work-groups of `size` work-items each.
struct Groups {
    std::size_t count, size;
};

void launch(cl::CommandQueue& queue, cl::Kernel& kernel, Groups groups, const auto&... arguments) {
    launch(queue, kernel, cl::NDRange(groups.count * groups.size), cl::NDRange(groups.size), arguments...);
}

// The largest power of two, up to `wanted`, that the device takes as a work-group size: for kernels that are built for
// one size, and so cannot be asked first.
inline std::size_t fitting_group(const DeviceInfo& device, std::size_t wanted = 256) {
    return std::bit_floor(std::min<std::uint64_t>({wanted, device.max_group_size, device.max_item_sizes.at(0)}));
}

// The rung itself, or for "tuned" the form that suits the device.
inline std::string_view tuned_form(std::string_view rung, const DeviceInfo& device, std::string_view for_gpus,
                                   std::string_view for_cpus) {
    if (rung != "tuned") return rung;
    return device.is_cpu() ? for_cpus : for_gpus;
}

}  // namespace clkit
