#include "checks/builtins/operation.hpp"

#include <algorithm>
#include <cmath>

namespace clkit::checks {
namespace {

constexpr std::size_t row_count = 96;

}  // namespace

Expected exactly(Bits bits) { return either(bits, bits); }
Expected either(Bits bits, Bits other_bits) { return {Expected::Kind::bits, bits, other_bits}; }
Expected rounded(Real value) { return {.kind = Expected::Kind::real, .value = value}; }
Expected within_ulps(Real value, double ulps) { return {.kind = Expected::Kind::real, .value = value, .ulps = ulps}; }

Expected within(Real value, Real absolute) {
    return {.kind = Expected::Kind::real, .value = value, .absolute = absolute, .signed_zero = false};
}

Expected of_any_zero_sign(Expected expected) {
    expected.signed_zero = false;
    return expected;
}

unsigned Operand::lanes_at(unsigned width) const {
    if (lanes == array) return 2 * (width == 3 ? 4 : width) + 2;
    return lanes == as_wide_as_form ? width : lanes;
}

Value Call::at(unsigned argument, unsigned of_lane) const {
    const Operand& operand = arguments[argument];
    const Bits bits = rows[(first_row + (operand.lanes == 1 ? 0 : of_lane * rows_per_lane)) % rows.size()][argument];
    const Bits wrapped = operand.type->wrap(bits);
    return {wrapped, operand.type->value(wrapped)};
}

Widths only_width(unsigned width) { return {std::ranges::find(every_width, width), 1}; }

Types types_of(std::span<const Operand> operands) {
    Types types;
    for (const Operand& operand : operands) types.push_back(operand.type);
    return types;
}

Rows special_rows(const Types& types, Random& random) {
    constexpr std::size_t most_rows = 800;
    Rows rows(1);
    for (std::size_t argument = 0; argument < types.size(); ++argument) {
        const auto values = special_values(*types[argument]);
        const bool all_fit = rows.size() * values.size() <= most_rows;
        Rows longer;
        for (std::size_t i = 0; i < std::min(rows.size() * values.size(), most_rows); ++i) {
            longer.push_back(rows[i % rows.size()]);
            longer.back()[argument] = values[(all_fit ? i / rows.size() : random.bits()) % values.size()];
        }
        rows = std::move(longer);
    }
    return rows;
}

Rows random_rows(const Types& types, Random& random) {
    Rows rows(row_count);
    for (Row& row : rows) {
        for (std::size_t i = 0; i < types.size(); ++i) row[i] = random_value(*types[i], random);
    }
    return rows;
}

Rows uniform_rows(const Types& types, Real low, Real high, Random& random) {
    Rows rows(row_count);
    for (Row& row : rows) {
        for (std::size_t i = 0; i < types.size(); ++i) row[i] = types[i]->encode(random_between(low, high, random));
    }
    return rows;
}

Rows joined(Rows first, const Rows& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

Inputs all_kinds_of_values(const Form& form) {
    return {[types = types_of(form.arguments)](Random& random) {
        Rows rows = random_rows(types, random);
        if (types[0]->is_real()) rows = joined(uniform_rows(types, -8, 8, random), rows);
        return joined(rows, special_rows(types, random));
    }};
}

void add_corner(std::vector<Inputs>& inputs, Inputs corner) {
    for (Inputs& others : inputs) {
        others.covers = [before = others.covers, taken = corner.covers](const Call& call) {
            return (!before || before(call)) && !taken(call);
        };
    }
    inputs.push_back(std::move(corner));
}

bool at_minus_zero(const Call& call) { return call.x.real == 0 && std::signbit(call.x.real); }

std::string id_of(std::string_view area, const Type& type, std::string_view name) {
    return std::string(area).append("/").append(type.name).append("/").append(name);
}

}  // namespace clkit::checks
