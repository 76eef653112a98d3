#include <clkit/sample.hpp>
#include <clkit/text.hpp>

#include "kernels.hpp"

namespace {

// The best of three, since the first call of anything pays for setting it up.
double seconds_of(const auto& step) {
    double best = std::numeric_limits<double>::infinity();
    for (int attempt = 0; attempt < 3; ++attempt) {
        const clkit::Stopwatch stopwatch;
        step();
        best = std::min(best, stopwatch.seconds());
    }
    return best;
}

}  // namespace

void run(clkit::Sample& sample) {
    const auto largest = sample.size(1 << 18);
    sample.require_room<float>({largest, largest, largest});
    const auto values = sample.random<float>(largest);
    cl::KernelFunctor<cl::Buffer, cl::Buffer> wave(sample.build(kernels::wave), "wave");

    std::vector<std::vector<std::string>> rows{{"elements", "upload", "kernel", "download", "all three", "host loop"}};
    std::size_t wins_from = 0;
    double saving = 0;
    for (std::size_t n = std::min<std::size_t>(64, largest);; n = n > largest / 16 ? largest : 16 * n) {
        const std::size_t size = n * sizeof(float);
        const cl::Buffer in(sample.context, CL_MEM_READ_ONLY, size), out = sample.output<float>(n);
        std::vector<float> from_device(n), from_host(n);

        const double upload = seconds_of([&] {
            sample.queue.enqueueWriteBuffer(in, CL_FALSE, 0, size, values.data());
            sample.queue.finish();
        });
        const double kernel = seconds_of([&] { wave(cl::EnqueueArgs(sample.queue, cl::NDRange(n)), in, out).wait(); });
        const double download =
            seconds_of([&] { sample.queue.enqueueReadBuffer(out, CL_TRUE, 0, size, from_device.data()); });
        const double host = seconds_of([&] {
            for (std::size_t i = 0; i < n; ++i) from_host[i] = std::sin(values[i]) * std::exp(-values[i]);
        });
        // The device may be off by 4 units in sin and 3 in exp, the host by 1 in each, and both round the product.
        sample.verify(from_device, from_host, clkit::Within{.relative = 20 * clkit::roundoff<float>});

        const double total = upload + kernel + download;
        rows.push_back({std::to_string(n)});
        for (const double seconds : {upload, kernel, download, total, host}) {
            rows.back().push_back(clkit::format_seconds(seconds));
        }
        saving = host - total;
        wins_from = saving <= 0 ? 0 : wins_from > 0 ? wins_from : n;
        if (n == largest) break;
    }

    sample.note("{}", clkit::trim(clkit::table(rows)));
    sample.note("building the program took {}", clkit::format_seconds(sample.build_seconds));
    if (wins_from == 0) {
        sample.note("one host core is faster at {} elements: try a larger -x", largest);
    } else {
        sample.note("the device wins from {} elements on, and repays the build after {:.0f} runs of {}", wins_from,
                    std::ceil(sample.build_seconds / saving), largest);
    }
}
