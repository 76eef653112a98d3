// Kernel arguments of every kind.

#include <algorithm>

#include "checks/gate.hpp"

#ifndef _WIN32
#include <sys/mman.h>
#include <unistd.h>
#endif

namespace clkit::checks {
namespace {

void echo(Run& run, const std::string& type, std::size_t size) {
    cl::Kernel kernel = run.kernel("echo_" + type);
    Bytes expected, four;
    cl_uint index = 0;
    for (const std::size_t width : {1, 2, 3, 4, 8, 16}) {
        Bytes value = random_bytes(run, size * (width == 3 ? 4 : width));
        // No NaN, whose bits a device may change.
        for (std::size_t top = size - 1; top < value.size(); top += size) value[top] = (value[top] & 0xBF) | 0x10;
        kernel.setArg(++index, value.size(), value.data());
        if (width == 4) four = value;
        if (width == 16) expected.insert(expected.end(), four.begin(), four.end());
        expected.insert(expected.end(), value.data(), value.data() + size * width);
    }
    const cl::Buffer out = run.output<char>(expected.size());
    run.launch(kernel, 1, 1, out);
    expect_contents(run, "the bytes of the arguments", out, expected);
}

void pass_structs(Run& run) {
    constexpr std::size_t room = 256;
    const std::array<cl_long, 9> values{-123456789, 0x1122334455667788, 201, -0x0102030405060708, 4096, -321, -5, 77,
                                        1 << 30};
    const cl::Buffer layout = run.output<cl_long>(2), pair = run.output<char>(room), nest = run.output<char>(room);
    run.launch(run.kernel("make_structs"), 1, 1, layout, pair, nest, run.upload(values));
    const auto sizes = run.read<cl_long>(layout);
    run.compare("the sizes of the structs", sizes, std::array{16, 64});

    cl::Kernel kernel = run.kernel("echo_structs");
    expect_answer<cl_uint>(run, CLKIT_QUERY(clGetKernelInfo, CL_KERNEL_NUM_ARGS, kernel()), 6);
    const cl::Buffer out = run.output<cl_long>(values.size());
    kernel.setArg(1, static_cast<cl_char>(values[6]));
    kernel.setArg(2, sizes[0], run.read<char>(pair).data());
    kernel.setArg(3, static_cast<cl_char>(values[7]));
    kernel.setArg(4, sizes[1], run.read<char>(nest).data());
    kernel.setArg(5, static_cast<cl_int>(values[8]));
    run.launch(kernel, 1, 1, out);
    run.compare("the fields", run.read<cl_long>(out), values);
}

void pass_locals(Run& run) {
    const cl::Kernel kernel = run.kernel("three_locals");
    for (const cl_uint count : {3, 41, run.info.embedded_profile ? 43 : 1201}) {
        const cl::Buffer out = run.output<cl_uint>(4);
        run.launch(kernel, 1, 1, out, cl::Local(count), cl::Local(16 * count), cl::Local(2 * count), count);
        run.compare("the three sums and the misalignment", run.read<cl_uint>(out),
                    std::array{count, 4 * count, 3 * count, 0U});
    }
}

// The kernel `pointers`, ready to launch.
struct Pointers {
    explicit Pointers(Run& run)
        : values(run.random.values<cl_uint>(100)),
          table(run.upload(values)),
          out(run.output<cl_uint>(2)),
          kernel(run.kernel("pointers")) {
        Run::set_arguments(kernel, out, table, table, cl_uint{99});
    }
    void expect(Run& run, const cl::Buffer& results, std::size_t index) const {
        run.compare("the values from global and constant memory", run.read<cl_uint>(results),
                    std::array{values[index], values[index]});
    }
    std::vector<cl_uint> values;
    cl::Buffer table, out;
    cl::Kernel kernel;
};

void pass_constant(Run& run) {
    const Pointers pointers(run);
    run.launch(pointers.kernel, 1, 1);
    pointers.expect(run, pointers.out, 99);
}

void pass_null(Run& run) {
    Pointers pointers(run);
    pointers.kernel.setArg(1, cl::Buffer());
    run.launch(pointers.kernel, 1, 1);
    run.compare("0 for a null pointer, then a value", run.read<cl_uint>(pointers.out),
                std::array{0U, pointers.values[99]});
}

void change_after_enqueue(Run& run) {
    Pointers pointers(run);
    const cl::Buffer second = run.output<cl_uint>(2);
    Gate gate(run);
    run.queue.enqueueNDRangeKernel(pointers.kernel, cl::NullRange, 1, 1, &gate.list);
    cl_uint index = 5;
    pointers.kernel.setArg(3, sizeof index, &index);
    index = 6;  // the driver has its own copy
    run.launch(pointers.kernel, 1, 1, second);
    pointers.kernel.setArg(3, index);
    gate.open();
    pointers.expect(run, pointers.out, 99);
    pointers.expect(run, second, 5);
}

void keep_kernels_apart(Run& run) {
    const Pointers first(run), second(run);
    for (const Pointers* each : {&first, &second}) run.launch(each->kernel, 1, 1);
    for (const Pointers* each : {&first, &second}) each->expect(run, each->out, 99);
}

void clone([[maybe_unused]] Run& run) {
#if CL_TARGET_OPENCL_VERSION >= 210
    Pointers pointers(run);
    const cl::Kernel twin = pointers.kernel.clone();
    const cl::Buffer second = run.output<cl_uint>(2);
    pointers.kernel.setArg(3, cl_uint{5});
    run.launch(pointers.kernel, 1, 1, second);
    run.launch(twin, 1, 1);
    pointers.expect(run, pointers.out, 99);
    pointers.expect(run, second, 5);
#endif
}

void refuse_bad_arguments(Run& run) {
    cl::Kernel kernel = run.kernel("pointers");
    expect_refusal(run, "argument 4 of 4", CL_INVALID_ARG_INDEX, [&] { kernel.setArg(4, cl_uint{0}); });
    expect_refusal(run, "one byte for a uint", CL_INVALID_ARG_SIZE, [&] { kernel.setArg(3, cl_uchar{0}); });
}

void align(Run& run) {
    // One buffer may be aligned by luck.
    std::vector<cl::Buffer> buffers;
    for (std::size_t size = 3; size < 1000; size += 32) buffers.emplace_back(run.context, CL_MEM_READ_ONLY, size);
    for (const cl::Buffer& buffer : buffers) {
        const cl::Buffer out = run.output<cl_uint>(4);
        run.launch(run.kernel("alignment"), 1, 1, out, buffer, cl_uint{1});
        run.compare("the misalignment of private, local and global memory, and a sum of sizes", run.read<cl_uint>(out),
                    std::array{0, 0, 0, 256 + 16 + 4});
    }
}

void store_bytes(Run& run) {
    constexpr std::size_t count = 64;
    const auto bytes = run.random.values<cl_uchar>(count);
    const auto shorts = run.random.values<cl_ushort>(count);
    const cl::Buffer device_bytes = run.in_out(bytes), device_shorts = run.in_out(shorts);
    run.launch(run.kernel("byte_stores"), count, cl::NullRange, device_bytes, device_shorts);
    run.compare("bytes", run.read<cl_uchar>(device_bytes), [&](std::size_t i) { return i % 3 != 0 ? i : bytes[i]; });
    run.compare("shorts", run.read<cl_ushort>(device_shorts),
                [&](std::size_t i) { return i % 3 != 0 ? 300 * i : shorts[i]; });
}

void load_last_triple(Run& run) {
#ifdef _WIN32
    run.unsupported("mprotect");
#else
    // Three pages hold a whole number of triples. They are never unmapped: the driver may let go of them late.
    const auto page = static_cast<std::size_t>(sysconf(_SC_PAGESIZE)), count = 3 * page / sizeof(float);
    void* memory = mmap(nullptr, 4 * page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (memory == MAP_FAILED || mprotect(static_cast<char*>(memory) + 3 * page, page, PROT_NONE) != 0)
        run.unsupported("mprotect");
    const auto values = run.random.values<float>(count);
    std::ranges::copy(values, static_cast<float*>(memory));
    const cl::Buffer in(run.context, CL_MEM_READ_ONLY | CL_MEM_USE_HOST_PTR, 3 * page, memory),
        out = run.output<float>(3);
    run.launch(run.kernel("last_triple"), 1, 1, in, out, static_cast<cl_uint>(count / 3 - 1));
    run.compare("the triple", run.read<float>(out), std::span(values).last(3));
#endif
}

void add_checks(Registry& registry) {
    const Batch* batch = registry.batch({.name = "arguments", .head = kernel_text("arguments.cl")});
    const auto add = [&](const std::string& name, const char* summary, void (*body)(Run&),
                         const char* section = nullptr, const Needs& needs = {}) {
        registry.add({"execution/" + name, summary, needs, batch,
                      section != nullptr ? kernel_text("arguments.cl", section) : "", body});
    };
    const Needs longs{{Feature::int64}};
    const std::tuple<std::string, std::size_t, Needs> types[] = {{"char", 1, {}},  {"short", 2, {}},
                                                                 {"int", 4, {}},   {"long", 8, longs},
                                                                 {"float", 4, {}}, {"double", 8, {{Feature::fp64}}}};
    for (const auto& row : types) {
        const auto& type = std::get<0>(row);
        registry.add({"execution/arguments/" + type, "pass the scalar and each of its vectors by value",
                      std::get<2>(row), batch, "ECHO(" + type + ")",
                      [type, size = std::get<1>(row)](Run& run) { echo(run, type, size); }});
    }
    add("arguments/struct", "pass two structs by value, between scalars", pass_structs, "struct", longs);
    add("arguments/local", "pass three local arrays of changing sizes", pass_locals, "local");
    add("arguments/constant", "pass one buffer as global and as constant", pass_constant);
    add("arguments/null_buffer", "pass a null buffer", pass_null);
    add("arguments/changed_after_enqueue", "change the arguments of a kernel that is waiting", change_after_enqueue);
    add("arguments/two_kernels", "give two kernel objects of one function different arguments", keep_kernels_apart);
    add("arguments/clone", "clone a kernel, and change the original", clone, nullptr, {.version = 210});
    add("arguments/errors", "set impossible arguments", refuse_bad_arguments);
    add("addresses/alignment", "look at the addresses of wide vectors", align, "alignment", longs);
    add("addresses/byte_stores", "store bytes and shorts beside untouched ones", store_bytes, "byte_stores",
        {.extensions = {"cl_khr_byte_addressable_store"}});
    add("addresses/vload3_at_page_end", "vload3 of the last triple before an inaccessible page", load_last_triple,
        "last_triple");
}

const Area area(add_checks);

}  // namespace
}  // namespace clkit::checks
