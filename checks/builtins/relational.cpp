// The relational functions: comparisons and tests of reals, any and all, and the selections.

#include <cmath>

#include "checks/builtins/operation.hpp"

namespace clkit::checks {
namespace {

struct Test {
    std::string_view call;
    bool (*holds)(const Type& type, Real x, Real y);
};

#define OF(expression) []([[maybe_unused]] const Type& type, Real x, [[maybe_unused]] Real y) { return expression; }

const Test tests[] = {{"isequal(x, y)", OF(x == y)},
                      {"isnotequal(x, y)", OF(x != y)},
                      {"isgreater(x, y)", OF(x > y)},
                      {"isgreaterequal(x, y)", OF(x >= y)},
                      {"isless(x, y)", OF(x < y)},
                      {"islessequal(x, y)", OF(x <= y)},
                      {"islessgreater(x, y)", OF(x < y || x > y)},
                      {"isordered(x, y)", OF(!std::isunordered(x, y))},
                      {"isunordered(x, y)", OF(std::isunordered(x, y))},
                      {"isfinite(x)", OF(std::isfinite(x))},
                      {"isinf(x)", OF(std::isinf(x))},
                      {"isnan(x)", OF(std::isnan(x))},
                      {"isnormal(x)", OF(std::isfinite(x) && std::abs(x) >= type.smallest_normal())},
                      {"signbit(x)", OF(std::signbit(x))}};

#undef OF

void add(Operations& operations, const Type& type, const std::string& name, std::vector<Form> forms,
         std::vector<Inputs> inputs = {}) {
    operations.add(
        {id_of("relational", type, name), name + " at every vector width", std::move(forms), std::move(inputs)});
}

void add_test(Operations& operations, const Type& type, const Test& test) {
    const std::string call(test.call);
    const std::vector<Operand> arguments(call.contains(',') ? 2 : 1, type);
    const auto reference = [&test](const Call& c) { return c.truth(test.holds(c.type, c.x.real, c.y.real)); };
    add(operations, type, call.substr(0, call.find('(')),
        {{call, arguments, {int_type}, reference, scalar_only},
         {call, arguments, {integer_type(type.size, true)}, reference, vectors_only}});
}

// Runs of 48 rows hold whole vectors of every width. In each run every sign agrees but those of one lane in 16.
Rows nearly_uniform_signs(const Type& type, Random& random) {
    Rows rows;
    for (const bool negative : {false, true}) {
        for (unsigned run = 0; run < 7; ++run) {
            for (unsigned i = 0; i < 48; ++i) {
                const bool stands_out = i % 16 == run * 3 + i / 16;
                const Bits magnitude = random.bits() & type.highest();
                rows.push_back({negative != stands_out ? magnitude | type.top_bit() : magnitude});
            }
        }
    }
    return rows;
}

void add_any_and_all(Operations& operations, const Type& type) {
    for (const bool all : {false, true}) {
        const auto reference = [all](const Call& call) {
            unsigned negative = 0;
            for (unsigned i = 0; i < call.width; ++i) negative += call.at(0, i).real < 0 ? 1 : 0;
            return exactly((all ? negative == call.width : negative > 0) ? 1 : 0);
        };
        const std::string name = all ? "all" : "any";
        add(operations, type, name, {{name + "(x)", {type}, {{int_type, 1}}, reference}},
            {{[&type](Random& random) { return nearly_uniform_signs(type, random); }}});
    }
}

Expected select(const Call& call) {
    const bool takes_y = (call.width == 1 ? call.z.bits : call.z.bits & call.type.top_bit()) != 0;
    return exactly(takes_y ? call.y.bits : call.x.bits);
}

Expected bitselect(const Call& call) { return exactly((call.x.bits & ~call.z.bits) | (call.y.bits & call.z.bits)); }

}  // namespace

void add_relational(Operations& operations) {
    operations.start_family(1.5);
    for (const Type* of : all_types) {
        const Type& type = *of;
        if (type.is_real()) {
            for (const Test& test : tests) add_test(operations, type, test);
        } else if (type.is_signed) {
            add_any_and_all(operations, type);
        }
        add(operations, type, "bitselect", {{"bitselect(x, y, z)", {type, type, type}, {type}, bitselect}});
        add(operations, type, "select",
            {{"select(x, y, z)", {type, type, integer_type(type.size, true)}, {type}, select},
             {"select(x, y, z)", {type, type, integer_type(type.size, false)}, {type}, select}});
    }
}

}  // namespace clkit::checks
