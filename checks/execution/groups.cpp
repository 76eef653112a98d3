// Barriers, local memory, asynchronous copies and control flow, in four groups of up to 256 items.

#include <algorithm>

#include "checks/api.hpp"

namespace clkit::checks {
namespace {

constexpr cl_uint groups = 4;

// One work-item, as a kernel of groups.cl sees it.
struct Item {
    const std::vector<cl_uint>& in;
    cl_uint i, n, me = i % n, group = i / n, first = i - me;

    [[nodiscard]] cl_uint opposite() const { return in[first + n - 1 - me]; }
};

cl_uint reversed(const Item& item) { return item.opposite(); }

cl_uint rotated(const Item& item) {
    const cl_uint rounds = 4 + item.group;
    return item.in[item.first + (item.me + rounds) % item.n] + rounds * (rounds - 1) / 2;
}

cl_uint least(const Item& item) {
    cl_uint result = ~0U;
    for (cl_uint at = 0; at < item.n + item.n / 2 + 1; ++at)
        result = std::min(result, item.in[item.first + at % item.n] >> (at / item.n));
    return result;
}

cl_uint diverged(const Item& item) {
    const cl_uint start = item.in[item.i];
    cl_uint value = start;
    for (cl_uint k = 0; start % 5 != 0 && k < start % 13; ++k) {
        if (k % 4 != 1) value = value % 3 == 2 ? value / 2 : (value + (value % 3 == 0 ? 7 : 0)) ^ k;
    }
    return value;
}

cl_uint looked_up(const Item& item) {
    constexpr cl_uint primes[] = {2, 3, 5, 7, 11, 13, 17, 19};
    const cl_uint value = item.in[item.i];
    return primes[value % 8] + (value >> 31 == 0 ? 'a' + 100 : 'b' + 200) + "text"[value % 4];
}

constexpr struct Case {
    const char* name;
    const char* summary;
    cl_uint (*expected)(const Item&);
    int language = 0;
    int repeats = 1;
} cases[] = {{"barrier/local", "reverse each group through local memory", reversed},
             {"barrier/global", "reverse each group through global memory", reversed},
             {"barrier/work_group_barrier", "reverse each group, with both forms of work_group_barrier", reversed, 200},
             {"barrier/loop", "barriers in a function, in a loop whose length differs by group", rotated},
             {"barrier/branch", "a barrier in a branch of a loop", [](auto& item) { return item.opposite() + 3; }},
             {"barrier/reduction",
              "an uneven loop and then a tree reduction, with the least value first, last and between", least},
             {"barrier/first_item", "a branch for item 0 after a barrier",
              [](auto& item) { return item.in[item.i] + (item.me == 0 ? 4 : 0); }},
             {"barrier/private_array", "keep a private array across a barrier",
              [](auto& item) { return item.in[item.i] + item.opposite() % 16; }},
             {"local/partly_active", "only 16 items write between two barriers, 100 times",
              [](auto& item) { return item.n - 1 - item.me < 16 ? item.opposite() : 4; }, 0, 100},
             {"local/variables", "local arrays and a scalar beside a local argument",
              [](auto& item) {
                  return item.opposite() % 256 + (item.opposite() >> 8) + (item.opposite() >> 16) +
                         item.in[item.first + item.n - 1];
              }},
             {"async/copy_in", "async_work_group_copy to local memory", reversed},
             {"async/copy_out", "two async_work_group_copy calls to global memory", reversed},
             {"async/strided_in", "async_work_group_strided_copy to local memory",
              [](auto& item) { return item.in[item.group + groups * item.me]; }},
             {"async/strided_out", "async_work_group_strided_copy to global memory",
              [](auto& item) { return item.in[item.i % groups * item.n + item.i / groups]; }},
             {"async/vectors", "async_work_group_copy of float4", [](auto& item) { return item.in[item.i]; }},
             {"control/divergence", "loops, a switch and returns that differ from item to item", diverged},
             {"constant/table", "index arrays, structs and a string in constant memory", looked_up}};

void run_case(Run& run, const Case& row) {
    std::string name = row.name;
    std::ranges::replace(name, '/', '_');
    const cl::Kernel kernel = run.kernel(name);
    const auto n = static_cast<cl_uint>(run.group_size(kernel, 256));
    run.step(fmt::format("groups of {}", n));
    auto in = run.random.values<cl_uint>(groups * n);
    // The extreme value of a group, where a reduction is likeliest to lose it.
    in[0] = 5;
    in[n + n / 2] = 6;
    in[3 * n - 1] = 7;
    const cl::Buffer device_in = run.upload(in);
    std::vector<cl_uint> expected(in.size());
    for (cl_uint i = 0; i < in.size(); ++i) expected[i] = row.expected({in, i, n});

    for (int repeat = 0; repeat < (run.info.is_simulator() ? 1 : row.repeats); ++repeat) {
        const cl::Buffer out = run.output<cl_uint>(in.size());
        run.launch(kernel, in.size(), n, device_in, out, cl::Local(n * sizeof(cl_uint)), groups);
        run.compare("out", run.read<cl_uint>(out), expected);
    }
}

void add_checks(Registry& registry) {
    const Batch* batch = registry.batch({.name = "groups", .head = kernel_text("groups.cl")});
    for (const Case& row : cases) {
        registry.add({fmt::format("execution/{}", row.name),
                      row.summary,
                      {.language = row.language},
                      batch,
                      kernel_text("groups.cl", row.name),
                      [&row](Run& run) { run_case(run, row); }});
    }
}

const Area area(add_checks);

}  // namespace
}  // namespace clkit::checks
