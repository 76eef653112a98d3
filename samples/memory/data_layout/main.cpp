#include <clkit/sample.hpp>

#include "kernels.hpp"

void run(clkit::Sample& sample) {
    constexpr std::size_t fields = 8, speed = 3, mass = 6;  // as in energy.cl
    const auto n = sample.size(sample.info.is_gpu() ? 1 << 21 : 1 << 17, clkit::Sample::most_elements / fields);
    sample.require_room<float>({fields * n, fields * n, n});
    const auto structs = sample.random<float>(fields * n, 1, 2);
    const cl::Buffer energies = sample.output<float>(n);
    const cl::Program program = sample.build(kernels::energy);

    const auto expected = clkit::tabulate(n, [&](std::size_t i) {
        const float* particle = &structs[i * fields];
        double squared = 0;
        for (const double part : std::span(particle + speed, 3)) squared += part * part;
        return particle[mass] * squared / 2;
    });

    sample.for_each_variant([&](const std::string& layout) {
        std::vector<float> arrays(layout == "soa" ? fields * n : 0);
        for (std::size_t i = 0; i < arrays.size(); ++i) arrays[i % fields * n + i / fields] = structs[i];
        const cl::Buffer data = sample.upload(layout == "soa" ? arrays : structs);

        // The rate counts the bytes that the kernel needs: four fields in, and one value out.
        cl::KernelFunctor<cl::Buffer, cl::Buffer> kernel(program, layout);
        sample.time(layout, clkit::bytes(5 * n * sizeof(float)),
                    [&] { kernel(cl::EnqueueArgs(sample.queue, cl::NDRange(n)), data, energies); });
        // Every term is positive, and passes through four roundings at most.
        sample.verify<float>(energies, expected, clkit::Within{.relative = 5 * clkit::roundoff<float>});
    });
}
