// Making buffers: flags, host pointers, sub-buffers, migration and lifetime.

#include <algorithm>
#include <atomic>

#include "checks/api.hpp"

namespace clkit::checks {
namespace {

constexpr std::size_t size = 1024;
constexpr cl_uint amount = 0x01020304;

// Has a kernel add `amount` to each word.
void add(Run& run, const cl::Buffer& in, const cl::Buffer& out, std::size_t bytes = size) {
    run.launch(run.kernel("add_to"), bytes / sizeof amount, 1, in, out, amount);
}

Bytes added(Bytes bytes, std::size_t offset = 0, std::size_t length = size) {
    for (std::size_t at = offset; at < offset + length; at += sizeof amount) {
        cl_uint word = 0;
        std::memcpy(&word, &bytes[at], sizeof word);
        word += amount;
        std::memcpy(&bytes[at], &word, sizeof word);
    }
    return bytes;
}

Bytes part(const Bytes& bytes, std::size_t offset) { return {&bytes[offset], &bytes[offset] + size}; }

unsigned char* map(Run& run, const cl::Buffer& buffer, cl_map_flags flags, std::size_t offset, std::size_t length) {
    return static_cast<unsigned char*>(run.queue.enqueueMapBuffer(buffer, CL_TRUE, flags, offset, length));
}

cl::Buffer view_of(cl::Buffer parent, std::size_t origin, cl_mem_flags flags = CL_MEM_READ_WRITE) {
    const cl_buffer_region region{origin, size};
    return parent.createSubBuffer(flags, CL_BUFFER_CREATE_TYPE_REGION, &region);
}

void use_flags(Run& run, cl_mem_flags of_input, cl_mem_flags of_output) {
    const Bytes bytes = random_bytes(run, size);
    const cl::Buffer in = buffer_of(run, bytes, of_input), out(run.context, of_output, size);
    add(run, in, out);
    const cl::Buffer readable = run.output<char>(size);
    run.queue.enqueueCopyBuffer(out, readable, 0, 0, size);
    expect_contents(run, "the sums", readable, added(bytes));
    expect_answer<cl_mem_flags>(run, CLKIT_QUERY(clGetMemObjectInfo, CL_MEM_FLAGS, out()), of_output);
}

void copy_host_pointer(Run& run) {
    const Bytes bytes = random_bytes(run, size), later = random_bytes(run, size);
    Bytes host = bytes;
    const cl::Buffer buffer = buffer_of(run, host);
    std::ranges::copy(later, host.begin());
    add(run, buffer, buffer);
    expect_contents(run, "the buffer", buffer, added(bytes));
    expect_bytes(run, "the memory that was copied", host, later);
}

void use_host_pointer(Run& run, std::size_t past_page) {
    constexpr std::size_t page = 4096, offset = 24;
    Bytes memory = random_bytes(run, 3 * page), expected = memory;
    const std::size_t start = page - reinterpret_cast<std::uintptr_t>(memory.data()) % page + past_page;
    const cl::Buffer buffer(run.context, CL_MEM_USE_HOST_PTR, size, &memory[start]);
    expect_answer<void*>(run, CLKIT_QUERY(clGetMemObjectInfo, CL_MEM_HOST_PTR, buffer()), &memory[start]);
    add(run, buffer, buffer);
    expected = added(expected, start);

    unsigned char* view = map(run, buffer, CL_MAP_READ | CL_MAP_WRITE, offset, size - offset);
    run.expect_equal<const void*>("the mapped pointer", view, &memory[start + offset]);
    expect_bytes(run, "host memory", {view, size - offset}, {&expected[start + offset], size - offset});
    view[5] = ++expected[start + offset + 5];
    run.queue.enqueueUnmapMemObject(buffer, view);
    add(run, buffer, buffer);
    expect_contents(run, "the buffer", buffer, part(added(expected, start), start));
}

void map_around_kernel(Run& run) {
    const cl::Buffer buffer(run.context, CL_MEM_READ_WRITE, size);
    for (int round = 0; round < 3; ++round) {
        const Bytes bytes = random_bytes(run, size);
        unsigned char* view = map(run, buffer, CL_MAP_WRITE, 0, size);
        std::ranges::copy(bytes, view);
        run.queue.enqueueUnmapMemObject(buffer, view);
        add(run, buffer, buffer);
        view = map(run, buffer, CL_MAP_READ, 0, size);
        expect_bytes(run, "the mapped sums", {view, size}, added(bytes));
        run.queue.enqueueUnmapMemObject(buffer, view);
    }
}

void map_twice(Run& run) {
    Bytes bytes = random_bytes(run, 3 * size);
    const cl::Buffer buffer = buffer_of(run, bytes);
    unsigned char *low = map(run, buffer, CL_MAP_WRITE, 8, size),
                  *high = map(run, buffer, CL_MAP_WRITE, 2 * size, size);
    low[1] = ++bytes[9];
    run.queue.enqueueUnmapMemObject(buffer, low);
    run.queue.finish();
    high[size - 1] = ++bytes.back();
    run.queue.enqueueUnmapMemObject(buffer, high);
    expect_contents(run, "the buffer", buffer, bytes);
}

void count_maps(Run& run) {
    const cl::Buffer buffer = buffer_of(run, random_bytes(run, size));
    const Query count = CLKIT_QUERY(clGetMemObjectInfo, CL_MEM_MAP_COUNT, buffer());
    unsigned char* view = map(run, buffer, CL_MAP_READ, 0, size);
    expect_answer<cl_uint>(run, count, 1);
    run.queue.enqueueUnmapMemObject(buffer, view);
    run.queue.finish();
    expect_answer<cl_uint>(run, count, 0);
}

// A parent, its image on the host, and a sub-buffer that starts at neither end.
struct Family {
    explicit Family(Run& run)
        : origin(3 * std::max(run.info.base_alignment, 1U)),
          bytes(random_bytes(run, 2 * round_up(origin + size, origin) + size)),
          parent(buffer_of(run, bytes)),
          child(view_of(parent, origin)) {}
    std::size_t origin;
    Bytes bytes;
    cl::Buffer parent, child;
};

void read_sub_buffer(Run& run) {
    auto [origin, bytes, parent, child] = Family(run);
    expect_contents(run, "the sub-buffer", child, part(bytes, origin));
    bytes = random_bytes(run, bytes.size());
    run.queue.enqueueWriteBuffer(parent, CL_TRUE, 0, bytes.size(), bytes.data());
    expect_contents(run, "the sub-buffer, after a write to its parent", child, part(bytes, origin));
}

void write_sub_buffer(Run& run) {
    auto [origin, bytes, parent, child] = Family(run);
    const Bytes news = random_bytes(run, size - 10);
    run.queue.enqueueWriteBuffer(child, CL_TRUE, 10, news.size(), news.data());
    std::ranges::copy(news, &bytes[origin + 10]);
    expect_contents(run, "the parent", parent, bytes);
}

void write_far_sub_buffer(Run& run) {
    constexpr std::size_t origin = 5 << 20;
    Bytes bytes = random_bytes(run, origin + size);
    const Bytes news = random_bytes(run, size);
    const cl::Buffer parent = buffer_of(run, bytes);
    run.queue.enqueueWriteBuffer(view_of(parent, origin), CL_TRUE, 0, size, news.data());
    std::ranges::copy(news, &bytes[origin]);
    expect_contents(run, "the parent", parent, bytes);
}

void copy_sub_buffers(Run& run) {
    const Family source(run);
    auto [origin, bytes, parent, child] = Family(run);
    run.queue.enqueueCopyBuffer(source.child, child, 7, 20, 500);
    std::copy_n(&source.bytes[origin + 7], 500, &bytes[origin + 20]);
    expect_contents(run, "the parent", parent, bytes);
}

void fill_sub_buffer(Run& run) {
    auto [origin, bytes, parent, child] = Family(run);
    run.queue.enqueueFillBuffer(child, cl_uchar{0x5C}, 16, 100);
    std::fill_n(&bytes[origin + 16], 100, 0x5C);
    expect_contents(run, "the parent", parent, bytes);
}

void map_sub_buffer(Run& run) {
    auto [origin, bytes, parent, child] = Family(run);
    unsigned char* view = map(run, child, CL_MAP_READ | CL_MAP_WRITE, 12, 100);
    expect_bytes(run, "the mapped region", {view, 100}, {&bytes[origin + 12], 100});
    view[99] = ++bytes[origin + 111];
    run.queue.enqueueUnmapMemObject(child, view);
    expect_contents(run, "the parent", parent, bytes);
}

void compute_in_sub_buffers(Run& run) {
    auto [origin, bytes, parent, child] = Family(run);
    const std::size_t further = round_up(origin + size, origin);
    add(run, child, view_of(parent, further));
    std::ranges::copy(added(part(bytes, origin)), &bytes[further]);
    expect_contents(run, "the parent", parent, bytes);

    run.step("a kernel writes the parent, and the sub-buffer is read");
    add(run, parent, parent, bytes.size());
    expect_contents(run, "the sub-buffer", child, added(part(bytes, origin)));
}

void overlap_sub_buffers(Run& run) {
    auto [origin, bytes, parent, child] = Family(run);
    const std::size_t earlier = origin / 3 * 2;
    const cl::Buffer other = view_of(parent, earlier);
    add(run, child, child);
    run.queue.finish();
    add(run, other, other);
    expect_contents(run, "the parent", parent, added(added(bytes, origin), earlier));
}

void query_buffers(Run& run) {
    const Family family(run);
    for (const bool is_child : {false, true}) {
        run.step(is_child ? "a sub-buffer" : "a buffer");
        cl_mem memory = is_child ? family.child() : family.parent();
        expect_answer<cl_uint>(run, CLKIT_QUERY(clGetMemObjectInfo, CL_MEM_TYPE, memory), CL_MEM_OBJECT_BUFFER);
        expect_answer<cl_context>(run, CLKIT_QUERY(clGetMemObjectInfo, CL_MEM_CONTEXT, memory), run.context());
        expect_answer<std::size_t>(run, CLKIT_QUERY(clGetMemObjectInfo, CL_MEM_SIZE, memory),
                                   is_child ? size : family.bytes.size());
        expect_answer<std::size_t>(run, CLKIT_QUERY(clGetMemObjectInfo, CL_MEM_OFFSET, memory),
                                   is_child ? family.origin : 0);
        expect_answer<cl_mem>(run, CLKIT_QUERY(clGetMemObjectInfo, CL_MEM_ASSOCIATED_MEMOBJECT, memory),
                              is_child ? family.parent() : nullptr);
    }
}

void migrate(Run& run, cl_mem_migration_flags flags) {
    const Bytes first = random_bytes(run, size), second = random_bytes(run, size);
    const std::vector<cl::Memory> both{buffer_of(run, first), buffer_of(run, second)};
    const cl::Buffer a(both[0](), true), b(both[1](), true);
    add(run, a, a);
    run.queue.enqueueMigrateMemObjects(both, flags);
    if ((flags & CL_MIGRATE_MEM_OBJECT_CONTENT_UNDEFINED) != 0) {
        run.queue.enqueueWriteBuffer(a, CL_TRUE, 0, size, added(first).data());
        run.queue.enqueueWriteBuffer(b, CL_TRUE, 0, size, second.data());
    }
    add(run, b, b);
    expect_contents(run, "the first buffer", a, added(first));
    expect_contents(run, "the second buffer", b, added(second));
}

void create_with_properties([[maybe_unused]] Run& run) {
#if CL_TARGET_OPENCL_VERSION >= 300
    Bytes bytes = random_bytes(run, size);
    cl_int status = CL_SUCCESS;
    const cl::Buffer buffer(
        clCreateBufferWithProperties(run.context(), nullptr, CL_MEM_COPY_HOST_PTR, size, bytes.data(), &status));
    succeed("clCreateBufferWithProperties", status);
    add(run, buffer, buffer);
    expect_contents(run, "the sums", buffer, added(bytes));
#endif
}

void keep_many_apart(Run& run) {
    std::vector<std::pair<Bytes, cl::Buffer>> all(300);
    for (int round = 0; round < 2; ++round) {
        for (std::size_t i = round; i < all.size(); i += round + 1) {
            const Bytes bytes = random_bytes(run, run.random.next<std::size_t>(1, 600));
            all[i] = {bytes, buffer_of(run, bytes)};
        }
    }
    for (const auto& [bytes, buffer] : all) expect_contents(run, "one of the buffers", buffer, bytes);
}

void outlive_handles(Run& run) {
    cl::Buffer child;
    Bytes expected;
    {
        const Family family(run);
        child = family.child;
        expected = added(part(family.bytes, family.origin));
    }
    const cl::Buffer out = run.output<char>(size);
    cl::UserEvent gate(run.context);
    const std::vector<cl::Event> waits{gate};
    cl::Kernel kernel = run.kernel("add_to");
    Run::set_arguments(kernel, child, out, amount);
    run.queue.enqueueNDRangeKernel(kernel, cl::NullRange, size / sizeof amount, 1, &waits);
    child = cl::Buffer();
    kernel = cl::Kernel();
    const cl::Buffer takes_its_place = buffer_of(run, random_bytes(run, 3 * size));
    gate.setStatus(CL_COMPLETE);
    expect_contents(run, "the sums", out, expected);
}

void call_destructors(Run& run) {
    // Static, since a faulty driver may call at any later time.
    static std::atomic<int> calls;
    static int digits[] = {1, 2};
    {
        cl::Buffer buffer = buffer_of(run, random_bytes(run, size));
        for (int& digit : digits) {
            buffer.setDestructorCallback(
                [](cl_mem /*memory*/, void* data) { calls = calls * 10 + *static_cast<int*>(data); }, &digit);
        }
        succeed("clRetainMemObject", clRetainMemObject(buffer()));
        succeed("clReleaseMemObject", clReleaseMemObject(buffer()));
        run.expect_equal("the callbacks made while the buffer lives", calls.load(), 0);
    }
    eventually([] { return calls > 10; });
    run.expect_equal("the order of callbacks 1 and 2", calls.load(), 21);
}

void count_references(Run& run) {
    const cl::Buffer buffer(run.context, CL_MEM_READ_WRITE, size);
    expect_counted(
        run, CLKIT_QUERY(clGetMemObjectInfo, CL_MEM_REFERENCE_COUNT, buffer()),
        [&] { return clRetainMemObject(buffer()); }, [&] { return clReleaseMemObject(buffer()); });
}

void refuse_bad_ranges(Run& run) {
    Bytes host = random_bytes(run, 2 * size);
    const cl::Buffer small = buffer_of(run, part(host, 0)), large = buffer_of(run, host);
    const auto refuse = [&](const char* what, const std::function<void()>& attempt) {
        expect_refusal(run, fmt::format("{} one byte past the end", what), CL_INVALID_VALUE, attempt);
    };
    refuse("read", [&] { run.queue.enqueueReadBuffer(small, CL_TRUE, 1, size, host.data()); });
    refuse("write", [&] { run.queue.enqueueWriteBuffer(small, CL_TRUE, 1, size, host.data()); });
    refuse("copy from", [&] { run.queue.enqueueCopyBuffer(small, large, 1, 0, size); });
    refuse("copy to", [&] { run.queue.enqueueCopyBuffer(large, small, 0, 1, size); });
    refuse("map", [&] { map(run, small, CL_MAP_READ, 1, size); });
    refuse("a sub-buffer", [&] { view_of(cl::Buffer(run.context, CL_MEM_READ_WRITE, size - 1), 0); });
    if (api_version(run) >= 120) refuse("fill", [&] { run.queue.enqueueFillBuffer(small, cl_uchar{1}, 1, size); });
}

void refuse_bad_buffers(Run& run) {
    const auto create = [&](cl_mem_flags flags, std::size_t bytes) {
        return [&run, flags, bytes] { const cl::Buffer buffer(run.context, flags, bytes); };
    };
    expect_refusal(run, "a size of 0", CL_INVALID_BUFFER_SIZE, create(CL_MEM_READ_WRITE, 0));
    expect_refusal(run, "CL_MEM_COPY_HOST_PTR with no pointer", CL_INVALID_HOST_PTR, create(CL_MEM_COPY_HOST_PTR, 8));
}

void refuse_overlap(Run& run) {
    const cl::Buffer buffer = buffer_of(run, random_bytes(run, size));
    expect_refusal(run, "", CL_MEM_COPY_OVERLAP, [&] { run.queue.enqueueCopyBuffer(buffer, buffer, 0, 50, 100); });
}

void refuse_host_access(Run& run) {
    Bytes host = random_bytes(run, size);
    const cl::Buffer unreadable = buffer_of(run, host, CL_MEM_READ_WRITE | CL_MEM_HOST_WRITE_ONLY);
    const cl::Buffer unwritable = buffer_of(run, host, CL_MEM_READ_WRITE | CL_MEM_HOST_READ_ONLY);
    run.queue.enqueueWriteBuffer(unreadable, CL_TRUE, 0, size, host.data());
    expect_contents(run, "the CL_MEM_HOST_READ_ONLY buffer", unwritable, host);
    expect_refusal(run, "read a CL_MEM_HOST_WRITE_ONLY buffer", CL_INVALID_OPERATION,
                   [&] { run.queue.enqueueReadBuffer(unreadable, CL_TRUE, 0, size, host.data()); });
    expect_refusal(run, "write a CL_MEM_HOST_READ_ONLY buffer", CL_INVALID_OPERATION,
                   [&] { run.queue.enqueueWriteBuffer(unwritable, CL_TRUE, 0, size, host.data()); });
}

void add_checks(Registry& registry) {
    const Batch* batch = registry.batch(shared_batch("memory"));
    const auto with_kernel = [&](const std::string& name, const char* summary, auto body, int version = 0) {
        registry.add({"memory/" + name, summary, {.version = version}, batch, "", body});
    };
    const auto plain = [&](const std::string& name, const char* summary, void (*body)(Run&), int version = 0) {
        registry.add({"memory/" + name, summary, {.version = version}, nullptr, "", body});
    };

    constexpr cl_mem_flags both = CL_MEM_READ_WRITE;
    constexpr struct {
        const char* name;
        cl_mem_flags in, out;
        int version;
    } flags[] = {{"read_write", both, both, 0},
                 {"read_only", CL_MEM_READ_ONLY, both, 0},
                 {"write_only", both, CL_MEM_WRITE_ONLY, 0},
                 {"alloc_host_ptr", both | CL_MEM_ALLOC_HOST_PTR, both | CL_MEM_ALLOC_HOST_PTR, 0},
                 {"host_no_access", both | CL_MEM_HOST_NO_ACCESS, both | CL_MEM_HOST_NO_ACCESS, 120},
                 {"host_one_way", both | CL_MEM_HOST_WRITE_ONLY, both | CL_MEM_HOST_READ_ONLY, 120}};
    for (const auto& row : flags) {
        with_kernel(
            fmt::format("flags/{}", row.name), "run a kernel on buffers with these flags",
            [row](Run& run) { use_flags(run, row.in, row.out); }, row.version);
    }
    constexpr std::pair<const char*, cl_mem_migration_flags> migrations[] = {
        {"to_device", 0},
        {"to_host", CL_MIGRATE_MEM_OBJECT_HOST},
        {"undefined", CL_MIGRATE_MEM_OBJECT_CONTENT_UNDEFINED}};
    for (const auto& row : migrations) {
        with_kernel(
            fmt::format("migrate/{}", row.first), "migrate two buffers between kernels",
            [row](Run& run) { migrate(run, row.second); }, 120);
    }
    with_kernel("host_ptr/copy", "change the host's memory after CL_MEM_COPY_HOST_PTR", copy_host_pointer);
    with_kernel("host_ptr/use", "compute in, and map, a page of the host's memory",
                [](Run& run) { use_host_pointer(run, 0); });
    with_kernel("host_ptr/use_unaligned", "compute in, and map, host memory 16 bytes into a page",
                [](Run& run) { use_host_pointer(run, 16); });
    with_kernel("map/kernel", "write through a map, run a kernel, and read through a map", map_around_kernel);
    plain("map/two_regions", "keep two regions mapped at once", map_twice);
    plain("map/count", "ask for CL_MEM_MAP_COUNT", count_maps);
    plain("sub_buffer/read", "write the parent and read the sub-buffer", read_sub_buffer);
    plain("sub_buffer/write", "write the sub-buffer and read the parent", write_sub_buffer);
    plain("sub_buffer/far", "write a sub-buffer at the end of 5 MiB", write_far_sub_buffer);
    plain("sub_buffer/copy", "copy between sub-buffers", copy_sub_buffers);
    plain("sub_buffer/fill", "fill part of a sub-buffer", fill_sub_buffer, 120);
    plain("sub_buffer/map", "map part of a sub-buffer", map_sub_buffer);
    with_kernel("sub_buffer/kernel", "run a kernel from one sub-buffer to its sibling", compute_in_sub_buffers);
    with_kernel("sub_buffer/overlap", "run kernels in turn on overlapping sub-buffers", overlap_sub_buffers);
    plain("object/queries", "ask a buffer and a sub-buffer about themselves", query_buffers);
    with_kernel("object/with_properties", "clCreateBufferWithProperties", create_with_properties, 300);
    plain("object/many", "keep 300 buffers, and replace every other one", keep_many_apart);
    with_kernel("object/released_in_use", "release what a waiting kernel needs", outlive_handles);
    plain("object/destructor_callback", "register two destructor callbacks", call_destructors);
    plain("object/reference_count", "retain and release a buffer", count_references);
    plain("errors/range", "reach past the end of a buffer", refuse_bad_ranges);
    plain("errors/create", "create impossible buffers", refuse_bad_buffers);
    plain("errors/overlap", "copy a region onto itself", refuse_overlap);
    plain("errors/host_access", "use buffers against their CL_MEM_HOST flags", refuse_host_access, 120);
}

const Area area(add_checks);

}  // namespace
}  // namespace clkit::checks
