// The operators of OpenCL C, on scalars and on vectors.

#include <cmath>

#include "checks/builtins/operation.hpp"
#include "checks/builtins/wide.hpp"

namespace clkit::checks {
namespace {

struct Operator {
    std::string_view name;
    std::string_view code;
    Expected (*reference)(const Call& call);
};

Wide wide(const Call& call, const Value& value) { return Wide::of(call.type, value.bits); }

// Signed overflow is undefined.
Expected wrapped(const Call& call, Wide result) {
    return call.type.is_signed && !result.fits(call.type) ? anything : exactly(result.low);
}

Expected sum(const Call& call, Real sign, const Value& addend) {
    if (call.type.is_real()) return rounded(call.type.fused(addend.real, sign, call.x.real));
    return wrapped(call, sign > 0 ? wide(call, call.x) + wide(call, addend) : wide(call, call.x) - wide(call, addend));
}

Expected product(const Call& call) {
    if (call.type.is_real()) return rounded(call.type.fused(call.x.real, call.y.real, -Real{0}));
    return wrapped(call, wide(call, call.x) * wide(call, call.y));
}

bool is_undefined_division(const Type& type, Bits x, Bits y) {
    return y == 0 || (type.is_signed && x == type.lowest() && y == ~Bits{0});
}

Expected quotient(const Call& call) {
    const Type& type = call.type;
    if (type.is_real()) {
        const double of_float = call.embedded_profile ? 3 : 2.5;
        return within_ulps(call.x.real / call.y.real, &type == &float_type ? of_float : &type == &half_type ? 1 : 0.5);
    }
    if (is_undefined_division(type, call.x.bits, call.y.bits)) return anything;
    if (!type.is_signed) return exactly(call.x.bits / call.y.bits);
    return exactly(static_cast<std::int64_t>(call.x.bits) / static_cast<std::int64_t>(call.y.bits));
}

Expected remainder(const Call& call) {
    const Expected whole = quotient(call);
    return whole.kind == Expected::Kind::anything ? whole : exactly(call.x.bits - whole.bits * call.y.bits);
}

// The count wraps at the size of the type, and a narrow scalar is an int by then.
unsigned shift_count(const Call& call) {
    return call.y.bits % (call.width == 1 && call.type.size < 4 ? 32 : call.type.bit_count());
}

Expected shifted_right(const Call& call) {
    const unsigned count = shift_count(call);
    return exactly(count == 0 ? call.x.bits : wide(call, call.x).from_bit(count));
}

bool is_less(const Call& call) { return call.type.less(call.x.bits, call.y.bits); }
bool is_greater(const Call& call) { return call.type.less(call.y.bits, call.x.bits); }
bool is_equal(const Call& call) {
    return call.type.is_real() ? call.x.real == call.y.real : call.x.bits == call.y.bits;
}

constexpr Value one{1, 1};

#define OF(expression) [](const Call& call) -> Expected { return expression; }

const Operator arithmetic[] = {
    {"add", "x + y", OF(sum(call, 1, call.y))},
    {"subtract", "x - y", OF(sum(call, -1, call.y))},
    {"multiply", "x * y", product},
    {"divide", "x / y", quotient},
    {"negate", "-x", OF(call.type.is_real() ? rounded(-call.x.real) : wrapped(call, Wide{} - wide(call, call.x)))}};

const Operator of_integers[] = {{"remainder", "x % y", remainder},
                                {"and", "x & y", OF(exactly(call.x.bits & call.y.bits))},
                                {"or", "x | y", OF(exactly(call.x.bits | call.y.bits))},
                                {"xor", "x ^ y", OF(exactly(call.x.bits ^ call.y.bits))},
                                {"complement", "~x", OF(exactly(~call.x.bits))},
                                {"shift_left", "x << y", OF(exactly(call.x.bits << shift_count(call)))},
                                {"shift_right", "x >> y", shifted_right},
                                {"increment", "++x", OF(sum(call, 1, one))},
                                {"decrement", "--x", OF(sum(call, -1, one))}};

const Operator conditions[] = {{"compare", "x < y", OF(call.truth(is_less(call)))},
                               {"compare", "x > y", OF(call.truth(is_greater(call)))},
                               {"compare", "x <= y", OF(call.truth(is_less(call) || is_equal(call)))},
                               {"compare", "x >= y", OF(call.truth(is_greater(call) || is_equal(call)))},
                               {"compare", "x == y", OF(call.truth(is_equal(call)))},
                               {"compare", "x != y", OF(call.truth(!is_equal(call)))},
                               {"logic", "x && y", OF(call.truth(call.x.real != 0 && call.y.real != 0))},
                               {"logic", "x || y", OF(call.truth(call.x.real != 0 || call.y.real != 0))},
                               {"logic", "!x", OF(call.truth(call.x.real == 0))}};

#undef OF

// A compiler lowers operators alike at every width, so the cheap ones get a scalar, the odd width and a wide one.
constexpr unsigned some_widths[] = {1, 3, 16};

void add_operator(Operations& operations, const Type& type, const Operator& of) {
    const std::string code(of.code);
    const bool is_binary = code.contains('y'), divides = code.contains('/') || code.contains('%');
    Operation operation{id_of("operators", type, of.name), code + " on scalars and vectors"};
    operation.forms = {{code, std::vector<Operand>(is_binary ? 2 : 1, type), {type}, of.reference}};
    if (is_binary) {
        // The assigning form, with a scalar that is widened.
        const std::string assignment = code.substr(0, code.size() - 2) + "= y";
        operation.forms.push_back({assignment, {type, {type, 1}}, {type}, of.reference, only_width(4)});
    }
    if (divides && !type.is_real()) {
        operation.inputs = {{[&type, all = all_kinds_of_values(operation.forms[0])](Random& random) {
            Rows rows = all.rows(random);
            std::erase_if(rows, [&](const Row& row) { return is_undefined_division(type, type.lowest(), row[1]); });
            return rows;
        }}};
    }
    operations.add(std::move(operation));
}

void add_conditions(Operations& operations, const Type& type, std::string_view name) {
    std::vector<Form> forms;
    for (const Operator& condition : conditions) {
        if (condition.name != name) continue;
        forms.push_back({std::string(condition.code),
                         {type, type},
                         {integer_type(type.size, true)},
                         condition.reference,
                         some_widths});
    }
    Operation operation{id_of("operators", type, name), "the operators that give a truth value", std::move(forms)};
    if (name == "logic" && type.is_real()) operation.language = 120;  // 1.1 has these only for integers
    operations.add(std::move(operation));
}

void add_choice(Operations& operations, const Type& type) {
    const auto reference = [](const Call& call) {
        const bool holds = (call.width == 1 ? call.z.bits : call.z.bits & call.type.top_bit()) != 0;
        return exactly(holds ? call.x.bits : call.y.bits);
    };
    operations.add({id_of("operators", type, "choose"),
                    "z ? x : y on scalars and vectors",
                    {{"z ? x : y", {type, type, integer_type(type.size, true)}, {type}, reference, some_widths}}});
}

// What big-number code does, and what compilers for 32-bit hardware have got wrong.
void add_wide_arithmetic(Operations& operations) {
    const auto chain = [](const Call& call) {
        Bits x = call.x.bits, y = call.y.bits, carry = call.z.bits;
        for (int round = 0; round < 16; ++round) {
            const Wide next = Wide{0, x} * Wide{0, y} + Wide{0, carry};
            x = y + next.low;
            y = next.low | 1;
            carry = next.high;
        }
        return exactly(x ^ carry);
    };
    const std::vector<Operand> three(3, ulong_type);
    operations.add({"operators/ulong/carry_chain",
                    "a chain of 128-bit products with carries",
                    {{"for (int i = 0; i < 16; ++i) { ulong low = x * y + z; z = mul_hi(x, y) + (low < z); "
                      "x = y + low; y = low | 1; } *result = x ^ z;",
                      three,
                      {ulong_type},
                      chain,
                      scalar_only}}});

    const auto index = [](const Call& call) { return exactly((call.x.bits * call.y.bits + call.z.bits) * 24); };
    const std::vector<Operand> narrow(3, uint_type);
    operations.add(
        {"operators/ulong/index",
         "a 64-bit index from 32-bit parts, written in two ways",
         {{"((ulong)x * y + z) * 24", narrow, {ulong_type}, index, scalar_only},
          {"x * 8UL * (y * 3UL) + ((ulong)z << 4) + ((ulong)z << 3)", narrow, {ulong_type}, index, scalar_only}}});
}

}  // namespace

void add_operators(Operations& operations) {
    operations.start_family(1);
    for (const Type* type : all_types) {
        for (const Operator& of : arithmetic) add_operator(operations, *type, of);
        add_conditions(operations, *type, "compare");
        add_conditions(operations, *type, "logic");
        add_choice(operations, *type);
        if (type->is_real()) continue;
        for (const Operator& of : of_integers) add_operator(operations, *type, of);
    }
    add_wide_arithmetic(operations);
}

}  // namespace clkit::checks
