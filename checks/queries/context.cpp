// Platforms and contexts.

#include <clkit/text.hpp>

#include <algorithm>
#include <atomic>

#include "checks/api.hpp"

namespace clkit::checks {
namespace {

std::array<cl_context_properties, 3> properties_of(const Run& run) {
    return {CL_CONTEXT_PLATFORM, reinterpret_cast<cl_context_properties>(platform_of(run)), 0};
}

cl_device_type kind_of(const Run& run) {
    return run.device.getInfo<CL_DEVICE_TYPE>() & ~cl_device_type{CL_DEVICE_TYPE_DEFAULT};
}

void name_platform(Run& run) {
    cl_platform_id platform = platform_of(run);
    for (const Query& query : {CLKIT_QUERY(clGetPlatformInfo, CL_PLATFORM_NAME, platform),
                               CLKIT_QUERY(clGetPlatformInfo, CL_PLATFORM_VENDOR, platform)}) {
        if (trim(answer_text(run, query)).empty()) run.fail(fmt::format("some text in {}", query.name), "none");
    }
    const auto profile = answer_text(run, CLKIT_QUERY(clGetPlatformInfo, CL_PLATFORM_PROFILE, platform));
    if (profile != "EMBEDDED_PROFILE") run.expect_equal<std::string>("CL_PLATFORM_PROFILE", profile, "FULL_PROFILE");
}

std::vector<cl_device_id> devices_of_type(Run& run, cl_device_type type) {
    cl_uint count = 0;
    const cl_int status = clGetDeviceIDs(platform_of(run), type, 0, nullptr, &count);
    if (status == CL_DEVICE_NOT_FOUND) return {};
    succeed("clGetDeviceIDs", status);
    std::vector<cl_device_id> devices(count);
    if (count > 0) succeed("clGetDeviceIDs", clGetDeviceIDs(platform_of(run), type, count, devices.data(), nullptr));
    return devices;
}

void list_by_type(Run& run) {
    for (const cl_device_type type : {CL_DEVICE_TYPE_CPU, CL_DEVICE_TYPE_GPU, CL_DEVICE_TYPE_ACCELERATOR}) {
        run.step(fmt::format("device type {}", type));
        run.expect_equal("the times that the device is listed",
                         std::ranges::count(devices_of_type(run, type), run.device()),
                         (kind_of(run) & type) != 0 ? 1 : 0);
    }
    run.step("CL_DEVICE_TYPE_DEFAULT");
    if (run.info.type != "custom" && devices_of_type(run, CL_DEVICE_TYPE_DEFAULT).empty()) run.fail("a device", "none");
}

void expect_usable(Run& run, const cl::Context& context) {
    const auto devices = answer_list<cl_device_id>(run, CLKIT_QUERY(clGetContextInfo, CL_CONTEXT_DEVICES, context()));
    run.expect_equal("the times that the device is in the context", std::ranges::count(devices, run.device()), 1);
    expect_answer<cl_uint>(run, CLKIT_QUERY(clGetContextInfo, CL_CONTEXT_NUM_DEVICES, context()), devices.size());
    run.compare(
        "CL_CONTEXT_PROPERTIES",
        answer_list<cl_context_properties>(run, CLKIT_QUERY(clGetContextInfo, CL_CONTEXT_PROPERTIES, context())),
        properties_of(run));

    const Bytes bytes = random_bytes(run, 100);
    Bytes back(bytes.size());
    const cl::CommandQueue queue(context, run.device);
    const cl::Buffer buffer(context, CL_MEM_READ_WRITE, bytes.size());
    queue.enqueueWriteBuffer(buffer, CL_TRUE, 0, bytes.size(), bytes.data());
    queue.enqueueReadBuffer(buffer, CL_TRUE, 0, back.size(), back.data());
    expect_bytes(run, "what was read back", back, bytes);
}

void create_from_type(Run& run) {
    cl_int status = CL_SUCCESS;
    const cl_device_type type = run.info.is_simulator() ? CL_DEVICE_TYPE_ALL : kind_of(run);
    const cl::Context context(clCreateContextFromType(properties_of(run).data(), type, nullptr, nullptr, &status));
    succeed("clCreateContextFromType", status);
    expect_usable(run, context);
}

void count_references(Run& run) {
    cl_context context = run.context();
    expect_counted(
        run, CLKIT_QUERY(clGetContextInfo, CL_CONTEXT_REFERENCE_COUNT, context),
        [&] { return clRetainContext(context); }, [&] { return clReleaseContext(context); });
}

void call_destructor([[maybe_unused]] Run& run) {
#if CL_TARGET_OPENCL_VERSION >= 300
    static std::atomic<int> calls;
    {
        const cl::Context context(run.device);
        succeed("clSetContextDestructorCallback",
                clSetContextDestructorCallback(
                    context(), [](cl_context, void* data) { ++*static_cast<std::atomic<int>*>(data); }, &calls));
        run.expect_equal("the calls while the context lives", calls.load(), 0);
    }
    eventually([] { return calls > 0; });
    run.expect_equal("the number of calls", calls.load(), 1);
#endif
}

void name_icd_suffix(Run& run) {
    if (answer_text(run, CLKIT_QUERY(clGetPlatformInfo, CL_PLATFORM_ICD_SUFFIX_KHR, platform_of(run))).empty()) {
        run.fail("some text in CL_PLATFORM_ICD_SUFFIX_KHR", "none");
    }
}

void add_checks(Registry& registry) {
    const auto add = [&](const std::string& name, const char* summary, void (*body)(Run&), const Needs& needs = {}) {
        registry.add({"queries/" + name, summary, needs, nullptr, "", body});
    };
    add("platform/names", "ask for the platform's names and profile", name_platform);
    add("platform/devices", "list the devices of each type", list_by_type);
    add("platform/icd", "ask for the driver's suffix", name_icd_suffix, {.extensions = {"cl_khr_icd"}});
    add("context/create", "clCreateContext, its queries and a transfer",
        [](Run& run) { expect_usable(run, cl::Context(run.device, properties_of(run).data())); });
    add("context/from_type", "clCreateContextFromType, its queries and a transfer", create_from_type);
    add("context/reference_count", "retain and release a context", count_references);
    add("context/destructor_callback", "register a destructor callback", call_destructor, {.version = 300});
}

const Area area(add_checks);

}  // namespace
}  // namespace clkit::checks
