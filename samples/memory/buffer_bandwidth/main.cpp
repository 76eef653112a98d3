#include <clkit/pinned.hpp>
#include <clkit/sample.hpp>
#include <clkit/svm_array.hpp>

void run(clkit::Sample& sample) {
    const auto n = sample.size(sample.info.is_gpu() ? 1 << 23 : 1 << 19), size = n * sizeof(cl_uint);
    sample.require_room<cl_uint>({n, n, n});
    const auto words = sample.random<cl_uint>(n);
    std::vector<cl_uint> received(n);
    const cl::Buffer source = sample.upload(words), target = sample.output<cl_uint>(n);
    const cl::CommandQueue& queue = sample.queue;

    const auto time_upload = [&](const std::string& name, const std::function<void()>& transfer) {
        sample.time(name, clkit::bytes(size), transfer);
        sample.verify<cl_uint>(target, words);
    };
    const auto time_download = [&](const std::string& name, std::span<cl_uint> to,
                                   const std::function<void()>& transfer) {
        sample.time(name, clkit::bytes(size), transfer, [&] { clkit::poison(to.data(), size); });
        sample.verify(to, words);
    };

    sample.for_each_variant([&](const std::string& path) {
        if (path == "pageable") {
            time_upload("vector write", [&] { queue.enqueueWriteBuffer(target, CL_FALSE, 0, size, words.data()); });
            time_download("vector read", received,
                          [&] { queue.enqueueReadBuffer(source, CL_FALSE, 0, size, received.data()); });
        } else if (path == "pinned") {
            // The same calls. Only the host's memory differs.
            const clkit::Pinned<cl_uint> pinned(sample, n);
            std::ranges::copy(words, pinned.begin());
            time_upload("pinned write", [&] { queue.enqueueWriteBuffer(target, CL_FALSE, 0, size, pinned.data()); });
            time_download("pinned read", pinned,
                          [&] { queue.enqueueReadBuffer(source, CL_FALSE, 0, size, pinned.data()); });
        } else if (path == "mapped") {
            time_upload("mapped write", [&] {
                void* mapped = queue.enqueueMapBuffer(target, CL_TRUE, clkit::map_to_overwrite(sample), 0, size);
                std::ranges::copy(words, static_cast<cl_uint*>(mapped));
                queue.enqueueUnmapMemObject(target, mapped);
            });
            time_download("mapped read", received, [&] {
                void* mapped = queue.enqueueMapBuffer(source, CL_TRUE, CL_MAP_READ, 0, size);
                std::copy_n(static_cast<cl_uint*>(mapped), n, received.begin());
                queue.enqueueUnmapMemObject(source, mapped);
            });
        } else if (path == "svm") {
            sample.require(clkit::Feature::svm);
#if CL_TARGET_OPENCL_VERSION >= 200
            const clkit::SvmArray<cl_uint> shared(sample, n);
            const auto copy = [&](void* to, const void* from) {
                const cl_int status = clEnqueueSVMMemcpy(queue(), CL_TRUE, to, from, size, 0, nullptr, nullptr);
                if (status != CL_SUCCESS) throw cl::Error(status, "clEnqueueSVMMemcpy");
            };
            clkit::poison(received.data(), size);
            sample.time(
                "svm write", clkit::bytes(size), [&] { copy(shared.data(), words.data()); },
                [&] { copy(shared.data(), received.data()); });
            copy(received.data(), shared.data());
            sample.verify(received, words);
            time_download("svm read", received, [&] { copy(received.data(), shared.data()); });
#endif
        } else {
            time_upload("on device", [&] { queue.enqueueCopyBuffer(source, target, 0, 0, size); });
        }
    });
}
