// The common functions. Where only float has a limit, double gets the same, and half a few ULPs of its operands.

#include <algorithm>
#include <cmath>

#include "checks/builtins/math_references.hpp"
#include "checks/builtins/operation.hpp"

namespace clkit::checks {
namespace {

// The form, and its overload in which the arguments at `scalars` are not vectors.
std::vector<Form> with_scalar_overload(const Form& form, std::initializer_list<unsigned> scalars) {
    Form overload = form;
    for (const unsigned argument : scalars) overload.arguments[argument].lanes = 1;
    overload.widths = vectors_only;
    return {form, overload};
}

Expected clamp(const Call& call) {
    if (!(call.y.real <= call.z.real)) return anything;
    return of_any_zero_sign(rounded(std::fmin(std::fmax(call.x.real, call.y.real), call.z.real)));
}

Expected choose(const Call& call, bool larger) {
    const Real x = call.x.real, y = call.y.real;
    if (!std::isfinite(x) || !std::isfinite(y)) return anything;
    return of_any_zero_sign(rounded(larger ? std::max(x, y) : std::min(x, y)));
}

Expected mix(const Call& call) {
    return within(call.x.real + (call.y.real - call.x.real) * call.z.real, &call.type == &half_type ? 0x1p-6L : 1e-3L);
}

Expected smoothstep(const Call& call) {
    const Real t = std::clamp<Real>((call.z.real - call.x.real) / (call.y.real - call.x.real), 0, 1);
    return within(t * t * (3 - 2 * t), &call.type == &half_type ? 0x1p-6L : 1e-5L);
}

Expected sign(const Call& call) {
    const Real x = call.x.real;
    return std::isnan(x) ? of_any_zero_sign(rounded(0)) : rounded(x == 0 ? x : std::copysign(Real{1}, x));
}

// Each argument from a range of its own.
Inputs between(const Type& type, std::array<std::array<Real, 2>, 3> ranges) {
    return {[&type, ranges](Random& random) {
        Rows rows(96);
        for (std::size_t row = 0; row < rows.size(); ++row) {
            for (std::size_t i = 0; i < ranges.size(); ++i) {
                const auto [low, high] = ranges[i];
                rows[row][i] = type.encode(row % 7 == i    ? low
                                           : row % 11 == i ? high
                                                           : random_between(low, high, random));
            }
        }
        return rows;
    }};
}

}  // namespace

void add_common(Operations& operations) {
    operations.start_family(2);
    for (const Type* real : real_types) {
        const Type& type = *real;
        const auto add = [&](const std::string& name, std::vector<Form> forms, std::vector<Inputs> inputs = {}) {
            operations.add(
                {id_of("common", type, name), name + " at every vector width", std::move(forms), std::move(inputs)});
        };
        const std::vector<Operand> one{type}, two{type, type}, three{type, type, type};
        add("clamp", with_scalar_overload({"clamp(x, y, z)", three, one, clamp}, {1, 2}));
        add("max", with_scalar_overload({"max(x, y)", two, one, [](const Call& c) { return choose(c, true); }}, {1}));
        add("min", with_scalar_overload({"min(x, y)", two, one, [](const Call& c) { return choose(c, false); }}, {1}));
        add("degrees", {{"degrees(x)", one, one, [](const Call& c) { return within_ulps(c.x.real * (180 / pi), 2); }}});
        add("radians", {{"radians(x)", one, one, [](const Call& c) { return within_ulps(c.x.real * (pi / 180), 2); }}});
        const Form sign_form{"sign(x)", one, one, sign};
        std::vector sign_inputs{all_kinds_of_values(sign_form)};
        add_corner(sign_inputs, {sign_inputs[0].rows, "/minus_zero", "at -0", false, at_minus_zero});
        add("sign", {sign_form}, std::move(sign_inputs));
        const auto step = [](const Call& call) { return rounded(call.y.real < call.x.real ? 0 : 1); };
        add("step", with_scalar_overload({"step(x, y)", two, one, step}, {0}));
        add("mix", with_scalar_overload({"mix(x, y, z)", three, one, mix}, {2}),
            {between(type, {{{-2, 2}, {-2, 2}, {0, 1}}})});
        add("smoothstep", with_scalar_overload({"smoothstep(x, y, z)", three, one, smoothstep}, {0, 1}),
            {between(type, {{{-2, 0}, {0.5, 2}, {-3, 3}}})});
    }
}

}  // namespace clkit::checks
