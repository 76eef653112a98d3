// The math functions, to the limits of the specification's tables "ULP Values for ... Built-in Math Functions".

#include <algorithm>
#include <climits>
#include <cmath>

#include "checks/builtins/math_inputs.hpp"
#include "checks/builtins/math_references.hpp"
#include "checks/builtins/operation.hpp"

namespace clkit::checks {
namespace {

using std::abs;

enum class Shape { unary, binary, ternary, with_int };

// In ULPs. Zero is "correctly rounded".
struct Limits {
    double of_float = 0, of_double = 0, of_half = 0, embedded_float = 0, embedded_half = 0;

    [[nodiscard]] double at(const Call& call) const {
        if (&call.type == &double_type) return of_double;
        if (&call.type == &half_type) return call.embedded_profile ? embedded_half : of_half;
        return call.embedded_profile ? embedded_float : of_float;
    }
};

struct Function {
    std::string_view name;
    Limits limits;
    Real low, high;  // its everyday arguments
    Real (*value)(Real x, Real y);
    Shape shape = Shape::unary;
};

#define OF(expression) []([[maybe_unused]] Real x, [[maybe_unused]] Real y) -> Real { return expression; }

const Function functions[] = {{"acos", {4, 4, 2, 4, 3}, -1, 1, OF(std::acos(x))},
                              {"acosh", {4, 4, 2, 4, 3}, 1, 20, OF(inverse_cosh(x))},
                              {"acospi", {5, 5, 2, 5, 3}, -1, 1, OF(std::acos(x) / pi)},
                              {"asin", {4, 4, 2, 4, 3}, -1, 1, OF(std::asin(x))},
                              {"asinh", {4, 4, 2, 4, 3}, -20, 20, OF(std::asinh(x))},
                              {"asinpi", {5, 5, 2, 5, 3}, -1, 1, OF(std::asin(x) / pi)},
                              {"atan", {5, 5, 2, 5, 3}, -20, 20, OF(std::atan(x))},
                              {"atan2", {6, 6, 2, 6, 3}, -20, 20, OF(std::atan2(x, y)), Shape::binary},
                              {"atan2pi", {6, 6, 2, 6, 3}, -20, 20, OF(std::atan2(x, y) / pi), Shape::binary},
                              {"atanh", {5, 5, 2, 5, 3}, -0.999L, 0.999L, OF(std::atanh(x))},
                              {"atanpi", {5, 5, 2, 5, 3}, -20, 20, OF(std::atan(x) / pi)},
                              {"cbrt", {2, 2, 2, 4, 2}, -1000, 1000, OF(std::cbrt(x))},
                              {"ceil", {}, -100, 100, OF(std::ceil(x))},
                              {"copysign", {}, -100, 100, OF(std::copysign(x, y)), Shape::binary},
                              {"cos", {4, 4, 2, 4, 2}, -100, 100, OF(std::cos(x))},
                              {"cosh", {4, 4, 2, 4, 3}, -10, 10, OF(std::cosh(x))},
                              {"cospi", {4, 4, 2, 4, 2}, -20, 20, OF(cos_pi(x))},
                              {"erf", {16, 16, 4, 16, 4}, -4, 4, OF(std::erf(x))},
                              {"erfc", {16, 16, 4, 16, 4}, -4, 8, OF(std::erfc(x))},
                              {"exp", {3, 3, 2, 4, 3}, -80, 80, OF(std::exp(x))},
                              {"exp10", {3, 3, 2, 4, 3}, -30, 30, OF(std::pow(Real{10}, x))},
                              {"exp2", {3, 3, 2, 4, 3}, -120, 120, OF(std::exp2(x))},
                              {"expm1", {3, 3, 2, 4, 3}, -10, 10, OF(std::expm1(x))},
                              {"fabs", {}, -100, 100, OF(abs(x))},
                              {"floor", {}, -100, 100, OF(std::floor(x))},
                              {"fmod", {}, -100, 100, OF(std::fmod(x, y)), Shape::binary},
                              {"hypot", {4, 4, 2, 4, 3}, -100, 100, OF(std::hypot(x, y)), Shape::binary},
                              {"log", {3, 3, 2, 4, 3}, 0, 1000, OF(std::log(x))},
                              {"log10", {3, 3, 2, 4, 3}, 0, 1000, OF(std::log10(x))},
                              {"log1p", {2, 2, 2, 4, 3}, -1, 10, OF(std::log1p(x))},
                              {"log2", {3, 3, 2, 4, 3}, 0, 1000, OF(std::log2(x))},
                              {"logb", {}, -1000, 1000, OF(std::logb(x))},
                              {"pow", {16, 16, 4, 16, 5}, -8, 20, OF(std::pow(x, y)), Shape::binary},
                              {"pown", {16, 16, 4, 16, 5}, -10, 10, OF(std::pow(x, y)), Shape::with_int},
                              {"powr", {16, 16, 4, 16, 5}, 0, 20, OF(power_of_positive(x, y)), Shape::binary},
                              {"remainder", {}, -100, 100, OF(std::remainder(x, y)), Shape::binary},
                              {"rint", {}, -100, 100, OF(std::rint(x))},
                              {"rootn", {16, 16, 4, 16, 5}, -20, 100, OF(nth_root(x, y)), Shape::with_int},
                              {"round", {}, -100, 100, OF(std::round(x))},
                              {"rsqrt", {2, 2, 1, 4, 1}, 0, 1000, OF(1 / std::sqrt(x))},
                              {"sin", {4, 4, 2, 4, 2}, -100, 100, OF(std::sin(x))},
                              {"sinh", {4, 4, 2, 4, 3}, -10, 10, OF(std::sinh(x))},
                              {"sinpi", {4, 4, 2, 4, 2}, -20, 20, OF(sin_pi(x))},
                              {"sqrt", {3, 0.5, 1.5, 4, 1.5}, 0, 1000, OF(std::sqrt(x))},
                              {"tan", {5, 5, 2.5, 5, 3}, -100, 100, OF(std::tan(x))},
                              {"tanh", {5, 5, 2, 5, 3}, -5, 5, OF(std::tanh(x))},
                              {"tanpi", {6, 6, 2, 6, 3}, -20, 20, OF(sin_pi(x) / cos_pi(x))},
                              {"tgamma", {16, 16, 4, 16, 4}, -5, 30, OF(gamma_function(x))},
                              {"trunc", {}, -100, 100, OF(std::trunc(x))}};

// These exist only with half_ or native_ before their names.
const Function divide{"divide", {}, -100, 100, OF(x / y), Shape::binary}, recip{"recip", {}, -100, 100, OF(1 / x)};

// Either zero is the larger of +0 and -0.
const Function choices[] = {{"fmax", {}, -100, 100, OF(std::fmax(x, y)), Shape::binary},
                            {"fmin", {}, -100, 100, OF(std::fmin(x, y)), Shape::binary},
                            {"maxmag", {}, -100, 100, OF(by_magnitude(x, y, true)), Shape::binary},
                            {"minmag", {}, -100, 100, OF(by_magnitude(x, y, false)), Shape::binary}};

#undef OF

const Function& function_named(std::string_view name) {
    if (name == divide.name) return divide;
    return name == recip.name ? recip : *std::ranges::find(functions, name, &Function::name);
}

Expected to_limit(const Function& function, const Call& call) {
    const bool takes_angle = function.name == "sin" || function.name == "cos" || function.name == "tan";
    if (takes_angle && std::isfinite(call.x.real) && abs(call.x.real) > largest_angle) return anything;
    const Real value = function.value(call.x.real, call.y.real);
    // What is prescribed at zeros and infinities must be exact. acospi(0) and erfc(0) are not prescribed.
    const auto is_edge = [](Real argument) { return argument == 0 || std::isinf(argument); };
    const bool at_edge = is_edge(call.x.real) || (call.arguments.size() > 1 && is_edge(call.y.real));
    const bool is_free = call.x.real == 0 && (function.name == "acospi" || function.name == "erfc");
    if (at_edge && !is_free && call.type.round(value) == value) return rounded(value);
    const Expected expected = within_ulps(value, function.limits.at(call));
    // Far below zero tgamma underflows even in a Real.
    return function.name == "tgamma" ? of_any_zero_sign(expected) : expected;
}

// Where the specification sets no limit, a result must still be recognisable as the function's.
Expected roughly(Real value, int good_bits) {
    return within(value, std::ldexp(std::max(Real{1}, abs(value)), -good_bits));
}

Form form_of(std::string_view name, Shape shape, const Type& type, Reference reference) {
    Form form{std::string(name), {type}, {type}, std::move(reference)};
    form.code += shape == Shape::unary ? "(x)" : shape == Shape::ternary ? "(x, y, z)" : "(x, y)";
    if (shape != Shape::unary) form.arguments.emplace_back(shape == Shape::with_int ? int_type : type);
    if (shape == Shape::ternary) form.arguments.emplace_back(type);
    return form;
}

Form with_scalar_y(Form form) {
    form.arguments[1].lanes = 1;
    form.widths = vectors_only;
    return form;
}

void add_function(Operations& operations, std::string_view name, std::vector<Form> forms, Real low, Real high) {
    const Types types = types_of(forms[0].arguments);
    operations.add({id_of("math", *types[0], name), std::string(name) + " at every vector width", std::move(forms),
                    math_inputs(name, types, low, high)});
}

// A function that also writes through a pointer, which may be to any memory.
void add_with_pointer(Operations& operations, const std::string& name, Shape shape, const Type& type,
                      const Type& second, const Reference& reference) {
    static constexpr unsigned global_widths[] = {1, 3, 8}, local_widths[] = {1, 2, 4};
    const std::string call = "*result = " + name + (shape == Shape::unary ? "(x, " : "(x, y, ");
    const std::string vector = std::string(second.name) + "$N";
    Form form = form_of(name, shape, type, reference);
    form.results.emplace_back(second);
    std::vector<Form> forms(3, form);
    forms[0].code = vector + " kept; " + call + "&kept); *second = kept;";
    forms[1].code = call + "second);";
    forms[1].widths = global_widths;
    forms[2].code = "local " + vector + "* kept = (local " + vector + "*)scratch; " + call + "kept); *second = *kept;";
    forms[2].widths = local_widths;
    add_function(operations, name, std::move(forms), name.starts_with("lgamma") ? -5 : -100, 100);
}

Expected log_gamma(const Call& call) {
    const Real x = call.x.real;
    if (call.result == 1) return std::isfinite(x) ? exactly(gamma_sign(x)) : anything;
    const Real value = std::lgamma(x);
    return std::isfinite(value) && value != 0 ? roughly(value, call.type.digits / 2) : rounded(value);
}

Expected split_exponent(const Call& call) {
    int exponent = 0;
    const Real significand = std::frexp(call.x.real, &exponent);
    return call.result == 0 ? rounded(significand) : exactly(std::isfinite(significand) ? exponent : 0);
}

Expected integer_exponent(const Call& call) {
    if (call.x.real == 0) return either(INT_MIN, -INT_MAX);
    if (std::isnan(call.x.real)) return either(INT_MIN, INT_MAX);
    return exactly(std::isinf(call.x.real) ? INT_MAX : std::ilogb(call.x.real));
}

Expected remainder_and_quotient(const Call& call) {
    if (call.result == 0) return rounded(std::remainder(call.x.real, call.y.real));
    Expected quotient = exactly(low_quotient(call.x.real, call.y.real));
    quotient.mask = 0x7F;
    return quotient;
}

// Fused or not. Only for float in the full profile does the specification ask even that.
Expected multiply_add(const Call& call) {
    const Real product = call.x.real * call.y.real;
    const Real fused = call.type.fused(call.x.real, call.y.real, call.z.real);
    const Real unfused = call.type.fused(call.type.round(product), 1, call.z.real);
    if (&call.type != &float_type || call.embedded_profile) {
        const bool is_tame = std::isnormal(unfused) && abs(product) + abs(call.z.real) < call.type.largest() / 2;
        if (!is_tame) return anything;
        return within(fused, (abs(product) + abs(call.z.real)) * call.type.epsilon() * 8 + call.type.smallest_normal());
    }
    if (call.type.is_subnormal(product) || fused == 0 || unfused == 0) return anything;
    return either(call.type.encode(fused), call.type.encode(unfused));
}

void add_irregular_functions(Operations& operations, const Type& type) {
    const auto add = [&](std::string_view name, Shape shape, Reference reference) {
        add_function(operations, name, {form_of(name, shape, type, std::move(reference))}, -100, 100);
    };
    add("fdim", Shape::binary, [](const Call& call) {
        return rounded(call.x.real <= call.y.real ? 0 : call.type.fused(call.x.real, 1, -call.y.real));
    });
    add("fma", Shape::ternary, [](const Call& call) {
        const Real fused = call.type.fused(call.x.real, call.y.real, call.z.real), product = call.x.real * call.y.real;
        // A product that underflows keeps its sign, which MinGW's fma forgets.
        return rounded(call.z.real == 0 && product != 0 ? std::copysign(fused, product) : fused);
    });
    add("mad", Shape::ternary, multiply_add);
    add("nextafter", Shape::binary, [](const Call& call) {
        const Real next = next_after(call.type, call.x.real, call.y.real);
        // As bits, a subnormal binds only a device that has them. Others may step from zero to the smallest normal.
        return call.type.is_subnormal(next) ? exactly(call.type.encode(next)) : of_any_zero_sign(rounded(next));
    });
    add_function(operations, "lgamma", {form_of("lgamma", Shape::unary, type, log_gamma)}, -5, 100);

    const Form ldexp = form_of("ldexp", Shape::with_int, type, [](const Call& call) {
        return rounded(std::ldexp(call.x.real, static_cast<int>(call.y.real)));
    });
    add_function(operations, "ldexp", {ldexp, with_scalar_y(ldexp)}, -100, 100);

    for (const Function& function : choices) {
        std::vector forms{form_of(function.name, Shape::binary, type, [&function](const Call& call) {
            return of_any_zero_sign(rounded(function.value(call.x.real, call.y.real)));
        })};
        if (function.name.starts_with('f')) forms.push_back(with_scalar_y(forms[0]));
        add_function(operations, function.name, std::move(forms), function.low, function.high);
    }

    add_function(operations, "ilogb",
                 {{"ilogb(x)", {type}, {int_type}, integer_exponent},
                  {"x == 0 ? ilogb(x) == FP_ILOGB0 : x != x ? ilogb(x) == FP_ILOGBNAN : 1",
                   {type},
                   {int_type},
                   [](const Call&) { return exactly(1); },
                   scalar_only}},
                 -1000, 1000);
    operations.add(
        {id_of("math", type, "nan"),
         "nan at every vector width",
         {{"nan(x)", {integer_type(type.size, false)}, {type}, [](const Call&) { return rounded(not_a_number); }}}});

    add_with_pointer(operations, "fract", Shape::unary, type, type, [](const Call& call) {
        return rounded(call.result == 0 ? fraction(call.type, call.x.real) : std::floor(call.x.real));
    });
    add_with_pointer(operations, "modf", Shape::unary, type, type, [](const Call& call) {
        Real whole = 0;
        const Real rest = std::copysign(std::modf(call.x.real, &whole), call.x.real);  // MinGW drops the sign of zero
        return rounded(call.result == 0 ? rest : whole);
    });
    add_with_pointer(operations, "sincos", Shape::unary, type, type,
                     [sin = &function_named("sin"), cos = &function_named("cos")](const Call& call) {
                         return to_limit(call.result == 0 ? *sin : *cos, call);
                     });
    add_with_pointer(operations, "frexp", Shape::unary, type, int_type, split_exponent);
    add_with_pointer(operations, "lgamma_r", Shape::unary, type, int_type, log_gamma);
    add_with_pointer(operations, "remquo", Shape::binary, type, int_type, remainder_and_quotient);
}

// Arguments at which no function is ill-conditioned, for those whose range and accuracy are the device's choice.
Inputs tame_inputs(const Function& function, const Form& form) {
    const Real shift = function.name == "acosh" || function.name == "tanpi" ? 1 : 0;
    const Real high = function.name == "tanpi" ? 0.4L : function.high > 1 && function.name != "tan" ? 3 : 0.9L;
    return {[=, types = types_of(form.arguments)](Random& random) {
        Rows rows = uniform_rows(types, shift + 0.125L, shift + high, random);
        if (types.back() == &int_type) {
            for (Row& row : rows) row[1] = random.next(1, 4);
        }
        return rows;
    }};
}

void add_fast_functions(Operations& operations) {
    for (const std::string name : {"cos", "divide", "exp", "exp10", "exp2", "log", "log10", "log2", "powr", "recip",
                                   "rsqrt", "sin", "sqrt", "tan"}) {
        const Function& function = function_named(name);
        const bool is_periodic = name == "cos" || name == "sin" || name == "tan";
        const Form half =
            form_of("half_" + name, function.shape, float_type, [&function, is_periodic](const Call& call) {
                const Real x = call.x.real, y = call.y.real, value = function.value(x, y);
                const bool may_flush = std::ranges::any_of(std::array{x, y, value, 1 / y},
                                                           [&](Real number) { return call.type.is_subnormal(number); });
                return may_flush || (is_periodic && abs(x) > 65536) ? anything : within_ulps(value, 8192);
            });
        add_function(operations, "half_" + name, {half}, function.low, function.high);

        const Form native = form_of("native_" + name, function.shape, float_type, [&function](const Call& call) {
            return roughly(function.value(call.x.real, call.y.real), 8);
        });
        operations.add({"math/float/native_" + name,
                        "native_" + name + " at every vector width, to 8 bits",
                        {native},
                        {tame_inputs(function, native)}});
    }
}

// Some compilers link another library under this option.
void add_relaxed_functions(Operations& operations, const Type& type) {
    static constexpr unsigned widths[] = {1, 2, 8};
    for (const Function& function : functions) {
        if (function.limits.of_float == 0) continue;
        Form form = form_of(function.name, function.shape, type, [&function](const Call& call) {
            return roughly(function.value(call.x.real, call.y.real), &call.type == &half_type ? 5 : 8);
        });
        form.widths = widths;
        operations.add({id_of("math", type, function.name) + "/relaxed",
                        std::string(function.name) + " under -cl-fast-relaxed-math",
                        {form},
                        {tame_inputs(function, form)}});
    }
}

}  // namespace

void add_math(Operations& operations) {
    operations.start_family(9);
    for (const Type* type : real_types) {
        for (const Function& function : functions) {
            const auto reference = [&function](const Call& call) { return to_limit(function, call); };
            add_function(operations, function.name, {form_of(function.name, function.shape, *type, reference)},
                         function.low, function.high);
        }
        add_irregular_functions(operations, *type);
    }
    add_fast_functions(operations);

    operations.start_family(9, "-cl-fast-relaxed-math");
    add_relaxed_functions(operations, float_type);
    add_relaxed_functions(operations, half_type);
}

}  // namespace clkit::checks
