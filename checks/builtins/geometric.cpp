// The geometric functions. The embedded profile sets no limits, and is held to those of the fast_ forms.

#include <algorithm>
#include <cmath>

#include "checks/builtins/operation.hpp"

namespace clkit::checks {
namespace {

constexpr Widths up_to_four = Widths(every_width).first(4);

// The error is at most `base` + `per_lane` * width ULPs.
struct Limit {
    double base, per_lane;
};
struct Limits {
    Limit of_float, of_double, of_half;

    [[nodiscard]] double at(const Call& call) const {
        const Limit limit = &call.type == &float_type ? of_float : &call.type == &double_type ? of_double : of_half;
        const double ulps = limit.base + limit.per_lane * call.width;
        return call.embedded_profile ? std::max(ulps, std::ldexp(1.0, call.type.digits - 8)) : ulps;
    }
};

Real lane(const Call& call, unsigned argument, unsigned index) { return call.at(argument, index).real; }

// Of x, or of x - y if there is a y.
Real length_of(const Call& call) {
    Real length = 0;
    for (unsigned i = 0; i < call.width; ++i) {
        length = std::hypot(length, lane(call, 0, i) - (call.arguments.size() > 1 ? lane(call, 1, i) : 0));
    }
    return length;
}

Expected normalized(const Call& call, double ulps) {
    unsigned infinities = 0;
    for (unsigned i = 0; i < call.width; ++i) {
        if (std::isnan(lane(call, 0, i))) return rounded(not_a_number);
        infinities += std::isinf(lane(call, 0, i)) ? 1 : 0;
    }
    const Real x = call.x.real;
    if (infinities > 0) return within_ulps(std::copysign(std::isinf(x) ? 1 / std::sqrt(Real(infinities)) : 0, x), ulps);
    const Real length = length_of(call);
    return length == 0 ? rounded(x) : within_ulps(x / length, ulps);
}

Real bound_of_products(const Call& call, unsigned roundings) {
    Real largest = 0;
    for (unsigned i = 0; i < call.width; ++i) {
        largest = std::max({largest, std::abs(lane(call, 0, i)), std::abs(lane(call, 1, i))});
    }
    return largest * largest * (call.embedded_profile ? 0x1p-7L : roundings * call.type.epsilon());
}

Expected dot(const Call& call) {
    Real sum = 0;
    for (unsigned i = 0; i < call.width; ++i) sum += lane(call, 0, i) * lane(call, 1, i);
    return within(sum, bound_of_products(call, 2 * call.width - 1));
}

Expected cross(const Call& call) {
    if (call.lane == 3) return of_any_zero_sign(rounded(0));
    const unsigned next = (call.lane + 1) % 3, last = (call.lane + 2) % 3;
    return within(lane(call, 0, next) * lane(call, 1, last) - lane(call, 0, last) * lane(call, 1, next),
                  bound_of_products(call, 3));
}

// Vectors of 2, 3 and 4 lanes all lie within runs of 12 rows.
constexpr std::size_t run_length = 12;

Rows everyday_rows(const Type& type, Random& random) {
    Rows rows = uniform_rows({&type, &type}, -8, 8, random);
    rows.insert(rows.end(), run_length, Row{});
    return rows;
}

// Vectors whose squares overflow or underflow, though their lengths do not.
Rows extreme_rows(const Type& type, Random& random) {
    Rows rows;
    for (const int exponent : {type.max_exponent - 3, 5 - type.max_exponent}) {
        for (std::size_t i = 0; i < 2 * run_length; ++i) {
            const auto value = [&](Real sign) { return sign * std::ldexp(random_between(0.5L, 1, random), exponent); };
            rows.push_back({type.encode(value(1)), type.encode(value(-1))});
        }
    }
    return rows;
}

Rows special_vectors(const Type& type) {
    Rows rows;
    for (const Real special : {infinity, -infinity, not_a_number}) {
        for (std::size_t i = 0; i < run_length; ++i) rows.push_back({type.encode(i % 5 < 2 ? special : 1.5L)});
    }
    return rows;
}

}  // namespace

void add_geometric(Operations& operations) {
    operations.start_family(5);
    for (const Type* real : real_types) {
        const Type& type = *real;
        const Inputs everyday{[&type](Random& random) { return everyday_rows(type, random); }};
        const Inputs extreme{[&type](Random& random) { return extreme_rows(type, random); }, "/range",
                             "where squares overflow or underflow"};
        const auto special = [&type](Random&) { return special_vectors(type); };
        const auto is_lone_nan = [](const Call& call) { return call.width == 1 && std::isnan(call.x.real); };
        const auto add = [&](const std::string& name, Form form, std::vector<Inputs> inputs) {
            operations.add({id_of("geometric", type, name),
                            name + " at every vector width that it has",
                            {std::move(form)},
                            std::move(inputs)});
        };
        const std::vector<Operand> one{type}, two{type, type}, scalar{{type, 1}};
        const auto length = [](Limits limits) -> Reference {
            return [limits](const Call& call) { return within_ulps(length_of(call), limits.at(call)); };
        };
        const auto normalize = [](Limits limits) -> Reference {
            return [limits](const Call& call) { return normalized(call, limits.at(call)); };
        };

        add("dot", {"dot(x, y)", two, scalar, dot, up_to_four}, {everyday});
        add("cross", {"cross(x, y)", two, one, cross, up_to_four.last(2)}, {everyday});
        add("length", {"length(x)", one, scalar, length({{2.75, 0.5}, {5.5, 1}, {0.25, 0.5}}), up_to_four},
            {everyday, extreme});
        add("distance", {"distance(x, y)", two, scalar, length({{2.5, 2}, {5.5, 2}, {0, 2}}), up_to_four},
            {everyday, extreme});
        add("normalize", {"normalize(x)", one, one, normalize({{2, 1}, {4.5, 1}, {1, 1}}), up_to_four},
            {everyday,
             extreme,
             {special, "/special", "on special values", false, std::not_fn(is_lone_nan)},
             {special, "/scalar_nan", "on a scalar NaN", false, is_lone_nan}});
        if (&type != &float_type) continue;
        add("fast_length", {"fast_length(x)", one, scalar, length({{8191.5, 1}}), up_to_four}, {everyday});
        add("fast_distance", {"fast_distance(x, y)", two, scalar, length({{8191.5, 2}}), up_to_four}, {everyday});
        add("fast_normalize", {"fast_normalize(x)", one, one, normalize({{8192, 1}}), up_to_four}, {everyday});
    }
}

}  // namespace clkit::checks
