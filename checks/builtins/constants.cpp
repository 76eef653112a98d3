// The macros for the limits of the types, and for mathematical constants.

#include <cmath>
#include <numbers>

#include "checks/builtins/operation.hpp"

namespace clkit::checks {
namespace {

namespace numbers = std::numbers;

Form constant(const std::string& name, const Type& type, const Expected& expected) {
    return {name, {type}, {type}, [expected](const Call&) { return expected; }, scalar_only};
}

void add(Operations& operations, std::string id, std::vector<Form> forms) {
    operations.add({std::move(id), "the values of the macros", std::move(forms), {{[](Random&) { return Rows(1); }}}});
}

void add_real_constants(Operations& operations, const Type& type, const std::string& prefix, const char* suffix) {
    constexpr Real pi = numbers::pi_v<Real>;
    constexpr std::pair<const char*, Real> mathematical[] = {{"M_E", numbers::e_v<Real>},
                                                             {"M_LOG2E", numbers::log2e_v<Real>},
                                                             {"M_LOG10E", numbers::log10e_v<Real>},
                                                             {"M_LN2", numbers::ln2_v<Real>},
                                                             {"M_LN10", numbers::ln10_v<Real>},
                                                             {"M_PI", pi},
                                                             {"M_PI_2", pi / 2},
                                                             {"M_PI_4", pi / 4},
                                                             {"M_1_PI", 1 / pi},
                                                             {"M_2_PI", 2 / pi},
                                                             {"M_2_SQRTPI", 2 * numbers::inv_sqrtpi_v<Real>},
                                                             {"M_SQRT2", numbers::sqrt2_v<Real>},
                                                             {"M_SQRT1_2", 1 / numbers::sqrt2_v<Real>}};
    std::vector<Form> forms;
    for (const auto& [name, value] : mathematical) {
        forms.push_back(constant(std::string(name) + suffix, type, rounded(value)));
    }
    const std::pair<const char*, Real> limits[] = {{"_MAX", type.largest()},
                                                   {"_MIN", type.smallest_normal()},
                                                   {"_EPSILON", type.epsilon()},
                                                   {"_MANT_DIG", type.digits},
                                                   {"_MAX_EXP", type.max_exponent + 1},
                                                   {"_MIN_EXP", 2 - type.max_exponent},
                                                   {"_DIG", std::floor(-std::log10(type.epsilon()))},
                                                   {"_MAX_10_EXP", std::floor(std::log10(type.largest()))},
                                                   {"_MIN_10_EXP", std::ceil(std::log10(type.smallest_normal()))}};
    for (const auto& [name, value] : limits) forms.push_back(constant(prefix + name, type, rounded(value)));
    if (&type == &double_type) forms.push_back(constant("HUGE_VAL", type, rounded(infinity)));
    if (&type == &float_type) {
        forms.insert(forms.end(),
                     {constant("MAXFLOAT", type, rounded(type.largest())), constant("FLT_RADIX", type, rounded(2)),
                      constant("HUGE_VALF", type, rounded(infinity)), constant("INFINITY", type, rounded(infinity)),
                      constant("NAN", type, rounded(not_a_number))});
    }
    add(operations, id_of("math", type, "constants"), std::move(forms));
}

}  // namespace

void add_constants(Operations& operations) {
    operations.start_family(0.3);
    add_real_constants(operations, float_type, "FLT", "_F");
    add_real_constants(operations, double_type, "DBL", "");
    add_real_constants(operations, half_type, "HALF", "_H");

    const std::string prefixes[] = {"CHAR", "UCHAR", "SHRT", "USHRT", "INT", "UINT", "LONG", "ULONG"};
    for (std::size_t i = 0; i < std::size(prefixes); ++i) {
        const Type& type = *integer_types[i];
        // A narrow type would hide a wrong value's upper bits.
        const Type& result = type.size < 4 ? int_type : type;
        std::vector forms{constant(prefixes[i] + "_MAX", result, exactly(type.highest())),
                          constant("sizeof(" + std::string(type.name) + "3)", result, exactly(4 * type.size))};
        if (type.is_signed) forms.push_back(constant(prefixes[i] + "_MIN", result, exactly(type.lowest())));
        if (&type == &char_type) {
            forms.insert(forms.end(),
                         {constant("CHAR_BIT", result, exactly(8)), constant("SCHAR_MAX", result, exactly(127)),
                          constant("SCHAR_MIN", result, exactly(-128))});
        }
        add(operations, id_of("integer", type, "constants"), std::move(forms));
    }
}

}  // namespace clkit::checks
