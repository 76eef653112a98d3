// Every atomic operation, for the value that it stores and the value that it returns.

#include <algorithm>
#include <memory>

#include "checks/atomics/operations.hpp"

namespace clkit::checks {
namespace {

using Scope = AtomicOperation::Scope;

// A value at the start of eight bytes.
using Cell = std::uint64_t;

Cell cell_of(const Type& type, Bits bits) {
    Cell cell = 0x5A5A5A5A5A5A5A5A;
    type.store(&cell, bits);
    return cell;
}

constexpr int most_forms = 2;

void require_capability(Run& run, const AtomicOperation& operation) {
    if (operation.capability == 0) return;
    constexpr cl_device_info of_float = 0x4231, of_double = 0x4232;  // CL_DEVICE_..._FP_ATOMIC_CAPABILITIES_EXT
    cl_bitfield capabilities = 0;
    run.device.getInfo(operation.forms[0].type->size == 4 ? of_float : of_double, &capabilities);
    if ((capabilities & operation.capability) == 0) run.unsupported(operation.macro);
}

// Who works on which cell, and with what.
struct Plan {
    std::vector<Cell> cells, operands;  // v and c for each work-item
    std::vector<cl_uint> targets;
};

// The first half of the work-items have a cell each, and try every pair of special values. The rest crowd together.
Plan make_plan(Run& run, const AtomicOperation& operation, const Type& type, std::size_t count, std::size_t group) {
    const auto special = special_values(type);
    // Reals are small whole numbers, which add up exactly in any order.
    const auto value = [&](std::size_t choice) {
        if (type.is_real()) return type.encode(run.random.next(-500, 500));
        return choice < special.size() ? special[choice] : random_value(type, run.random);
    };
    const std::size_t crowd = operation.scope == Scope::device && !operation.in_local_memory ? count / 2 : group;
    Plan plan;
    for (std::size_t i = 0; i < count; ++i) {
        const bool alone = i < count / 2 || operation.scope == Scope::work_item;
        const std::size_t target = alone ? i : i / crowd * crowd + i % std::min<std::size_t>(crowd, 2);
        plan.cells.push_back(cell_of(type, value(alone ? i % 16 : i)));
        plan.targets.push_back(target);
        // The comparand matches, differs in one bit, or is what a neighbour may have stored.
        const Bits start = type.load(&plan.cells[target]);
        const Bits near_miss = type.is_real() ? value(i) : start ^ Bits{1} << (i / 3 % type.bit_count());
        const Bits comparand = i % 3 == 0 ? start : alone ? near_miss : type.load(&plan.operands[2 * i - 4]);
        plan.operands.insert(plan.operands.end(), {cell_of(type, value(i / 16)), cell_of(type, comparand)});
    }
    return plan;
}

// In whatever order the operations on a cell took place, each saw what another left. So the values that were ever put
// there, the first included, are the values that were returned, and the last.
void verify(Run& run, const AtomicOperation& operation, const Type& type, const Plan& plan,
            const std::vector<Cell>& final, const std::vector<Cell>& returned) {
    const auto left_by = [&](std::size_t item) {
        return operation.effect(type, type.load(&returned[item]), type.load(&plan.operands[2 * item]),
                                type.load(&plan.operands[2 * item + 1]));
    };
    std::vector<std::vector<std::size_t>> users(plan.cells.size());
    for (std::size_t item = 0; item < plan.targets.size(); ++item) users[plan.targets[item]].push_back(item);

    for (std::size_t cell = 0; cell < plan.cells.size(); ++cell) {
        const Bits start = type.load(&plan.cells[cell]), end = type.load(&final[cell]);
        std::vector<Bits> put{start}, taken{end};
        for (const std::size_t item : users[cell]) {
            put.push_back(left_by(item));
            taken.push_back(type.load(&returned[item]));
        }
        if (users[cell].size() == 1) {
            const std::size_t item = users[cell][0];
            const auto situation = [&] {
                return fmt::format("with *p = {}, v = {} and c = {}, it ", type.text(start),
                                   type.text(type.load(&plan.operands[2 * item])),
                                   type.text(type.load(&plan.operands[2 * item + 1])));
            };
            if (taken[1] != start) run.fail_at(returned[item], situation() + "returns *p", type.text(taken[1]));
            if (end != put[1]) run.fail_at(final[cell], situation() + "leaves " + type.text(put[1]), type.text(end));
        }
        if (!std::ranges::is_permutation(put, taken)) {
            run.fail_at(final[cell],
                        fmt::format("{} work-items that share a value each see what another left", users[cell].size()),
                        fmt::format("no order of them leads from {} to {}", type.text(start), type.text(end)));
        }
        if (final[cell] != cell_of(type, end)) run.fail_at(final[cell], "the next value is untouched", "it changed");
    }
}

void apply(Run& run, const AtomicOperation& operation) {
    require_capability(run, operation);
    constexpr std::size_t count = 512;
    const cl::Kernel kernel = run.kernel("apply");
    const std::size_t group = run.group_size(kernel, 64);
    cl_int number = run.slot() * most_forms;
    for (const AtomicForm& form : operation.forms) {
        run.step(fmt::format("{} on {}", form.code, form.cell_type));
        Plan plan = make_plan(run, operation, *form.type, count, group);
        const auto copy = [&](auto& values) {
            return cl::Buffer(run.context, CL_MEM_COPY_HOST_PTR, values.size() * sizeof values[0], values.data());
        };
        std::vector<Cell> unwritten(count, cell_of(char_type, 0x77));
        const cl::Buffer cells = copy(plan.cells), targets = copy(plan.targets), operands = copy(plan.operands);
        const cl::Buffer returned = copy(unwritten);
        run.launch(kernel, count, group, number++, cl_int{operation.in_local_memory}, cells, targets, operands,
                   returned);
        const auto results = run.read<Cell>(returned);
        if (!operation.macro.empty() && results == unwritten)
            run.fail(operation.macro + " is defined, as the device's capabilities say",
                     "the code under it did not run");
        verify(run, operation, *form.type, plan, run.read<Cell>(cells), results);
    }
}

std::string apply_code(const AtomicOperation& operation) {
    std::string code = operation.macro.empty() ? "" : "#ifdef " + operation.macro + "\n";
    for (std::size_t i = 0; i < operation.forms.size(); ++i) {
        const AtomicForm& form = operation.forms[i];
        code += fmt::format(
            "case SLOT * {} + {}: {{ volatile {space} {cell}* p = (volatile {space} {cell}*){space}_cell; "
            "{type} v = AS({type}, operands + 2 * id), c = AS({type}, operands + 2 * id + 1), old; "
            "{code} AS({type}, returned + id) = old; }} break;\n",
            most_forms, i, fmt::arg("space", operation.in_local_memory ? "local" : "global"),
            fmt::arg("cell", form.cell_type), fmt::arg("type", form.type->name), fmt::arg("code", form.code));
    }
    return operation.macro.empty() ? code : code + "#endif";
}

// On a CPU, work-groups overlap only if they take a while, and on a busy one not always then. So this goes on until
// they have, or for a few rounds.
void contend(Run& run, const Type& type) {
    constexpr std::size_t count = 16;
    const cl_uint rounds = run.info.is_simulator() ? 32 : 8192;
    const cl::Buffer seeds = run.upload(run.random.values<cl_uint>(count, 0, 1000));
    const cl::Buffer cell = run.output<Cell>(1), changes = run.output<Cell>(count), counts = run.output<cl_uint>(count);
    std::size_t interruptions = 0;
    for (int attempt = 0; attempt < 6 && interruptions < 16 * count; ++attempt) {
        const Cell start = cell_of(type, type.top_bit() - 5000);
        run.queue.enqueueWriteBuffer(cell, CL_TRUE, 0, sizeof start, &start);
        run.launch(run.kernel("contend"), count, 1, run.slot(), rounds, cell, seeds, changes, counts);
        Bits total = type.load(&start);
        for (const Cell& change : run.read<Cell>(changes, count)) total += type.load(&change);
        const auto end = run.read<Cell>(cell, 1);
        if (type.load(end.data()) != type.wrap(total)) {
            run.fail_at(end[0], fmt::format("the changes of {} calls add up, to {}", count * rounds, type.text(total)),
                        type.text(type.load(end.data())) + ": some were lost");
        }
        for (const cl_uint seen : run.read<cl_uint>(counts, count)) interruptions += seen;
    }
}

void add_checks(Registry& registry) {
    const auto batch = [&](const std::string& name, const std::string& kernel) {
        return registry.batch({name, kernel_text("atomics.cl") + kernel_text("atomics.cl", kernel),
                               kernel_text("atomics.cl", kernel + "_end")});
    };
    const Batch *legacy = batch("atomics", "apply"), *c11 = batch("C11 atomics", "apply");
    const Batch* contention = batch("contention", "contend");

    for (AtomicOperation& listed : atomic_operations()) {
        const auto operation = std::make_shared<const AtomicOperation>(std::move(listed));
        registry.add({operation->id, operation->summary, operation->needs,
                      operation->id.starts_with("atomics/c11") ? c11 : legacy, apply_code(*operation),
                      [operation](Run& run) { apply(run, *operation); }});

        if (operation->outcome.empty()) continue;
        const AtomicForm& form = operation->forms.back();
        registry.add({operation->id + "/contended", operation->call + " from many work-groups at once",
                      operation->needs, contention,
                      fmt::format("case SLOT: {{ volatile global {0}* p = (volatile global {0}*)global_cell; "
                                  "CONTEND({1}, {2}, {3}) }} break;",
                                  form.cell_type, form.type->name, operation->call, operation->outcome),
                      [type = form.type](Run& run) { contend(run, *type); }});
    }
}

const Area area(add_checks);

}  // namespace
}  // namespace clkit::checks
