// Ranges of one to three dimensions, and the work-item functions.

#include <algorithm>

#include "checks/api.hpp"

namespace clkit::checks {
namespace {

using Sizes = std::array<std::size_t, 4>;  // the fourth is beyond every range

struct Shape {
    const char* name;
    cl_uint dimensions;
    Sizes global, local, offset;  // a local size of 0 leaves the choice to the driver
};

// Few local sizes, since each is compiled anew.
constexpr Shape shapes[] = {{"1d", 1, {44, 1, 1, 1}, {4, 1, 1, 1}},
                            {"1d_one_group", 1, {4, 1, 1, 1}, {4, 1, 1, 1}},
                            {"1d_offset", 1, {44, 1, 1, 1}, {4, 1, 1, 1}, {7}},
                            {"1d_large_offset", 1, {12, 1, 1, 1}, {4, 1, 1, 1}, {2'000'000'003}},
                            {"1d_prime_any_group", 1, {97, 1, 1, 1}, {}},
                            {"2d", 2, {15, 8, 1, 1}, {3, 2, 1, 1}},
                            {"2d_offset", 2, {15, 8, 1, 1}, {3, 2, 1, 1}, {5, 70001}},
                            {"3d", 3, {10, 9, 8, 1}, {2, 3, 4, 1}},
                            {"3d_offset", 3, {10, 9, 8, 1}, {2, 3, 4, 1}, {3, 11, 6}},
                            {"3d_offset_any_group", 3, {6, 5, 4, 1}, {}, {0, 2, 9}}};
constexpr Shape ragged_shapes[] = {{"1d", 1, {46, 1, 1, 1}, {4, 1, 1, 1}},
                                   {"3d", 3, {5, 7, 9, 1}, {2, 3, 4, 1}, {3, 11, 6}}};

// In the order of a record.
constexpr const char* functions[] = {"get_work_dim",         "get_global_size",    "get_global_id",
                                     "get_global_offset",    "get_local_size",     "get_local_id",
                                     "get_num_groups",       "get_group_id",       "get_enqueued_local_size",
                                     "get_global_linear_id", "get_local_linear_id"};
constexpr std::size_t record_size = std::size(functions), functions_of_1_1 = 8, local_size_field = 4;

cl::NDRange range_of(const Sizes& sizes, cl_uint dimensions) {
    if (std::ranges::count(sizes, 0) == std::ssize(sizes)) return cl::NullRange;
    if (dimensions == 1) return {sizes[0]};
    return dimensions == 2 ? cl::NDRange(sizes[0], sizes[1]) : cl::NDRange(sizes[0], sizes[1], sizes[2]);
}

cl_uint4 vector_of(const Sizes& sizes) {
    return {{static_cast<cl_uint>(sizes[0]), static_cast<cl_uint>(sizes[1]), static_cast<cl_uint>(sizes[2]), 0}};
}

std::array<std::size_t, record_size> expected_record(const Shape& shape, std::size_t item, std::size_t d) {
    const auto& [name, dimensions, global, local, offset] = shape;
    const Sizes at{item % global[0], item / global[0] % global[1], item / global[0] / global[1], 0};
    const auto own_size = [&](std::size_t axis) {
        return std::min(local[axis], global[axis] - at[axis] / local[axis] * local[axis]);
    };
    const std::size_t local_linear =
        (at[2] % local[2] * own_size(1) + at[1] % local[1]) * own_size(0) + at[0] % local[0];
    return {dimensions,
            global[d],
            at[d] + offset[d],
            offset[d],
            own_size(d),
            at[d] % local[d],
            divide_up(global[d], local[d]),
            at[d] / local[d],
            local[d],
            item,
            local_linear};
}

// Checks the fields from `first` up to `last`, for the dimensions below `asked`.
void describe(Run& run, Shape shape, std::size_t first, std::size_t last, cl_uint asked = 3) {
    run.step(fmt::format("the range {}", shape.name));
    cl::Kernel kernel = run.kernel("describe");
    const auto& limits = run.info.max_item_sizes;
    const bool fits = shape.local[0] * shape.local[1] * shape.local[2] <=
                          kernel.getWorkGroupInfo<CL_KERNEL_WORK_GROUP_SIZE>(run.device) &&
                      shape.local[0] <= limits.at(0) && shape.local[1] <= limits.at(1) &&
                      shape.local[2] <= limits.at(2);
    if (!fits) shape.local.fill(1);

    const std::size_t items = shape.global[0] * shape.global[1] * shape.global[2];
    const cl::Buffer device_records = run.output<cl_uint>(items * asked * record_size);
    const cl::Buffer visits = run.in_out(std::vector<cl_uint>(items + 1));
    Run::set_arguments(kernel, device_records, visits, vector_of(shape.global), vector_of(shape.offset), asked);
    run.queue.enqueueNDRangeKernel(kernel, range_of(shape.offset, shape.dimensions),
                                   range_of(shape.global, shape.dimensions), range_of(shape.local, shape.dimensions));
    run.compare("the visits to each item, and lastly to any outside the range: visits", run.read<cl_uint>(visits),
                [&](std::size_t i) { return i < items ? 1 : 0; });

    const auto records = run.read<cl_uint>(device_records);
    const bool driver_chose = shape.local[0] == 0;
    if (driver_chose) {
        shape.local.fill(1);
        for (std::size_t d = 0; d < 3; ++d) shape.local[d] = std::max(1U, records[d * record_size + local_size_field]);
    }
    if (language_version(run.info) < 200) last = std::min(last, functions_of_1_1);
    for (std::size_t i = 0; i < items * asked; ++i) {
        const auto expected = expected_record(shape, i / asked, i % asked);
        for (std::size_t field = first; field < last; ++field) {
            const cl_uint& actual = records[i * record_size + field];
            if (actual == expected[field]) continue;
            run.fail_at(actual,
                        fmt::format("{} is {} for dimension {} of item {}", functions[field], expected[field],
                                    i % asked, i / asked),
                        std::to_string(actual));
        }
    }
}

void visit(Run& run, const cl::NDRange& global, const cl::NDRange& local) {
    Bytes expected(global[0] * global[1] * global[2]);
    const cl::Buffer visits = run.in_out(expected);
    run.launch(run.kernel("visit"), global, local, visits);
    for (std::size_t i = 0; i < expected.size(); ++i) expected[i] = 1 + i % 7;
    expect_contents(run, "each item's mark", visits, expected);
}

void refuse_bad_ranges(Run& run) {
    cl::Kernel kernel = run.kernel("visit");
    const auto launch = [&](const cl::NDRange& global, const cl::NDRange& local) {
        return [&, global, local] { run.queue.enqueueNDRangeKernel(kernel, cl::NullRange, global, local); };
    };
    expect_refusal(run, "an argument that was never set", CL_INVALID_KERNEL_ARGS, launch(1, 1));
    const std::size_t too_many = 2 * run.info.max_group_size;
    const cl::Buffer visits = run.output<char>(too_many + 16);
    kernel.setArg(0, visits);
    if (run.info.max_group_size > 1 && !run.offers(Feature::non_uniform_groups)) {
        expect_refusal(run, "7 items in groups of 2", CL_INVALID_WORK_GROUP_SIZE, launch(7, 2));
    }
    const cl::NDRange oversized(run.info.max_group_size, 2);
    if (run.info.max_group_size <= run.info.max_item_sizes.at(0) && run.info.max_item_sizes.at(1) > 1) {
        expect_refusal(run, "a group of twice the device's limit", CL_INVALID_WORK_GROUP_SIZE,
                       launch(oversized, oversized));
    }
}

void launch_nothing(Run& run) {
    const cl::Buffer visits = run.in_out(Bytes(1));
    run.launch(run.kernel("visit"), 0, cl::NullRange, visits);
    expect_contents(run, "the mark of item 0", visits, Bytes(1));
}

void add_checks(Registry& registry) {
    const Batch* batch = registry.batch({.name = "ranges", .head = kernel_text("ranges.cl")});
    const auto add = [&](const std::string& name, const std::string& summary, std::function<void(Run&)> body,
                         const Needs& needs = {}) {
        registry.add({"execution/" + name, summary, needs, batch, "", std::move(body)});
    };
    for (const Shape& shape : shapes) {
        add(fmt::format("range/{}", shape.name), "every item of the range runs once and knows its place",
            [&shape](Run& run) { describe(run, shape, 0, functions_of_1_1); });
    }
    for (const Shape& shape : ragged_shapes) {
        add(fmt::format("range/non_uniform_{}", shape.name), "a range that is no multiple of its groups",
            [&shape](Run& run) { describe(run, shape, 0, record_size); }, {{Feature::non_uniform_groups}});
    }
    for (std::size_t field = 0; field < record_size; ++field) {
        add(fmt::format("work_item/{}", functions[field]),
            "call it in ranges of 1, 2 and 3 dimensions, with and without offsets",
            [field](Run& run) {
                for (const Shape& shape : shapes) describe(run, shape, field, field + 1);
            },
            {.language = field < functions_of_1_1 ? 0 : 200});
    }
    add("work_item/fourth_dimension", "ask the work-item functions about dimension 3",
        [](Run& run) { describe(run, shapes[8], 0, functions_of_1_1, 4); });

    add("range/millions", "five million items",
        [](Run& run) { visit(run, {run.info.is_simulator() ? 70000U : 5'000'000U, 1, 1}, cl::NullRange); });
    add("range/many_groups", "70,001 groups along each dimension in turn", [](Run& run) {
        const std::size_t many = run.info.is_simulator() ? 1001 : 70001;
        for (const auto& global : {cl::NDRange(many, 2, 1), cl::NDRange(2, many, 1), cl::NDRange(1, 2, many)})
            visit(run, global, {1, 1, 1});
    });
    add("range/empty", "a range of no items", launch_nothing, {.version = 210});
    add("range/errors", "launch what cannot be launched", refuse_bad_ranges);
}

const Area area(add_checks);

}  // namespace
}  // namespace clkit::checks
