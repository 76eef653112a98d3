#include <clkit/selection.hpp>
#include <clkit/target.hpp>
#include <clkit/text.hpp>
#include <clkit/timing.hpp>

#include <algorithm>
#include <bit>

namespace clkit {

Target::Target(const DeviceInfo& chosen)
    : info(chosen), device(inventory().handles.at(chosen.index)), context(device), queue(context, device) {}

void Target::require(Feature feature) const {
    if (offers(feature)) return;
    std::vector<DeviceInfo> able = inventory().devices;
    std::erase_if(able, [&](const DeviceInfo& other) { return !clkit::offers(other, feature); });
    if (able.empty())
        throw Unsupported("this device does not advertise {}, and no other device here does", feature_name(feature));
    throw Unsupported("this device does not advertise {}. Choose one that does with --device:\n  {}",
                      feature_name(feature), trim(device_listing(able)));
}

std::string Target::program_text(std::initializer_list<Source> files) const {
    // OpenCL 1.1 needs the pragma, and so do some later compilers.
    std::string text = info.has_extension("cl_khr_fp64") ? "#pragma OPENCL EXTENSION cl_khr_fp64 : enable\n" : "";
    for (const Source& file : files) text += fmt::format("#line 1 \"{}\"\n{}\n", file.file, source_text(file));
    return text;
}

cl::Program Target::build(std::initializer_list<Source> files, const std::string& options) {
    const Stopwatch stopwatch;
    const bool names_language = options.contains("-cl-std=");
    cl::Program program =
        make_program(program_text(files), names_language ? options : language_option(info) + " " + options);
    build_seconds += stopwatch.seconds();
    return program;
}

cl::Program Target::make_program(const std::string& text, const std::string& options) {
    cl::Program program(context, text);
    program.build(device, options.c_str());
    return program;
}

std::size_t Target::group_size(const cl::Kernel& kernel, std::size_t wanted) const {
    const std::uint64_t of_kernel = kernel.getWorkGroupInfo<CL_KERNEL_WORK_GROUP_SIZE>(device);
    return std::bit_floor(std::min<std::uint64_t>({wanted, of_kernel, info.max_item_sizes.at(0)}));
}

void Target::require_room(std::initializer_list<std::uint64_t> lengths, std::size_t element_size) const {
    double total = 0;
    for (const std::uint64_t length : lengths) {
        const double size = static_cast<double>(length) * static_cast<double>(element_size);
        // A little is kept back for guard zones.
        if (size + (1 << 16) > static_cast<double>(info.max_allocation)) {
            throw UsageError("this size needs a buffer of {}, and the device's limit for one buffer is {}",
                             format_bytes(size), format_bytes(static_cast<double>(info.max_allocation)));
        }
        if (length > most_elements) {
            throw UsageError("this size needs a buffer of {} elements, and the limit is {}", length, most_elements);
        }
        total += size;
    }
    // Where the host and the device share memory, the host's copies come out of it too.
    if (info.unified_memory || info.is_cpu()) total *= 2;
    if (total > static_cast<double>(info.global_memory)) {
        throw UsageError("this size needs {} of memory, and the device's limit is {}", format_bytes(total),
                         format_bytes(static_cast<double>(info.global_memory)));
    }
}

void Target::read_bytes(const cl::Buffer& buffer, std::size_t size, void* destination) {
    queue.finish();
    const Stopwatch stopwatch;
    queue.enqueueReadBuffer(buffer, CL_TRUE, 0, size, destination);
    download_seconds += stopwatch.seconds();
}

cl::Buffer Target::upload_bytes(const void* data, std::size_t size) {
    const Stopwatch stopwatch;
    cl::Buffer buffer(context, CL_MEM_READ_ONLY, size);
    queue.enqueueWriteBuffer(buffer, CL_TRUE, 0, size, data);
    queue.finish();
    upload_seconds += stopwatch.seconds();
    return buffer;
}

}  // namespace clkit
