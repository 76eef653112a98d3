#include "look_back.hpp"

#include "kernels.hpp"

namespace clkit::ladders {
namespace {

std::size_t fitting_vectors(const DeviceInfo& device, std::size_t group, std::size_t vectors, std::size_t own_bytes) {
    // A padded word for each vector and for each work-item, and a little to spare.
    while (vectors > 1 && group * (vectors * (4 * own_bytes + 5) + 6) > device.local_memory) vectors /= 2;
    return vectors;
}

std::string options(const DeviceInfo& device, std::size_t group, std::size_t vectors) {
    // A GPU starts its work-groups in order and runs them side by side, so a wait there is short and pays.
    return fmt::format("-DGROUP={} -DVECTORS={} -DWINDOW={} -DPATIENCE={} -DVOLATILE_LOADS={:d}", group, vectors,
                       std::min<std::size_t>(group, 32), device.is_gpu() ? 1000 : 1, device.is_gpu());
}

}  // namespace

LookBack::LookBack(Target& target, const Source& file, std::size_t most_vectors, std::size_t own_bytes)
    : target_(&target),
      group_(fitting_group(target.info)),
      vectors_(fitting_vectors(target.info, group_, most_vectors, own_bytes)),
      program_(target.build({kernels::group_scan, kernels::look_back, file}, options(target.info, group_, vectors_))),
      clear_(program_, "clear_states") {}

cl::Buffer LookBack::fresh_states(cl::CommandQueue& queue, std::size_t n) {
    const cl_uint count = tiles(n).count;
    const cl::Buffer states = states_.hold<cl_uint2>(*target_, count);
    // A lone tile has no one to look at.
    if (count > 1) launch(queue, clear_, Groups(divide_up(count, group_), group_), states, count);
    return states;
}

}  // namespace clkit::ladders
