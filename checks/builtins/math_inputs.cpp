#include "checks/builtins/math_inputs.hpp"

#include <algorithm>
#include <cmath>

#include "checks/builtins/math_references.hpp"

namespace clkit::checks {
namespace {

// Across the range, close to zero, and on the quarters, where ties and exact results lie.
Rows everyday_rows(const Types& types, Real low, Real high, Random& random) {
    Rows rows = uniform_rows(types, low, high, random);
    rows = joined(rows, uniform_rows(types, std::max(low, Real{-2}), std::min(high, Real{2}), random));
    for (std::size_t i = 0; i < rows.size(); ++i) {
        for (std::size_t argument = 0; argument < types.size(); ++argument) {
            const Type& type = *types[argument];
            const Real value = type.value(rows[i][argument]);
            Real changed = value;
            if (i % 4 == 0) changed = std::trunc(value * 4) / 4;
            if (i % 8 == 1 && low <= 0) changed = value / 4096;
            if (i % 4 == 2 && argument == 1) changed = std::trunc(value);
            if (!type.is_real()) changed = random.next(-12, 12);
            rows[i][argument] = type.encode(changed == 0 ? 1 : changed);
        }
    }
    return rows;
}

// Every magnitude, and closely those at which exponentials overflow and trigonometry must reduce its argument.
Rows extreme_rows(const Types& types, Random& random) {
    const Type& type = *types[0];
    const Real reach = type.max_exponent + type.digits;
    Rows rows = joined(random_rows(types, random), uniform_rows(types, -reach, reach, random));
    for (std::size_t i = 0; i < rows.size(); i += 2) {
        const Real middling = std::ldexp(random_between(-1, 1, random), random.next(-type.digits, type.digits + 4));
        rows[i][0] = type.encode(i % 8 == 0 ? 1 + random_between(-0.01L, 0.01L, random) : middling);
        if (types.size() > 1 && i % 4 == 0) rows[i][1] = types[1]->encode(random.next(-2000, 2000));
    }
    return rows;
}

// Neighbouring lanes that need different paths through the function.
Rows mixed_rows(const Types& types, Random& random) {
    const Rows special = special_rows(types, random);
    Rows rows = extreme_rows(types, random);
    for (std::size_t i = 0; i < rows.size(); i += 3) rows[i] = special[random.bits() % special.size()];
    rows.resize(rows.size() / 2);
    return rows;
}

// Results that libraries often get wrong. Each has a check of its own, so that it hides no other fault.
struct Corner {
    std::string_view function;
    const char* id_suffix;
    const char* description;
    bool (*covers)(const Call& call);
};

bool is_whole(Real x) { return std::isfinite(x) && x == std::floor(x); }
bool at_whole_number(const Call& call) { return call.x.real != 0 && is_whole(call.x.real); }
bool on_subnormal(const Call& call) {
    return call.type.is_subnormal(call.x.real) || call.type.is_subnormal(call.y.real);
}

const Corner corners[] = {
    {"sinpi", "/zeros", "at whole numbers", at_whole_number},
    {"tanpi", "/zeros", "at whole numbers", at_whole_number},
    {"tanpi", "/minus_zero", "at -0", at_minus_zero},
    {"cospi", "/zeros", "between whole numbers", [](const Call& call) { return cos_pi(call.x.real) == 0; }},
    {"atanpi", "/minus_zero", "at -0", at_minus_zero},
    {"fract", "/minus_zero", "where the result is -0",
     [](const Call& call) { return call.result == 0 && (at_minus_zero(call) || call.x.real == -infinity); }},
    {"tanh", "/infinity", "at infinity", [](const Call& call) { return std::isinf(call.x.real); }},
    {"frexp", "/abnormal", "on zero, subnormals, infinity and NaN",
     [](const Call& call) { return !std::isnormal(call.x.real) || call.type.is_subnormal(call.x.real); }},
    {"fmod", "/subnormal", "on subnormals", on_subnormal},
    {"remainder", "/subnormal", "on subnormals", on_subnormal},
    {"remquo", "/subnormal", "on subnormals", on_subnormal},
    {"pow", "/subnormal", "on subnormals", on_subnormal},
    {"pown", "/subnormal", "on subnormals", on_subnormal},
    {"powr", "/subnormal", "on subnormals", on_subnormal},
    {"rootn", "/subnormal", "on subnormals", on_subnormal},
    {"lgamma_r", "/poles", "for the sign at poles",
     [](const Call& call) { return call.result == 1 && call.x.real <= 0 && is_whole(call.x.real); }},
    {"lgamma_r", "/positive", "for the sign where gamma is positive", [](const Call& call) {
         const Real x = call.x.real;
         return call.result == 1 && (x > 0 || (!is_whole(x) && is_whole(std::floor(x) / 2)));
     }}};

}  // namespace

std::vector<Inputs> math_inputs(std::string_view name, const Types& types, Real low, Real high) {
    const auto everyday = [=](Random& random) { return everyday_rows(types, low, high, random); };
    const auto special = [=](Random& random) { return special_rows(types, random); };
    const auto extreme = [=](Random& random) { return joined(special(random), extreme_rows(types, random)); };
    const auto mixed = [=](Random& random) { return mixed_rows(types, random); };
    std::vector<Inputs> inputs{{everyday},
                               {extreme, "/extremes", "on special values and across the type's range", true},
                               {mixed, "/mixed", "on unlike values in neighbouring lanes"}};
    for (const Corner& corner : corners) {
        if (corner.function == name)
            add_corner(inputs, {special, corner.id_suffix, corner.description, true, corner.covers});
    }
    return inputs;
}

}  // namespace clkit::checks
