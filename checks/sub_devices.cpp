// Each way of dividing a device that it lists.

#include <algorithm>

#include "checks/api.hpp"

namespace clkit::checks {
namespace {

using Properties = std::vector<cl_device_partition_property>;

// Checks what every part must say of itself.
std::vector<cl::Device> divide(Run& run, const Properties& properties) {
    const auto ways = answer_list<cl_device_partition_property>(
        run, CLKIT_QUERY(clGetDeviceInfo, CL_DEVICE_PARTITION_PROPERTIES, run.device()));
    if (std::ranges::count(ways, properties.front()) == 0) run.unsupported("this kind of partition");
    std::vector<cl::Device> parts;
    cl::Device(run.device).createSubDevices(properties.data(), &parts);
    for (const cl::Device& part : parts) {
        if (part() == run.device()) run.fail("a new device", "the whole one");
        expect_answer<cl_device_id>(run, CLKIT_QUERY(clGetDeviceInfo, CL_DEVICE_PARENT_DEVICE, part()), run.device());
        const auto told = answer_list<cl_device_partition_property>(
            run, CLKIT_QUERY(clGetDeviceInfo, CL_DEVICE_PARTITION_TYPE, part()));
        run.expect_equal("the start of CL_DEVICE_PARTITION_TYPE", told.empty() ? 0 : told.front(), properties.front());
    }
    return parts;
}

void expect_units(Run& run, const std::vector<cl::Device>& parts, const std::vector<cl_uint>& units) {
    run.expect_equal("the number of sub-devices", parts.size(), units.size());
    for (std::size_t i = 0; i < parts.size(); ++i) {
        expect_answer<cl_uint>(run, CLKIT_QUERY(clGetDeviceInfo, CL_DEVICE_MAX_COMPUTE_UNITS, parts[i]()), units[i]);
    }
}

std::vector<cl::Device> halves(Run& run) {
    const cl_uint half = run.info.compute_units / 2;
    auto parts = divide(run, {CL_DEVICE_PARTITION_EQUALLY, static_cast<cl_int>(half), 0});
    expect_units(run, parts, std::vector(run.info.compute_units / half, half));
    return parts;
}

void divide_by_counts(Run& run) {
    const cl_uint rest = run.info.compute_units - 1;
    expect_units(run,
                 divide(run, {CL_DEVICE_PARTITION_BY_COUNTS, 1, static_cast<cl_int>(rest),
                              CL_DEVICE_PARTITION_BY_COUNTS_LIST_END, 0}),
                 {1, rest});
    expect_units(run, divide(run, {CL_DEVICE_PARTITION_BY_COUNTS, 1, CL_DEVICE_PARTITION_BY_COUNTS_LIST_END, 0}), {1});
}

void divide_by_affinity(Run& run) {
    try {
        cl_uint units = 0;
        for (const auto& part :
             divide(run, {CL_DEVICE_PARTITION_BY_AFFINITY_DOMAIN, CL_DEVICE_AFFINITY_DOMAIN_NEXT_PARTITIONABLE, 0})) {
            units += part.getInfo<CL_DEVICE_MAX_COMPUTE_UNITS>();
        }
        if (units == 0 || units > run.info.compute_units)
            run.fail("the parts have some of the device's compute units, and no more", std::to_string(units));
    } catch (const cl::Error& error) {
        if (error.err() != CL_DEVICE_PARTITION_FAILED) throw;
        run.unsupported("more than one affinity domain");
    }
}

void compute_on_parts(Run& run) {
    const auto parts = halves(run);
    const cl::Context context(parts);
    const cl::Program program(context, kernel_text("shared.cl"));
    program.build(parts);
    for (const cl::Device& part : parts) expect_adds(run, cl::CommandQueue(context, part), {program, "add_to"});
}

void share_buffer(Run& run) {
    const auto parts = halves(run);
    const cl::Context context(parts);
    const cl::CommandQueue first(context, parts[0]), second(context, parts[1]);
    const Bytes bytes = random_bytes(run, 1000);
    Bytes back(bytes.size());
    const cl::Buffer buffer(context, CL_MEM_READ_WRITE, bytes.size());
    std::vector<cl::Event> written(1);
    first.enqueueWriteBuffer(buffer, CL_FALSE, 0, bytes.size(), bytes.data(), nullptr, written.data());
    first.flush();
    second.enqueueMigrateMemObjects({buffer}, 0, &written);
    second.enqueueReadBuffer(buffer, CL_TRUE, 0, back.size(), back.data());
    expect_bytes(run, "what the second read", back, bytes);
}

void count_references(Run& run) {
    const cl::Device part = halves(run).front();
    expect_counted(
        run, CLKIT_QUERY(clGetDeviceInfo, CL_DEVICE_REFERENCE_COUNT, part()), [&] { return clRetainDevice(part()); },
        [&] { return clReleaseDevice(part()); });
}

void add_checks(Registry& registry) {
    const auto add = [&](const std::string& name, const char* summary, void (*body)(Run&)) {
        registry.add({"sub_devices/" + name, summary, {{Feature::sub_devices}}, nullptr, "", [body](Run& run) {
                          if (run.info.compute_units < 2) run.unsupported("two compute units");
                          body(run);
                      }});
    };
    add("equally", "divide the device into halves", [](Run& run) { halves(run); });
    add("by_counts", "divide the device into one compute unit and the rest", divide_by_counts);
    add("by_affinity", "divide the device by its next affinity domain", divide_by_affinity);
    add("kernels", "run a kernel on each half", compute_on_parts);
    add("shared_buffer", "write a buffer on one half, and read it on the other", share_buffer);
    add("reference_count", "retain and release a sub-device", count_references);
}

const Area area(add_checks);

}  // namespace
}  // namespace clkit::checks
