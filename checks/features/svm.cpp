// Each kind of shared virtual memory with each call that takes it.

#include <algorithm>
#include <atomic>
#include <memory>

#include "checks/api.hpp"
#include "checks/gate.hpp"

namespace clkit::checks {
namespace {

enum class Kind { coarse, fine, system, fine_with_atomics };

#if CL_TARGET_OPENCL_VERSION >= 200

// Memory of one kind, beside what it must hold.
class Shared {
public:
    Shared(Run& run, Kind kind, std::size_t size, cl_uint alignment = 0)
        : expected(random_bytes(run, size)), run_(run), kind_(kind) {
        if (kind == Kind::system) {
            own_.resize(divide_up(size, sizeof(Block)));
            data = own_[0].bytes;
        } else {
            cl_svm_mem_flags flags = CL_MEM_READ_WRITE;
            if (kind != Kind::coarse) flags |= CL_MEM_SVM_FINE_GRAIN_BUFFER;
            if (kind == Kind::fine_with_atomics) flags |= CL_MEM_SVM_ATOMICS;
            data = static_cast<unsigned char*>(clSVMAlloc(run.context(), flags, size, alignment));
            if (data == nullptr) run.fail(fmt::format("clSVMAlloc gives {} bytes", size), "a null pointer");
        }
        upload();
    }
    Shared(const Shared&) = delete;
    Shared& operator=(const Shared&) = delete;
    ~Shared() {
        clFinish(run_.queue());
        if (kind_ != Kind::system && data != nullptr) clSVMFree(run_.context(), data);
    }

    void upload() {
        on_host(CL_MAP_WRITE, [&] { std::ranges::copy(expected, data); });
    }
    void verify() {
        Bytes seen;
        on_host(CL_MAP_READ, [&] { seen.assign(data, data + expected.size()); });
        expect_bytes(run_, "shared memory", seen, expected);
    }

    unsigned char* data = nullptr;
    Bytes expected;

private:
    // Only coarse memory needs mapping.
    void on_host(cl_map_flags flags, const std::function<void()>& access) {
        run_.queue.finish();
        if (kind_ == Kind::coarse) run_.queue.enqueueMapSVM(data, CL_TRUE, flags, expected.size());
        access();
        if (kind_ == Kind::coarse) run_.queue.enqueueUnmapSVM(data);
    }

    struct alignas(128) Block {
        unsigned char bytes[128];
    };

