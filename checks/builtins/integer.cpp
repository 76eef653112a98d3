// The integer functions, with the extended bit operations and the integer dot product.

#include <bit>

#include "checks/builtins/operation.hpp"
#include "checks/builtins/wide.hpp"

namespace clkit::checks {
namespace {

struct Function {
    std::string_view name;
    unsigned argument_count;
    Bits (*value)(const Type& type, Wide x, Wide y, Wide z);
    int language = 0;
};

Bits distance(Wide x, Wide y) { return (x - y).is_negative() ? (y - x).low : (x - y).low; }
Wide larger(Wide x, Wide y) { return (x - y).is_negative() ? y : x; }
Wide smaller(Wide x, Wide y) { return (x - y).is_negative() ? x : y; }

Bits rotated(const Type& type, Bits value, Bits count) {
    const Bits bits = value & type.mask(), left = count % type.bit_count();
    return left == 0 ? bits : bits << left | bits >> (type.bit_count() - left);
}

Bits saturated_multiply_add(const Type& type, Wide x, Wide y, Wide z) {
    // The largest unsigned results reach the sign bit of a Wide.
    const Wide sum = x * y + z;
    return !type.is_signed && sum.is_negative() ? type.highest() : sum.saturated(type);
}

#define OF(expression)                                                                                        \
    []([[maybe_unused]] const Type& type, Wide x, [[maybe_unused]] Wide y, [[maybe_unused]] Wide z) -> Bits { \
        return expression;                                                                                    \
    }

const Function functions[] = {{"abs", 1, OF(distance(x, {}))},
                              {"abs_diff", 2, OF(distance(x, y))},
                              {"add_sat", 2, OF((x + y).saturated(type))},
                              {"sub_sat", 2, OF((x - y).saturated(type))},
                              {"hadd", 2, OF((x + y).from_bit(1))},
                              {"rhadd", 2, OF((x + y + Wide{0, 1}).from_bit(1))},
                              {"clz", 1, OF(type.bit_count() - std::bit_width(x.low & type.mask()))},
                              {"ctz", 1, OF(std::countr_zero(x.low | ~type.mask())), 200},
                              {"popcount", 1, OF(std::popcount(x.low & type.mask())), 120},
                              {"mul_hi", 2, OF((x * y).from_bit(type.bit_count()))},
                              {"mad_hi", 3, OF((x * y).from_bit(type.bit_count()) + z.low)},
                              {"mad_sat", 3, saturated_multiply_add},
                              {"rotate", 2, OF(rotated(type, x.low, y.low))},
                              {"max", 2, OF(larger(x, y).low)},
                              {"min", 2, OF(smaller(x, y).low)},
                              {"clamp", 3, OF(smaller(larger(x, y), z).low)}};

const Function of_24_bits[] = {{"mul24", 2, OF(x.low * y.low)}, {"mad24", 3, OF(x.low * y.low + z.low)}};

#undef OF

Operation operation_of(const Function& function, const Type& type) {
    constexpr const char* argument_lists[] = {"", "(x)", "(x, y)", "(x, y, z)"};
    const std::string name(function.name);
    const bool is_clamp = name == "clamp";
    Form form{name + argument_lists[function.argument_count],
              std::vector<Operand>(function.argument_count, type),
              {name.starts_with("abs") ? integer_type(type.size, false) : type},
              [&function, is_clamp](const Call& call) {
                  const Type& of = call.type;
                  if (is_clamp && of.less(call.z.bits, call.y.bits)) return anything;
                  return exactly(function.value(of, Wide::of(of, call.x.bits), Wide::of(of, call.y.bits),
                                                Wide::of(of, call.z.bits)));
              }};
    Operation operation{id_of("integer", type, name), name + " at every vector width", {form}, {}, function.language};
    if (is_clamp || name == "max" || name == "min") {
        for (std::size_t i = 1; i < form.arguments.size(); ++i) form.arguments[i].lanes = 1;
        form.widths = vectors_only;
        operation.forms.push_back(std::move(form));
    }
    return operation;
}

Operation in_24_bits(const Function& function, const Type& type) {
    Operation operation = operation_of(function, type);
    operation.inputs = {{[&type, all = all_kinds_of_values(operation.forms[0])](Random& random) {
        Rows rows = all.rows(random);
        for (Row& row : rows) {
            for (const int i : {0, 1}) row[i] = type.wrap(static_cast<std::int64_t>(row[i]) >> 8);
        }
        return rows;
    }}};
    return operation;
}

Operation upsample(const Type& type) {
    return {id_of("integer", type, "upsample"),
            "upsample at every vector width",
            {{"upsample(x, y)",
              {type, integer_type(type.size, false)},
              {integer_type(2 * type.size, type.is_signed)},
              [](const Call& call) { return exactly(call.x.bits << call.type.bit_count() | call.y.bits); }}}};
}

Bits low_bits(Bits count) { return count == 0 ? 0 : ~Bits{0} >> (64 - count); }

void add_bit_operations(Operations& operations, const Type& type) {
    const Operand count{uint_type, 1};
    // The last two arguments are a field's offset and length.
    const auto add = [&](const std::string& name, Form form) {
        const Types types = types_of(form.arguments);
        const auto rows = [&type, types](Random& random) {
            Rows made = random_rows(types, random);
            for (std::size_t i = 0; types.size() > 2 && i < made.size(); ++i) {
                const Bits length = random.next<Bits>(0, type.bit_count());
                made[i][types.size() - 2] = random.next<Bits>(0, type.bit_count() - std::max<Bits>(length, 1));
                made[i][types.size() - 1] = length;
            }
            return made;
        };
        operations.add({.id = id_of("integer", type, name),
                        .summary = name + " at every vector width",
                        .forms = {std::move(form)},
                        .inputs = {{rows}},
                        .extension = "cl_khr_extended_bit_ops"});
    };
    add("bitfield_insert", {"bitfield_insert(x, y, z, w)", {type, type, count, count}, {type}, [](const Call& call) {
                                const Bits field = low_bits(call.w.bits) << call.z.bits;
                                return exactly((call.x.bits & ~field) | (call.y.bits << call.z.bits & field));
                            }});
    for (const bool is_signed : {true, false}) {
        const std::string name = is_signed ? "bitfield_extract_signed" : "bitfield_extract_unsigned";
        add(name, {name + "(x, y, z)",
                   {type, count, count},
                   {integer_type(type.size, is_signed)},
                   [is_signed](const Call& call) {
                       const Bits mask = low_bits(call.z.bits), field = call.x.bits >> call.y.bits & mask;
                       return exactly(is_signed && field > mask / 2 ? field | ~mask : field);
                   }});
    }
    add("bit_reverse", {"bit_reverse(x)", {type}, {type}, [](const Call& call) {
                            Bits reversed = 0;
                            for (unsigned i = 0; i < call.type.bit_count(); ++i) {
                                reversed = reversed << 1 | (call.x.bits >> i & 1);
                            }
                            return exactly(reversed);
                        }});
}

// `signs` is as in the packed functions' names: "us" is unsigned x and signed y.
void add_dot_product(Operations& operations, const std::string& signs, bool packed) {
    const Type &left = integer_type(1, signs[0] == 's'), &right = integer_type(1, signs[1] == 's');
    const Type& sum_type = integer_type(4, signs != "uu");
    const auto reference = [&, packed](const Call& call) {
        Wide sum = Wide::of(sum_type, call.z.bits);
        for (unsigned i = 0; i < 4; ++i) {
            const auto byte = [&](unsigned argument, const Type& type) {
                return Wide::of(type, type.wrap(call.at(argument, i).bits >> (packed ? 8 * i : 0)));
            };
            sum = sum + byte(0, left) * byte(1, right);
        }
        return exactly(sum.saturated(sum_type));
    };
    const std::string suffix = packed ? "_4x8packed_" + signs + "_" + std::string(sum_type.name) : "";
    const Operand x = packed ? Operand(uint_type, 1) : left, y = packed ? Operand(uint_type, 1) : right;
    const Operand sum{sum_type, 1};
    const Widths widths = only_width(packed ? 1 : 4);
    operations.add(
        {.id = "integer/dot_product/" + signs + (packed ? "_packed" : ""),
         .summary = "dot products of four bytes, alone and with a saturating sum",
         .forms = {{"dot_acc_sat" + suffix + "(x, y, z)", {x, y, sum}, {sum}, reference, widths},
                   {"dot" + suffix + "(x, y)", {x, y}, {sum}, reference, widths}},
         .extension = "cl_khr_integer_dot_product",
         .c_feature = std::string("__opencl_c_integer_dot_product_input_4x8bit") + (packed ? "_packed" : "")});
}

}  // namespace

void add_integer(Operations& operations) {
    operations.start_family(2.5);
    for (const Type* type : integer_types) {
        for (const Function& function : functions) operations.add(operation_of(function, *type));
        if (type->size < 8) operations.add(upsample(*type));
        if (type->size != 4) continue;
        for (const Function& function : of_24_bits) operations.add(in_24_bits(function, *type));
    }
    operations.start_family(1.5);
    for (const Type* type : integer_types) add_bit_operations(operations, *type);
    for (const char* signs : {"uu", "ss", "us", "su"}) {
        for (const bool packed : {false, true}) add_dot_product(operations, signs, packed);
    }
}

}  // namespace clkit::checks
