#include <clkit/sample.hpp>
#include <clkit/text.hpp>

#include "kernels.hpp"

void run(clkit::Sample& sample) {
    const auto launches = sample.size(200, 1 << 20);  // each takes memory while it waits in the queue
    const cl::Buffer count = sample.in_place<cl_uint>({0});
    cl::Kernel tick(sample.build(kernels::tick), "tick");
    tick.setArg(0, count);  // arguments stay set from one launch to the next

    sample.for_each_variant([&](const std::string& way) {
        const bool waits = way == "waited", flushes = way == "flushed";
        const double seconds = sample.time(way, clkit::items(launches, "launch"), [&] {
            for (std::size_t i = 0; i < launches; ++i) {
                sample.queue.enqueueNDRangeKernel(tick, cl::NullRange, 1);
                if (waits) sample.queue.finish();   // there and back again
                if (flushes) sample.queue.flush();  // sent to the device, but not waited for
            }
        });
        sample.verify<cl_uint>(count, std::array{launches});
        sample.note("  {} for each", clkit::format_seconds(seconds / static_cast<double>(launches)));
    });
}
