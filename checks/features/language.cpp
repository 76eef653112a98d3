// Optional parts of the language: generic pointers, program-scope variables, uneven work-groups and sub-groups.

#ifndef _WIN32
#include <sys/mman.h>
#include <unistd.h>
#endif

#include <algorithm>
#include <memory>
#include <numeric>

#include "checks/api.hpp"

namespace clkit::checks {
namespace {

using Words = std::vector<cl_uint>;
constexpr std::size_t count = 256;

// A kernel that gives each work-item one result.
struct Mapping {
    std::string id;
    const char* summary;
    std::vector<Feature> features;
    std::string kernel;
    cl_uint (*expected)(std::span<const cl_uint> group, cl_uint mine);
};

#define OF(expression) \
    []([[maybe_unused]] std::span<const cl_uint> group, [[maybe_unused]] cl_uint x) -> cl_uint { return expression; }

const Mapping mappings[] = {
    {"features/generic/access",
     "read and write each kind of memory through one pointer",
     {Feature::generic_address_space},
     "generic_access",
     OF(27 + x * (x % 3 * 2 + 1))},
    {"features/generic/casts",
     "to_global, to_local and to_private on pointers of their own kind",
     {Feature::generic_address_space},
     "generic_casts",
     OF(3 * x + 3)},
    {"features/generic/wrong_casts",
     "to_private (1), to_local (2) and to_global (4) refuse the other kinds",
     {Feature::generic_address_space},
     "generic_wrong_casts",
     OF(1U << x % 3)},
    {"features/generic/builtins",
     "built-in functions that take a generic pointer",
     {Feature::generic_address_space},
     "generic_builtins",
     OF(x + 7 + x % 256)},
    {"features/globals/initialized",
     "program-scope variables start with their initializers, or zero",
     {Feature::program_scope_globals},
     "globals_initialized",
     OF((std::array{2, 3, 5, 7})[x % 4] + 50)},
    {"atomics/c11_flag/test_and_set",
     "clear a flag and set it twice, in local and global memory",
     {Feature::c11_atomics},
     "atomic_flags",
     OF(110011)},
    {"atomics/c11_flag/test_and_set/seq_cst",
     "clear a flag and set it twice",
     {Feature::c11_device_atomics},
     "atomic_flags_seq_cst",
     OF(110011)},
    {"subgroups/barrier", "exchange values through local memory", {Feature::subgroups}, "subgroup_barrier", OF(x + 1)},
    {"subgroups/reduce_then_group",
     "sum each sub-group, and those sums through local memory",
     {Feature::subgroups},
     "subgroup_then_group",
     OF(std::reduce(group.begin(), group.end()))}};

#undef OF

void check_mapping(Run& run, const Mapping& mapping) {
    const cl::Kernel kernel = run.kernel(mapping.kernel);
    const std::size_t group = run.group_size(kernel, 64);
    const Words in = run.random.values<cl_uint>(count);
    const cl::Buffer out = run.output<cl_uint>(count);
    run.launch(kernel, count, group, run.in_out(in), out);
    run.compare("out", run.read<cl_uint>(out), [&](std::size_t i) {
        return mapping.expected(std::span(in).subspan(i / group * group, group), in[i]);
    });
}

void check_globals_persist(Run& run) {
    const Words in = run.random.values<cl_uint>(count);
    const cl::Buffer values = run.upload(in), out = run.output<cl_uint>(count);
    for (cl_uint launches = 1; launches <= 3; ++launches) {
        run.launch(run.kernel("keep"), count, 1, values, out);
        run.launch(run.kernel("globals_persist"), count, 1, values, out);
        run.compare(fmt::format("after {} launches, out", launches), run.read<cl_uint>(out),
                    [&](std::size_t i) { return launches * (in[i] + 1); });
    }
}

void check_broadcasts(Run& run) {
    const Words in = run.random.values<cl_uint>(16);
    const cl::Buffer out = run.output<cl_uint>(16);
    const cl::Kernel in_2d = run.kernel("broadcast_2d"), in_3d = run.kernel("broadcast_3d");
    if (run.group_size(in_2d, 16) < 16 || run.group_size(in_3d, 16) < 16) run.unsupported("work-groups of 16");
    run.launch(in_2d, {4, 4}, {4, 2}, run.upload(in), out);
    run.compare("in 2D, out", run.read<cl_uint>(out), [&](std::size_t i) { return in[i / 8 * 8 + 7]; });
    run.launch(in_3d, {4, 2, 2}, {4, 2, 2}, run.upload(in), out);
    run.compare("in 3D, out", run.read<cl_uint>(out), [&](std::size_t) { return in[11]; });
}

void check_non_uniform(Run& run, unsigned dimensions) {
    using Sizes = std::array<std::size_t, 3>;
    Sizes global{11, 7, 3}, local{4, 3, 2};
    for (unsigned axis = dimensions; axis < 3; ++axis) global[axis] = local[axis] = 1;
    cl::Kernel kernel = run.kernel("non_uniform");
    if (run.group_size(kernel, 32) < local[0] * local[1] * local[2]) run.unsupported("work-groups this large");
    const cl::Buffer out = run.output<cl_uint4>(global[0] * global[1] * global[2]);
    kernel.setArg(0, out);
    succeed("clEnqueueNDRangeKernel", clEnqueueNDRangeKernel(run.queue(), kernel(), dimensions, nullptr, global.data(),
                                                             local.data(), 0, nullptr, nullptr));
    run.compare("out", run.read<cl_uint>(out), [&](std::size_t i) {
        const Sizes id{i / 4 % global[0], i / 4 / global[0] % global[1], i / 4 / global[0] / global[1]};
        const auto size = [&](std::size_t axis) {
            return std::min(local[axis], global[axis] - id[axis] / local[axis] * local[axis]);
        };
        const std::size_t axis = i % 4;
        if (axis == 3) return size(0) * size(1) * size(2);
        return size(axis) * 10000 + local[axis] * 100 + divide_up(global[axis], local[axis]);
    });
}

// The functions must agree with each other, and with the host's queries where it has them.
void check_subgroup_queries(Run& run) {
    const cl::Kernel kernel = run.kernel("subgroup_queries");
    for (const std::size_t wanted : {64, 37}) {
        const std::size_t group = std::min(wanted, run.group_size(kernel, 64));
        run.step(fmt::format("a work-group of {}", group));
        const cl::Buffer out = run.output<cl_uint8>(group);
        run.launch(kernel, group, group, out);
        const auto seen = run.read<cl_uint8>(out);
        const cl_uint largest = seen[0].s[3], sub_groups = seen[0].s[4];
        std::vector<std::pair<cl_uint, cl_uint>> places;
        for (const cl_uint8& item : seen) {
            const cl_uint members =
                std::ranges::count(seen, item.s[0], [](const cl_uint8& other) { return other.s[0]; });
            run.expect_equal("get_sub_group_size", item.s[2], members);
            run.expect_equal("get_max_sub_group_size", item.s[3], largest);
            run.expect_equal("get_num_sub_groups", item.s[4], sub_groups);
            run.expect_equal("get_enqueued_num_sub_groups", item.s[5], sub_groups);
            const std::pair place(item.s[0], item.s[1]);
            if (place.first >= sub_groups || place.second >= members || members > largest ||
                std::ranges::count(places, place) > 0) {
                run.fail(fmt::format("a place of its own among {} sub-groups of up to {}", sub_groups, largest),
                         fmt::format("lane {} of {} in sub-group {}", place.second, members, place.first));
            }
            places.push_back(place);
        }
        run.expect_equal("get_num_sub_groups", sub_groups, std::ranges::max(places).first + 1);
#if CL_TARGET_OPENCL_VERSION >= 210
        if (api_version(run) < 210) continue;
        const cl::NDRange range(group);
        run.expect_equal("CL_KERNEL_MAX_SUB_GROUP_SIZE_FOR_NDRANGE",
                         kernel.getSubGroupInfo<CL_KERNEL_MAX_SUB_GROUP_SIZE_FOR_NDRANGE>(run.device, range), largest);
        run.expect_equal("CL_KERNEL_SUB_GROUP_COUNT_FOR_NDRANGE",
                         kernel.getSubGroupInfo<CL_KERNEL_SUB_GROUP_COUNT_FOR_NDRANGE>(run.device, range), sub_groups);
#endif
    }
}

void check_shuffle_then_atomic(Run& run) {
    constexpr cl_ulong amount = (cl_ulong{1} << 32) + 1;
    const cl::Kernel kernel = run.kernel("shuffle_then_atomic");
    const cl::Buffer total = run.in_out(std::array<cl_ulong, 1>{});
    run.launch(kernel, count, run.group_size(kernel, 64), run.upload(std::vector(count, amount)), total);
    run.compare("total", run.read<cl_ulong>(total), std::array{count * amount});
}

// A driver that loads four floats to give three touches the forbidden page.
void check_page_end(Run& run) {
#ifdef _WIN32
    run.unsupported("mprotect");
#else
    const auto page = static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
    const std::size_t size = 3 * page, triples = size / (3 * sizeof(float));
    // The pages stay until the process ends, since a driver lets go of them in its own time.
    void* pages = mmap(nullptr, size + page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (pages == MAP_FAILED || mprotect(static_cast<char*>(pages) + size, page, PROT_NONE) != 0)
        run.unsupported("mprotect");
    const auto values = run.random.values<float>(3 * triples);
    std::memcpy(pages, values.data(), size);
    const cl::Buffer in(run.context, CL_MEM_READ_ONLY | CL_MEM_USE_HOST_PTR, size, pages);
    const cl::Buffer out = run.in_out(std::vector<float>(4 * triples));
    run.launch(run.kernel("page_end"), triples, 1, in, out);
    run.compare("out", run.read<float>(out), [&](std::size_t i) { return i % 4 == 3 ? 0 : values[i / 4 * 3 + i % 4]; });
#endif
}

void add_checks(Registry& registry) {
    const Batch* batch = registry.batch({"optional language", kernel_text("language.cl")});
    const auto add = [&](const std::string& id, const char* summary, const Needs& needs, const std::string& section,
                         std::function<void(Run&)> body) {
        const std::string code =
            fmt::format("#ifndef has_{0}\n#define has_{0}{1}#endif", section, kernel_text("language.cl", section));
        registry.add({id, summary, needs, batch, code, std::move(body)});
    };
    for (const Mapping& mapping : mappings) {
        add(mapping.id, mapping.summary, {mapping.features}, mapping.kernel,
            [&](Run& run) { check_mapping(run, mapping); });
    }
    add("features/globals/persist", "program-scope and static variables keep their values between kernels",
        {{Feature::program_scope_globals}}, "globals_persist", check_globals_persist);
    add("collectives/broadcast_2d_3d", "work_group_broadcast in two and three dimensions",
        {{Feature::work_group_collectives}}, "broadcast_2d_3d", check_broadcasts);
    for (const unsigned dimensions : {1, 2, 3}) {
        add(fmt::format("features/non_uniform_groups/{}d", dimensions), "a range that the work-groups do not divide",
            {{Feature::non_uniform_groups}}, "non_uniform", [=](Run& run) { check_non_uniform(run, dimensions); });
    }
    add("subgroups/queries", "the get_sub_group functions and clGetKernelSubGroupInfo", {{Feature::subgroups}},
        "subgroup_queries", check_subgroup_queries);
    add("subgroups/shuffle_then_atomic", "a 64-bit atomic add after a loop of shuffles",
        {{Feature::subgroups, Feature::int64_atomics}, {"cl_khr_subgroup_shuffle"}}, "shuffle_then_atomic",
        check_shuffle_then_atomic);
    add("vectors/float/vload3_at_page_end", "vload3 of the last floats before a forbidden page", {}, "page_end",
        check_page_end);
}

const Area area(add_checks);

}  // namespace
}  // namespace clkit::checks