    Run& run_;
    Kind kind_;
    std::vector<Block> own_;
};

// The wait list and event of a Command, for a call that the bindings lack.
cl_int with_events(const std::vector<cl::Event>* wait_for, cl::Event* done, const auto& call, auto... arguments) {
    return call(arguments..., wait_for == nullptr ? 0 : 1, wait_for == nullptr ? nullptr : &(*wait_for)[0](),
                done == nullptr ? nullptr : &(*done)());
}

void add_words(Bytes& to, std::size_t to_offset, const Bytes& from, std::size_t from_offset, std::size_t count) {
    for (std::size_t at = 0; at < 4 * count; at += 4) {
        cl_uint sum = 0, addend = 0;
        std::memcpy(&sum, &to[to_offset + at], 4);
        std::memcpy(&addend, &from[from_offset + at], 4);
        sum += addend;
        std::memcpy(&to[to_offset + at], &sum, 4);
    }
}

// The host changes the memory between launches, and the second launch gets pointers into its middle.
void check_arguments(Run& run, Kind kind) {
    Shared in(run, kind, 8192), out(run, kind, 8192);
    for (const std::size_t offset : {0, 132}) {
        run.launch(run.kernel("add_one_array"), 1024, 1, in.data + offset, out.data + 3 * offset);
        add_words(out.expected, 3 * offset, in.expected, offset, 1024);
        out.verify();
        in.expected = random_bytes(run, in.expected.size());
        in.upload();
    }
}

void check_pointers(Run& run, Kind kind) {
    if (run.info.address_bits != 8 * sizeof(void*)) run.unsupported("pointers of the host's size");
    struct Node {
        void* next;
        cl_uint value;
    };
    // The list goes back and forth between two allocations, of which the kernel is given one.
    constexpr std::size_t count = 16;
    Shared even(run, kind, count * sizeof(Node)), odd(run, kind, count * sizeof(Node));
    const auto address = [&](std::size_t i) { return (i % 2 == 0 ? even : odd).data + i * sizeof(Node); };
    const auto set = [&](std::size_t i, void* next, cl_uint value) {
        unsigned char* node = &(i % 2 == 0 ? even : odd).expected[i * sizeof(Node)];
        std::memcpy(node, static_cast<const void*>(&next), sizeof next);
        std::memcpy(node + offsetof(Node, value), &value, sizeof value);
    };
    for (std::size_t i = 0; i < count; ++i) set(i, i + 1 < count ? address(i + 1) : nullptr, i);
    even.upload();
    odd.upload();

    const cl::Kernel walk = run.kernel("walk");
    if (kind != Kind::system) {
        succeed("clSetKernelExecInfo",
                clSetKernelExecInfo(walk(), CL_KERNEL_EXEC_INFO_SVM_PTRS, sizeof odd.data, &odd.data));
    }
    run.launch(walk, 1, 1, even.data, cl_uint{count});
    for (std::size_t i = 0; i < count; ++i) set(i, address((i + 1) % count), i * (i + 1) / 2);
    even.verify();
    odd.verify();
}

void check_memcpy(Run& run, Kind kind) {
    for (const std::size_t size : {1, 255, 4096, 70001, (1 << 20) + 3}) {
        run.step(fmt::format("{} bytes", size));
        Shared first(run, kind, size + 64), second(run, kind, size + 64);
        Bytes host = random_bytes(run, size + 64), expected = host;
        const auto copy = [&](void* to, const void* from, cl_bool blocks, auto* wait_for, cl::Event* done) {
            succeed("clEnqueueSVMMemcpy",
                    with_events(wait_for, done, clEnqueueSVMMemcpy, run.queue(), blocks, to, from, size));
        };
        const std::vector<cl::Event>* const none = nullptr;
        copy(first.data + 5, &host[1], CL_TRUE, none, nullptr);
        std::memcpy(&first.expected[5], &host[1], size);
        carry_out(run, size == 255, CL_COMMAND_SVM_MEMCPY, [&](auto* wait_for, auto* done) {
            copy(second.data + 33, first.data + 2, CL_FALSE, wait_for, done);
        });
        std::memcpy(&second.expected[33], &first.expected[2], size);
        std::memcpy(&expected[64], &second.expected[40 % size], size);
        copy(&host[64], second.data + 40 % size, CL_TRUE, none, nullptr);
        expect_bytes(run, "host memory", host, expected);
        first.verify();
        second.verify();
    }
}

void check_fill(Run& run, Kind kind) {
    for (std::size_t size = 1; size <= 128; size *= 2) {
        run.step(fmt::format("a pattern of {} bytes", size));
        const std::size_t repeats = size == 4 ? 20001 : 37;
        Shared shared(run, kind, (repeats + 6) * size);
        Bytes pattern = random_bytes(run, size);
        for (std::size_t i = 0; i < repeats; ++i) std::ranges::copy(pattern, &shared.expected[(3 + i) * size]);
        carry_out(run, size == 8, CL_COMMAND_SVM_MEMFILL, [&](auto* wait_for, auto* done) {
            succeed("clEnqueueSVMMemFill", with_events(wait_for, done, clEnqueueSVMMemFill, run.queue(),
                                                       shared.data + 3 * size, pattern.data(), size, repeats * size));
            std::ranges::fill(pattern, 0);  // the driver has its copy
        });
        shared.verify();
    }
}

// A map must wait for the kernel before it, and the kernel after it must see what the host wrote.
void check_map(Run& run, Kind kind) {
    constexpr std::size_t count = 1 << 14, first = 256, size = 4 * count - 512;
    Shared in(run, kind, 4 * count), out(run, kind, 4 * count);
    const auto launch = [&] {
        run.launch(run.kernel("add_one_array"), count, 1, in.data, out.data);
        add_words(out.expected, 0, in.expected, 0, count);
    };
    for (const bool by_event : {false, true}) {
        launch();
        const auto map = [&](const std::vector<cl::Event>* wait_for, cl::Event* done) {
            run.queue.enqueueMapSVM(out.data + first, by_event ? CL_FALSE : CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, size,
                                    wait_for, done);
        };
        by_event ? carry_out(run, true, CL_COMMAND_SVM_MAP, map) : map(nullptr, nullptr);
        const Bytes seen(out.data + first, out.data + first + size), fresh = random_bytes(run, size);
        std::ranges::copy(fresh, out.data + first);
        carry_out(run, by_event, CL_COMMAND_SVM_UNMAP,
                  [&](auto* wait_for, auto* done) { run.queue.enqueueUnmapSVM(out.data + first, wait_for, done); });
        expect_bytes(run, "the mapped part", seen, std::span(out.expected).subspan(first, size));
        std::ranges::copy(fresh, &out.expected[first]);
    }
    launch();
    out.verify();
}

void check_migrate([[maybe_unused]] Run& run, [[maybe_unused]] Kind kind) {
#if CL_TARGET_OPENCL_VERSION >= 210
    Shared in(run, kind, 4096), out(run, kind, 4096);
    const void* pointers[] = {in.data, out.data + 1024};
    const std::size_t sizes[] = {0, 2048};
    for (const cl_mem_migration_flags flags : {0, CL_MIGRATE_MEM_OBJECT_HOST}) {
        succeed("clEnqueueSVMMigrateMem",
                clEnqueueSVMMigrateMem(run.queue(), 2, pointers, sizes, flags, 0, nullptr, nullptr));
        run.launch(run.kernel("add_one_array"), 1024, 1, in.data, out.data);
        add_words(out.expected, 0, in.expected, 0, 1024);
    }
    out.verify();
#endif
}

void check_alignment(Run& run, Kind kind) {
    // Zero stands for the largest type.
    for (const cl_uint alignment : {0, 4, 16, 64, 128}) {
        for (const std::size_t size : {1, 40, 1000}) {
            const Shared shared(run, kind, size, alignment);
            const std::size_t promised = alignment > 0 ? alignment : run.offers(Feature::int64) ? 128 : 64;
            run.expect_equal(fmt::format("the address modulo {}", promised),
                             reinterpret_cast<std::uintptr_t>(shared.data) % promised, 0);
        }
    }
}

void check_free(Run& run, Kind kind) {
    struct Freed {
        std::atomic<int> calls;
        std::vector<void*> pointers;
    };
    // It outlives the check, for a driver that calls too late.
    static Freed freed;
    freed.calls = 0;
    const auto note = [](cl_command_queue, cl_uint count, void** pointers, void* data) {
        static_cast<Freed*>(data)->pointers.assign(pointers, pointers + count);
        ++static_cast<Freed*>(data)->calls;
    };
    Shared first(run, kind, 64), second(run, kind, 64), third(run, kind, 64);
    std::vector<void*> pointers{first.data, second.data};
    carry_out(run, true, CL_COMMAND_SVM_FREE, [&](auto* wait_for, auto* done) {
        succeed("clEnqueueSVMFree",
                with_events(wait_for, done, clEnqueueSVMFree, run.queue(), 2, pointers.data(), note, &freed));
    });
    if (!eventually([] { return freed.calls > 0; })) run.fail("the callback is called", "it was not");
    run.expect_equal("the number of calls", freed.calls.load(), 1);
    if (freed.pointers != pointers) run.fail("the callback gets the pointers to free", "others");
    first.verify();  // with a callback, the driver frees nothing

    run.queue.finish();
    void* last = std::exchange(third.data, nullptr);
    succeed("clEnqueueSVMFree", clEnqueueSVMFree(run.queue(), 1, &last, nullptr, nullptr, 0, nullptr, nullptr));
}

void check_buffer(Run& run, Kind kind) {
    Shared shared(run, kind, 4096);
    run.queue.finish();
    const cl::Buffer buffer(run.context, CL_MEM_USE_HOST_PTR, shared.expected.size(), shared.data);
    cl_mem handle = buffer();
    expect_answer<cl_bool>(run, CLKIT_QUERY(clGetMemObjectInfo, CL_MEM_USES_SVM_POINTER, handle), CL_TRUE);
    const Bytes in = random_bytes(run, 4096);
    run.launch(run.kernel("add_one_array"), 1024, 1, buffer_of(run, in), buffer);
    add_words(shared.expected, 0, in, 0, 1024);
    expect_contents(run, "the buffer", buffer, shared.expected);
    shared.verify();
}

// The host counts for as long as the kernel does.
void check_atomics(Run& run, Kind kind) {
    constexpr cl_uint items = 16, rounds = 8192, most_on_host = 1 << 22;
    Shared shared(run, kind, sizeof(cl_uint));
    auto& counter = *std::construct_at(reinterpret_cast<std::atomic<cl_uint>*>(shared.data), 0);
    const cl::Kernel kernel = run.kernel("count_with_host");
    run.launch(kernel, items, 1, shared.data, cl_uint{0});  // a driver may compile at the first launch
    run.queue.finish();
    run.launch(kernel, items, 1, shared.data, rounds);
    run.queue.flush();
    cl_uint on_host = 0;
    for (cl_uint seen = 0; on_host < most_on_host && seen - on_host != items * rounds; ++on_host) seen = counter++ + 1;
    run.queue.finish();
    run.expect_equal("the count of host and kernel together", counter.load(), on_host + items * rounds);
}

#define BODY(function) function
#else
#define BODY(function) nullptr
#endif

struct Case {
    const char *name, *summary;
    void (*body)(Run&, Kind);
    bool needs_allocation = false;  // by clSVMAlloc
    int version = 200;
};

constexpr Case cases[] = {{"kernel_argument", "pass pointers to a kernel", BODY(check_arguments)},
                          {"pointers", "follow and change a linked list in a kernel", BODY(check_pointers)},
                          {"memcpy", "clEnqueueSVMMemcpy to, within and from shared memory", BODY(check_memcpy)},
                          {"fill", "clEnqueueSVMMemFill with every size of pattern", BODY(check_fill)},
                          {"map", "clEnqueueSVMMap and clEnqueueSVMUnmap between kernels", BODY(check_map), true},
                          {"migrate", "clEnqueueSVMMigrateMem keeps the contents", BODY(check_migrate), true, 210},
                          {"alignment", "clSVMAlloc with each alignment", BODY(check_alignment), true},
                          {"free", "clEnqueueSVMFree with and without a callback", BODY(check_free), true},
                          {"buffer", "a buffer on shared memory", BODY(check_buffer), true}};
constexpr Case atomics{"atomics", "the host and a kernel count together", BODY(check_atomics)};

#undef BODY

void add_checks(Registry& registry) {
    const Batch* batch = registry.batch({"svm", kernel_text("svm.cl")});
    const auto add = [&](const char* folder, const Case& of, Kind kind, std::vector<Feature> features,
                         std::string code = "") {
        registry.add({fmt::format("svm/{}/{}", folder, of.name),
                      of.summary,
                      {std::move(features)},
                      batch,
                      std::move(code),
                      [&of, kind](Run& run) { of.body(run, kind); }});
        if (of.version > 200) registry.checks.back().needs.version = of.version;
    };
    for (const Case& of : cases) {
        add("coarse", of, Kind::coarse, {Feature::svm});
        add("fine", of, Kind::fine, {Feature::svm_fine});
        if (!of.needs_allocation) add("system", of, Kind::system, {Feature::svm_system});
    }
    add("fine", atomics, Kind::fine_with_atomics,
        {Feature::svm_fine, Feature::svm_atomics, Feature::c11_device_atomics}, kernel_text("svm.cl", "atomics"));
}

const Area area(add_checks);

}  // namespace
}  // namespace clkit::checks
