// convert_T with every rounding and saturation, casts, and as_T.

#include "checks/builtins/conversions.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "checks/builtins/wide.hpp"

namespace clkit::checks {
namespace {

// Rounded by hand, because a Real need not hold every 64-bit integer.
Real integer_to_real(const Type& from, Bits bits, const Type& to, Rounding mode) {
    const bool negative = Wide::of(from, bits).is_negative();
    const Bits magnitude = negative ? 0 - bits : bits;
    const int dropped = std::max(0, static_cast<int>(std::bit_width(magnitude)) - to.digits);
    const Bits kept = magnitude >> dropped, rest = magnitude - (kept << dropped), tie = (Bits{1} << dropped) / 2;
    const bool nearer_above = rest > tie || (rest == tie && kept % 2 == 1);
    const bool grows =
        rest != 0 && (mode == Rounding::to_even ? nearer_above : mode == (negative ? Rounding::down : Rounding::up));
    const Real value = std::ldexp(static_cast<Real>(kept + (grows ? 1 : 0)), dropped);
    return to.round(negative ? -value : value, mode);
}

Expected real_to_integer(Real x, const Type& to, Rounding mode, bool saturate) {
    const Real whole = round_to_integer(x, mode);
    const Real beyond = to.is_signed ? static_cast<Real>(to.top_bit()) : 2 * static_cast<Real>(to.top_bit());
    if (whole >= to.value(to.lowest()) && whole < beyond) return exactly(to.encode(whole));
    if (!saturate) return anything;
    return exactly(std::isnan(x) ? 0 : x < 0 ? to.lowest() : to.highest());
}

Expected converted(const Call& call, const Type& to, std::optional<Rounding> given, bool saturate) {
    const Type& from = call.type;
    if (!to.is_real()) {
        if (from.is_real()) return real_to_integer(call.x.real, to, given.value_or(Rounding::to_zero), saturate);
        return exactly(saturate ? Wide::of(from, call.x.bits).saturated(to) : call.x.bits);
    }
    // The embedded profile may round towards zero by default, which rounded() allows for.
    if (!given && from.is_real()) return rounded(call.x.real);
    const auto by = [&](Rounding mode) {
        return from.is_real() ? to.round(call.x.real, mode) : integer_to_real(from, call.x.bits, to, mode);
    };
    const Rounding mode = given.value_or(Rounding::to_even);
    if (!given && call.embedded_profile) return either(to.encode(by(mode)), to.encode(by(Rounding::to_zero)));
    return exactly(to.encode(by(mode)));
}

void add_conversion(Operations& operations, std::size_t source, const Type& to, bool saturate) {
    const Type& from = *all_types[source];
    const std::string name = std::string(to.name), saturation = saturate ? "_sat" : "";
    const auto reference = [&to, saturate](std::optional<Rounding> mode) {
        return [&to, mode, saturate](const Call& call) { return converted(call, to, mode, saturate); };
    };
    std::vector<Form> forms;
    for (const auto& [suffix, mode] : rounding_suffixes) {
        std::string code = "convert_";
        code.append(name).append("$N").append(saturation).append(suffix).append("(x)");
        forms.push_back({std::move(code), {from}, {to}, reference(mode)});
        // Between integers a rounding changes nothing, so the source types share out the widths.
        if (mode && !from.is_real() && !to.is_real()) {
            forms.back().widths = only_width(every_width[(source + forms.size()) % std::size(every_width)]);
        }
    }
    if (!saturate) forms.push_back({"(" + name + ")x", {from}, {to}, reference({}), scalar_only});
    const auto rows = [&from, &to](Random& random) { return conversion_rows(from, to, random); };
    std::vector<Inputs> inputs{{rows}};
    if (saturate && from.is_real()) {
        const auto special = [&from](Random& random) { return special_rows({&from}, random); };
        add_corner(inputs,
                   {special, "/nan", "on NaN", false, [](const Call& call) { return std::isnan(call.x.real); }});
    }
    operations.add({id_of("conversions", from, "to_" + name + saturation),
                    "convert_" + name + saturation + " with every rounding, at every vector width", std::move(forms),
                    std::move(inputs)});
}

// Between different numbers of lanes the result is the implementation's choice, except from four to three.
void add_reinterpretation(Operations& operations, const Type& from, const Type& to) {
    const std::string name = "as_" + std::string(to.name);
    const auto same_bits = [](const Call& call) { return exactly(call.x.bits); };
    operations.add(
        {id_of("conversions", from, name),
         name + " at every vector width",
         {{name + "$N(x)", {from}, {to}, same_bits}, {name + "3(x)", {from}, {{to, 3}}, same_bits, only_width(4)}}});
}

}  // namespace

Rows conversion_rows(const Type& from, const Type& to, Random& random) {
    Rows rows = special_rows({&from}, random);
    // Both signs of `centre`, and the values of `from` on either side.
    const auto add_around = [&](Bits centre) {
        for (const Bits bits : {centre - 1, centre, centre + 1}) {
            rows.push_back({bits});
            rows.push_back({from.is_real() ? bits ^ from.top_bit() : 0 - bits});
        }
    };
    const auto add_around_real = [&](Real centre) {
        if (centre > 0 && centre < from.largest() && from.encode(centre) != 0) add_around(from.encode(centre));
    };
    for (int i = 0; i < 16; ++i) rows.push_back({random_value(from, random)});

    if (!from.is_real()) {
        if (!to.is_real()) {
            for (const Bits end : {to.highest(), to.mask()}) add_around(end);
            return rows;
        }
        for (int i = 0; i < 12; ++i) {
            const Bits bits = (random.bits() & from.highest()) >> (i % 4);
            const int spare = static_cast<int>(std::bit_width(bits)) - to.digits;
            add_around(spare > 0 ? (bits >> spare << spare) + (Bits{1} << (spare - 1)) : bits);
        }
    } else if (to.is_real()) {
        const auto add_tie_above = [&](Real value) { add_around_real(value + to.ulp_at(value) / 2); };
        for (const Real edge : {Real{0}, to.ulp_at(0), to.smallest_normal(), to.largest()}) add_tie_above(edge);
        for (int i = 0; i < 12; ++i) add_tie_above(std::abs(to.value(random_value(to, random))));
        for (int i = 0; i < 16; ++i) rows.push_back({from.encode(random_between(-100, 100, random))});
    } else {
        const Real top = to.value(to.highest());
        for (const Real centre : {0.5L, 1.5L, 2.5L, 3.5L, 100.5L, top / 2, top, top + 0.5L, top + 1, top + 1.5L}) {
            add_around_real(centre);
        }
        for (int i = 0; i < 32; ++i) {
            rows.push_back({from.encode(to.value(random_value(to, random)) + random_between(-1, 1, random))});
        }
    }
    return rows;
}

void add_conversions(Operations& operations) {
    for (std::size_t source = 0; source < std::size(all_types); ++source) {
        const Type& from = *all_types[source];
        for (const Type* to : all_types) {
            operations.start_family(from.is_real() || to->is_real() ? 4 : 1.5);
            add_conversion(operations, source, *to, false);
            if (!to->is_real()) add_conversion(operations, source, *to, true);
            operations.start_family(0.5);
            if (to != &from && to->size == from.size) add_reinterpretation(operations, from, *to);
        }
    }
}

}  // namespace clkit::checks
