// Turns the operations of every family into checks, and packs them into programs.

#include <algorithm>
#include <memory>
#include <utility>

#include "checks/builtins/evaluation.hpp"

namespace clkit::checks {
namespace {

// Every program costs about 50 ms even when it is cached, and a large one holds up a core.
constexpr double milliseconds_for_a_program = 1500;

Needs needs_of(const Operation& operation) {
    Needs needs{.language = operation.language};
    if (!operation.extension.empty()) needs.extensions = {operation.extension};
    if (!operation.c_feature.empty()) needs.c_features = {operation.c_feature};
    for (const Form& form : operation.forms) {
        for (const auto* operands : {&form.arguments, &form.results}) {
            for (const Operand& operand : *operands) {
                const auto feature = operand.type->feature;
                if (feature && std::ranges::count(needs.features, *feature) == 0) needs.features.push_back(*feature);
            }
        }
    }
    return needs;
}

// Operations that are compiled together. Each has its position for a number.
struct Program {
    std::string options;
    double cost = 0;
    std::vector<std::shared_ptr<const Operation>> operations;
};

void register_checks(Registry& registry, const Program& program) {
    if (program.operations.empty()) return;
    // A run may leave out any of the checks, and those of one operation share its function.
    std::string kernel = kernel_text("operations.cl", "kernel");
    for (std::size_t i = 0; i < program.operations.size(); ++i) {
        kernel += fmt::format("#ifdef HAS_{0}\n    case {0}: CALL(operation_{0}); break;\n#endif\n", i);
    }
    const Batch* batch = registry.batch(
        {"from " + program.operations[0]->id, kernel_text("operations.cl"), kernel + "    }\n}\n", program.options});

    for (unsigned number = 0; number < program.operations.size(); ++number) {
        const auto& operation = program.operations[number];
        const Needs needs = needs_of(*operation);
        const std::string code = fmt::format(
            "#ifndef HAS_{0}\n#define HAS_{0}\nOPERATION(operation_{0}) {{ switch (form) {{\n{1}}} }}\n#endif", number,
            cases_of(*operation));
        for (const Inputs& inputs : operation->inputs) {
            registry.add(
                {.id = operation->id + inputs.id_suffix,
                 .summary = operation->summary + (inputs.description.empty() ? "" : ", ") + inputs.description,
                 .needs = needs,
                 .batch = batch,
                 .code = code,
                 .body = [operation, number, &inputs](Run& run) { evaluate(run, *operation, number, inputs); }});
        }
    }
}

class Packer : public Operations {
public:
    explicit Packer(Registry& registry) : registry_(registry) {}

    void start_family(double cost, const std::string& options) override {
        cost_ = cost;
        options_ = options;
    }

    void add(Operation operation) override {
        if (operation.inputs.empty()) operation.inputs = {all_kinds_of_values(operation.forms[0])};
        // Programs would be left nearly empty on the many devices that lack half or an extension.
        const bool is_rare = std::ranges::count(needs_of(operation).features, Feature::fp16) > 0;
        Program& program = open_[is_rare || !operation.extension.empty() ? 1 : 0];
        if (program.cost > milliseconds_for_a_program || program.options != options_) {
            register_checks(registry_, std::exchange(program, {options_}));
        }
        for (const Form& form : operation.forms) program.cost += cost_ * static_cast<double>(form.widths.size());
        program.operations.push_back(std::make_shared<const Operation>(std::move(operation)));
    }

    void finish() {
        for (const Program& program : open_) register_checks(registry_, program);
    }

private:
    Registry& registry_;
    Program open_[2];
    double cost_ = 0;
    std::string options_;
};

void add_checks(Registry& registry) {
    Packer packer(registry);
    for (const auto add_family : {add_constants, add_operators, add_integer, add_common, add_geometric, add_relational,
                                  add_conversions, add_vectors, add_math}) {
        add_family(packer);
    }
    packer.finish();
}

const Area area(add_checks);

}  // namespace
}  // namespace clkit::checks
