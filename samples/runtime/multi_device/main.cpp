#include <clkit/busy_work.hpp>
#include <clkit/sample.hpp>
#include <clkit/selection.hpp>

#include "kernels.hpp"

namespace {

clkit::DeviceInfo choose_partner(const clkit::Sample& sample) {
    const auto& devices = clkit::inventory().devices;
    if (const auto spec = sample.text_option("with")) return clkit::chosen_devices(devices, *spec).front();
    const auto other = std::ranges::find_if(devices, [&](const clkit::DeviceInfo& device) {
        return device.platform_index == sample.info.platform_index && device.index != sample.info.index &&
               device.available;
    });
    return other != devices.end() ? *other : sample.info;
}

}  // namespace

void run(clkit::Sample& sample) {
    const auto n = sample.size(1 << 18);
    const clkit::DeviceInfo partner = choose_partner(sample);
    const bool is_alone = partner.index == sample.info.index;
    sample.require_room<cl_uint>({n});
    if (!is_alone) clkit::Target(partner).require_room<cl_uint>({n / 2});
    sample.note("with {}", is_alone ? "itself as the second device; name another with --with" : partner.title());

    const cl::Device devices[] = {sample.device, clkit::inventory().handles[partner.index]};
    const std::size_t bounds[] = {0, clkit::divide_up(n, 2), n}, parts = std::min<std::size_t>(n, 2);
    const auto values = sample.random<cl_uint>(n);
    std::vector<cl_uint> results(n);
    constexpr cl_uint steps = 20;

    std::vector<cl::Context> contexts;
    const auto build_in = [&](const std::vector<cl::Device>& members) {
        const cl::Program program(contexts.emplace_back(members), sample.program_text({kernels::busy_work}));
        program.build(members);
        return program;
    };
    sample.for_each_variant([&](const std::string& way) {
        // One context shares programs, buffers and events, but cannot span platforms. Two contexts share nothing.
        if (way == "one_context" && partner.platform_index != sample.info.platform_index) {
            throw clkit::Unsupported("a context cannot hold devices of two platforms");
        }
        cl::Program programs[2];
        if (way == "one_context") programs[0] = programs[1] = build_in({devices, devices + (is_alone ? 1 : 2)});

        std::vector<cl::CommandQueue> queues;
        std::vector<cl::Buffer> buffers;
        std::vector<clkit::BusyWork> work;
        for (std::size_t k = 0; k < parts; ++k) {
            if (way == "two_contexts") programs[k] = build_in({devices[k]});
            queues.emplace_back(contexts.back(), devices[k]);  // either way, a queue feeds one device
            buffers.emplace_back(contexts.back(), CL_MEM_READ_WRITE, (bounds[k + 1] - bounds[k]) * sizeof(cl_uint));
            work.emplace_back(programs[k], "busy_work");
        }

        const auto share_out = [&] {
            for (std::size_t k = 0; k < parts; ++k) {
                const std::size_t length = bounds[k + 1] - bounds[k], size = length * sizeof(cl_uint);
                queues[k].enqueueWriteBuffer(buffers[k], CL_FALSE, 0, size, &values[bounds[k]]);
                work[k](cl::EnqueueArgs(queues[k], cl::NDRange(length)), buffers[k], buffers[k], steps);
                queues[k].enqueueReadBuffer(buffers[k], CL_FALSE, 0, size, &results[bounds[k]]);
                queues[k].flush();  // nothing here blocks, so the second device starts while the first is busy
            }
            for (const auto& queue : queues) queue.finish();
        };
        sample.time(way, clkit::items(n), share_out, [&] { clkit::poison(results.data(), n * sizeof(cl_uint)); });
        sample.verify(results, clkit::BusyWorkResult(steps).of(values));
    });
}
