#include <clkit/busy_work.hpp>
#include <clkit/pinned.hpp>
#include <clkit/sample.hpp>

#include "kernels.hpp"

void run(clkit::Sample& sample) {
    const auto n = sample.size(sample.info.is_gpu() ? 1 << 23 : 1 << 18);
    const auto chunk_length = clkit::divide_up(n, sample.option("chunks", 8, 1, 256));
    const cl_uint steps = sample.option("steps", sample.info.is_gpu() ? 4096 : 8, 1, 1 << 16);
    sample.require_room<cl_uint>({n, n, n, n});

    // A copy engine can work alone only on memory that the system will not move.
    const clkit::Pinned<cl_uint> values(sample, n), results(sample, n);
    for (cl_uint& value : values) value = sample.generator.next<cl_uint>();

    // Each chunk has its own buffers: two queues may not change one buffer at the same time.
    struct Chunk {
        std::size_t first, length;
        cl::Buffer in, out;
    };
    std::vector<Chunk> chunks;
    for (std::size_t first = 0; first < n; first += chunk_length) {
        const auto length = std::min(chunk_length, n - first);
        chunks.push_back({first, length, sample.output<cl_uint>(length), sample.output<cl_uint>(length)});
    }
    clkit::BusyWork work(sample.build(kernels::busy_work), "busy_work");

    sample.for_each_variant([&](const std::string& way) {
        const auto queue = [&] {
            return way == "serial" ? sample.queue : cl::CommandQueue(sample.context, sample.device);
        };
        cl::CommandQueue uploads = queue(), computes = queue(), downloads = queue();

        const auto process = [&] {
            for (const auto& [first, length, in, out] : chunks) {
                const std::size_t size = length * sizeof(cl_uint);
                cl::Event uploaded;
                if (way == "mapped") {
                    // Here it is the host that fills this chunk, while the device works on the one before.
                    void* mapped = uploads.enqueueMapBuffer(in, CL_TRUE, clkit::map_to_overwrite(sample), 0, size);
                    std::copy_n(&values[first], length, static_cast<cl_uint*>(mapped));
                    uploads.enqueueUnmapMemObject(in, mapped, nullptr, &uploaded);
                } else {
                    uploads.enqueueWriteBuffer(in, CL_FALSE, 0, size, &values[first], nullptr, &uploaded);
                }
                uploads.flush();  // a queue must be flushed before another waits for its event
                const std::vector computed{
                    work(cl::EnqueueArgs(computes, uploaded, cl::NDRange(length)), in, out, steps)};
                computes.flush();
                downloads.enqueueReadBuffer(out, CL_FALSE, 0, size, &results[first], &computed);
                downloads.flush();
            }
            downloads.finish();
        };
        sample.time(way, clkit::bytes(2 * results.size_bytes()), process,
                    [&] { clkit::poison(results.data(), results.size_bytes()); });
        sample.verify(results, clkit::BusyWorkResult(steps).of(values));
    });
}
