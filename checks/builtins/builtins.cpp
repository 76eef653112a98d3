// Turns the operations of every family into checks, and packs them into programs.

#include <algorithm>
#include <memory>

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

class Packer : public Operations {
public:
    explicit Packer(Registry& registry) : registry_(registry) {}

    void start_family(double cost, const std::string& options) override {
        cost_ = cost;
        options_ = options;
    }

    void add(Operation given) override {
        if (given.inputs.empty()) given.inputs = {all_kinds_of_values(given.forms[0])};
        const auto operation = std::make_shared<const Operation>(std::move(given));
        const Needs needs = needs_of(*operation);

        // Most devices lack half, and would be left with programs that are nearly empty.
        const bool uses_half = std::ranges::count(needs.features, Feature::fp16) > 0;
        Program& program = programs_[uses_half ? 1 : 0];
        if (program.batch == nullptr || program.cost > milliseconds_for_a_program ||
            program.batch->options != options_) {
            program = {registry_.batch({"from " + operation->id, head_, tail_, options_})};
        }
        const unsigned first_case = program.cases;
        for (const Form& form : operation->forms) program.cases += form.widths.size();
        program.cost += cost_ * (program.cases - first_case);

        // The checks of one operation share its cases, whichever of them are to run.
        const std::string code = fmt::format("#ifndef CASES_FROM_{0}\n#define CASES_FROM_{0}\n{1}#endif", first_case,
                                             kernel_cases(*operation, first_case));
        for (const Inputs& inputs : operation->inputs) {
            registry_.add({.id = operation->id + inputs.id_suffix,
                           .summary = operation->summary + (inputs.description.empty() ? "" : ", ") + inputs.description,
                           .needs = needs,
                           .batch = program.batch,
                           .code = code,
                           .body = [operation, first_case, &inputs](Run& run) {
                               evaluate(run, *operation, first_case, inputs.rows(run.random));
                           }});
        }
    }

private:
    struct Program {
        const Batch* batch = nullptr;
        unsigned cases = 0;
        double cost = 0;
    };

    Registry& registry_;
    const std::string head_ = kernel_text("operations.cl"), tail_ = kernel_text("operations.cl", "tail");
    Program programs_[2];
    double cost_ = 0;
    std::string options_;
};

void add_checks(Registry& registry) {
    Packer packer(registry);
    for (const auto add_family : {add_constants, add_operators, add_integer, add_common, add_geometric, add_relational,
                                  add_conversions, add_vectors, add_math}) {
        add_family(packer);
    }
}

const Area area(add_checks);

}  // namespace
}  // namespace clkit::checks
