#include <clkit/team.hpp>

namespace clkit {
namespace {

std::vector<DeviceInfo> partners_of(const Sample& sample) {
    std::vector<DeviceInfo> partners = inventory().devices;
    std::erase_if(partners, [&](const DeviceInfo& other) {
        return other.index == sample.info.index || other.platform_index != sample.info.platform_index ||
               other.type != sample.info.type || !other.available ||
               (sample.wants_double() && !offers(other, Feature::fp64));
    });
    return partners;
}

}  // namespace

Team::Team(Sample& sample, bool all_devices, std::size_t items, std::size_t result_size) : sample_(sample) {
    std::vector<Target*> members{&sample};
    if (all_devices) {
        auto partners = partners_of(sample);
        if (partners.empty()) {
            sample.note("the platform has no other such device, so this one takes two shares");
            partners.push_back(sample.info);
        }
        for (const auto& partner : partners)
            members.push_back(others_.emplace_back(std::make_unique<Target>(partner)).get());
    }

    std::uint64_t all_units = 0, units = 0;
    for (const Target* member : members) all_units += std::max(1U, member->info.compute_units);
    std::size_t first = 0;
    for (Target* member : members) {
        units += std::max(1U, member->info.compute_units);
        const std::size_t count = items * units / all_units - first;
        if (count == 0) continue;
        member->require_room<cl_uchar>({std::uint64_t{count} * result_size});
        shares.push_back({*member, first, count, GuardedBuffer(*member, count * result_size)});
        if (all_devices) sample.note("device {} takes {} of {} items", member->info.index, count, items);
        first += count;
    }
}

cl::Program Team::build(const Share& share, std::initializer_list<Source> files, const std::string& options) {
    if (&share.target == &sample_) return sample_.build(files, options);
    const std::string text = sample_.program_text(files);  // which heeds --kernel-dir
    return share.target.build(Source{"", "", reinterpret_cast<const unsigned char*>(text.data()), text.size()},
                              options);
}

void Team::run(const std::vector<std::function<void()>>& launches) const {
    for (const auto& launch : launches) launch();
    for (const Share& share : shares) share.target.queue.flush();
    for (const Share& share : shares) share.target.queue.finish();
}

void Team::reset() const {
    for (const Share& share : shares) share.results.reset();
}

}  // namespace clkit
