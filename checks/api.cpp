#include "checks/api.hpp"

#include <clkit/timing.hpp>

#include <algorithm>
#include <thread>

namespace clkit::checks {

Bytes random_bytes(Run& run, std::size_t size) {
    // Long runs repeat with a prime period, which no likely slip of an offset matches.
    constexpr std::size_t period = 100003;
    Bytes bytes = run.random.values<unsigned char>(std::min(size, period));
    bytes.resize(size);
    for (std::size_t done = period; done < size; done += period) {
        std::memcpy(&bytes[done], bytes.data(), std::min(period, size - done));
    }
    return bytes;
}

void expect_bytes(Run& run, std::string_view what, std::span<const unsigned char> actual,
                  std::span<const unsigned char> expected) {
    if (!std::ranges::equal(actual, expected)) run.compare(what, actual, expected);
}

cl::Buffer buffer_of(Run& run, const Bytes& bytes, cl_mem_flags flags) {
    return {run.context, flags | CL_MEM_COPY_HOST_PTR, bytes.size(), const_cast<unsigned char*>(bytes.data())};
}

void expect_contents(Run& run, std::string_view what, const cl::Buffer& buffer, const Bytes& expected) {
    expect_bytes(run, what, run.read<unsigned char>(buffer, expected.size()), expected);
}

void expect_refusal(Run& run, const std::string& what, cl_int error, const std::function<void()>& attempt) {
    run.step(what);
    try {
        attempt();
    } catch (const cl::Error& refusal) {
        if (refusal.err() != error) run.warn(std::string(error_name(error)), std::string(error_name(refusal.err())));
        return;
    }
    run.fail(std::string(error_name(error)), "CL_SUCCESS");
}

cl::Program link(Run& run, const std::vector<cl::Program>& units, const char* options,
                 void(CL_CALLBACK* callback)(cl_program, void*), void* data) {
    std::vector<cl_program> inputs(units.size());
    std::ranges::transform(units, inputs.begin(), [](const cl::Program& unit) { return unit(); });
    cl_int status = CL_SUCCESS;
    cl::Program linked(
        clLinkProgram(run.context(), 0, nullptr, options, inputs.size(), inputs.data(), callback, data, &status));
    if (status != CL_SUCCESS && linked() != nullptr)
        throw cl::BuildError(status, "clLinkProgram", linked.getBuildInfo<CL_PROGRAM_BUILD_LOG>());
    succeed("clLinkProgram", status);
    return linked;
}

Bytes answer_bytes(Run& run, const Query& query) {
    constexpr std::size_t guard = 16, most = 1 << 26;
    constexpr unsigned char untouched = 0xA5;
    std::size_t size = most, size_used = most;
    succeed(query.name, query.call(0, nullptr, &size));
    if (size >= most) run.fail(fmt::format("the size of {}", query.name), "none, or an absurd one");
    if (size == 0) return {};

    Bytes bytes(size + guard, untouched);
    succeed(query.name, query.call(size, bytes.data(), &size_used));
    run.expect_equal(fmt::format("the size of {}, when asked again", query.name), size_used, size);
    run.compare(fmt::format("the bytes after {}", query.name), std::span(bytes).last(guard), Bytes(guard, untouched));
    bytes.resize(size);
    return bytes;
}

std::string answer_text(Run& run, const Query& query) {
    const Bytes bytes = answer_bytes(run, query);
    if (!bytes.empty() && bytes.back() != 0) run.fail(fmt::format("{} ends in a zero byte", query.name), "it does not");
    return {bytes.begin(), std::ranges::find(bytes, 0)};
}

void expect_counted(Run& run, const Query& query, const std::function<cl_int()>& retain,
                    const std::function<cl_int()>& release) {
    const auto count = answer<cl_uint>(run, query);
    if (count == 0) run.fail(fmt::format("{} of 1 or more", query.name), "0");
    run.step("after retaining");
    succeed("retaining", retain());
    expect_answer<cl_uint>(run, query, count + 1);
    run.step("after releasing");
    succeed("releasing", release());
    expect_answer<cl_uint>(run, query, count);
}

void pause_for(double seconds) { std::this_thread::sleep_for(std::chrono::duration<double>(seconds)); }

bool eventually(const std::function<bool()>& condition) {
    for (const Stopwatch stopwatch; !condition(); pause_for(0.001)) {
        if (stopwatch.seconds() > 5) return false;
    }
    return true;
}

cl_platform_id platform_of(const Run& run) {
    cl_platform_id platform = nullptr;
    run.device.getInfo(CL_DEVICE_PLATFORM, &platform);
    return platform;
}

int api_version(const Run& run) {
    return std::min({run.info.version, run.info.platform_version, CL_TARGET_OPENCL_VERSION});
}

void* extension_address(Run& run, const char* name) {
    // A 1.1 platform need not have the newer call, so there it is the last resort.
    void* address = run.info.platform_version < 120 ? clGetExtensionFunctionAddress(name) : nullptr;
    if (address == nullptr) address = clGetExtensionFunctionAddressForPlatform(platform_of(run), name);
    if (address == nullptr) run.fail(fmt::format("the address of {}", name), "a null pointer");
    return address;
}

Batch shared_batch(const std::string& name) { return {.name = name, .head = kernel_text("shared.cl")}; }

void expect_adds(Run& run, const cl::CommandQueue& queue, cl::Kernel add_to) {
    auto in = run.random.values<cl_uint>(64), out = run.random.values<cl_uint>(64);
    const auto amount = run.random.next<cl_uint>();
    const auto context = queue.getInfo<CL_QUEUE_CONTEXT>();
    const std::size_t size = in.size() * sizeof(cl_uint);
    const cl::Buffer source(context, CL_MEM_COPY_HOST_PTR, size, in.data());
    const cl::Buffer sums(context, CL_MEM_COPY_HOST_PTR, size, out.data());
    Run::set_arguments(add_to, source, sums, amount);
    queue.enqueueNDRangeKernel(add_to, cl::NullRange, in.size(), 1);
    queue.finish();
    queue.enqueueReadBuffer(sums, CL_TRUE, 0, size, out.data());
    run.compare("the sums", out, [&](std::size_t i) { return in[i] + amount; });
}

}  // namespace clkit::checks
