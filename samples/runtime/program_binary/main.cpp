#include <clkit/busy_work.hpp>
#include <clkit/sample.hpp>
#include <clkit/text.hpp>

#include "kernels.hpp"

void run(clkit::Sample& sample) {
    const auto n = sample.size(1 << 16);
    sample.require_room<cl_uint>({n, n});

    // One binary for each of the program's devices. The program itself is gone after this line.
    const cl::Program::Binaries binaries = sample.build(kernels::busy_work).getInfo<CL_PROGRAM_BINARIES>();
    const auto& binary = binaries.at(0);
    if (binary.empty()) throw clkit::Unsupported("this driver gives out no binaries");
    sample.note("from source: {}", clkit::format_seconds(sample.build_seconds));

    const clkit::Stopwatch loading;
    const cl::Program program(sample.context, {sample.device}, binaries);
    program.build(sample.device);  // still needed: a binary may be only half way to machine code
    sample.note("from a binary of {}: {}", clkit::format_bytes(binary.size()),
                clkit::format_seconds(loading.seconds()));
    sample.note("it is good only for {}, driver {}", sample.info.name, sample.info.driver);

    const auto values = sample.random<cl_uint>(n);
    const cl::Buffer in = sample.upload(values), out = sample.output<cl_uint>(n);
    constexpr cl_uint steps = 10;
    clkit::BusyWork work(program, "busy_work");
    sample.time("busy_work", clkit::items(n),
                [&] { work(cl::EnqueueArgs(sample.queue, cl::NDRange(n)), in, out, steps); });
    sample.verify<cl_uint>(out, clkit::BusyWorkResult(steps).of(values));
    sample.save({binary.begin(), binary.end()});
}
