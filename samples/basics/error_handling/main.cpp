#include <clkit/sample.hpp>
#include <clkit/text.hpp>

#include "kernels.hpp"

namespace {

// Every C call returns a status. The bindings turn one that is not CL_SUCCESS into a cl::Error.
void provoke(clkit::Sample& sample, std::string_view mistake, cl_int specified, const std::function<void()>& call) {
    try {
        call();
    } catch (const cl::Error& error) {
        sample.note("{}:\n{}", mistake, clkit::indent(clkit::describe_error(error.what(), error.err())));
        if (error.err() != specified) sample.note("  The specification asks for {}.", clkit::error_name(specified));
        return;
    }
    throw clkit::WrongResult("{}: the driver accepted that, and should answer {} ({})", mistake,
                             clkit::error_name(specified), specified);
}

}  // namespace

void run(clkit::Sample& sample) {
    cl::Kernel reverse(sample.build(kernels::reverse), "reverse");
    const auto group = sample.group_size(reverse, 16), n = 4 * group;
    auto values = sample.random<cl_int>(n);
    const cl::Buffer in = sample.upload(values), out = sample.output<cl_int>(n);
    const auto launch = [&](std::size_t global, std::size_t local) {
        sample.queue.enqueueNDRangeKernel(reverse, cl::NullRange, global, local);
    };

    const cl::Program misspelt(sample.context, sample.program_text({kernels::reverse}));
    provoke(sample, "A typing error in the kernel", CL_BUILD_PROGRAM_FAILURE,
            [&] { misspelt.build(sample.device, "-DWITH_TYPO"); });
    const std::string log = misspelt.getBuildInfo<CL_PROGRAM_BUILD_LOG>(sample.device);
    sample.note("  The log:\n{}", clkit::indent(clkit::trim(log), "    "));

    provoke(sample, "A read that starts one element late", CL_INVALID_VALUE,
            [&] { sample.queue.enqueueReadBuffer(in, CL_TRUE, sizeof(cl_int), n * sizeof(cl_int), values.data()); });

    reverse.setArg(0, in);
    reverse.setArg(2, cl::Local(group * sizeof(cl_int)));
    provoke(sample, "A launch with argument 1 not set", CL_INVALID_KERNEL_ARGS, [&] { launch(n, group); });
    reverse.setArg(1, out);

    const auto too_many = 2 * sample.info.max_group_size;
    provoke(sample, "A work-group twice as large as the device allows", CL_INVALID_WORK_GROUP_SIZE,
            [&] { launch(too_many, too_many); });

    // None of those harmed the context or the queue.
    launch(n, group);
    sample.verify<cl_int>(out, [&](std::size_t i) { return values[i / group * group + group - 1 - i % group]; });

    // A kernel that really runs out of resources can take the process with it, so a user event plays its part. Such an
    // error comes late: not from the call that enqueued the command, but from whoever waits for it.
    cl::UserEvent doomed(sample.context);
    doomed.setStatus(CL_OUT_OF_RESOURCES);
    const cl_int waited = clWaitForEvents(1, &doomed());
    sample.note("Waiting for a command that failed gives {}.", clkit::error_name(waited));

    // That should be an error, but NVIDIA's driver answers CL_SUCCESS. Only the event itself can be trusted.
    const cl_int cause = doomed.getInfo<CL_EVENT_COMMAND_EXECUTION_STATUS>();
    sample.expect(cause < 0, "the event of a failed command has a negative status");
    sample.note("  Its event has the cause:\n{}", clkit::indent(clkit::describe_error("The command", cause), "    "));
}
