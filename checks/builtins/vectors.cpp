// Moving vectors about: components, shuffles, loads and stores in every address space, and half storage.

#include <algorithm>

#include "checks/builtins/conversions.hpp"

namespace clkit::checks {
namespace {

constexpr unsigned powers_of_two[] = {2, 4, 8, 16};

Inputs distinct_values(const Form& form) {
    return {[types = types_of(form.arguments)](Random& random) { return random_rows(types, random); }};
}

void add(Operations& operations, const Type& type, const std::string& name, const std::string& summary,
         std::vector<Form> forms) {
    const Inputs inputs = distinct_values(forms[0]);
    operations.add({id_of("vectors", type, name), summary, std::move(forms), {inputs}});
}

void add_components(Operations& operations, const Type& type) {
    // `lanes` says in hexadecimal which lane of x each lane of the result is.
    struct Selection {
        std::string_view code;
        unsigned width;
        std::string_view lanes;
    };
    constexpr Selection selections[] = {{"x.yx", 2, "10"},
                                        {"x.zxy", 3, "201"},
                                        {"x.wzzx", 4, "3220"},
                                        {"x.hi", 8, "4567"},
                                        {"x.lo", 16, "01234567"},
                                        {"x.even", 16, "02468ace"},
                                        {"x.odd.hi", 16, "9bdf"},
                                        {"x.sFa07", 16, "fa07"},
                                        {"($T)(x.s7, x.s012, x.hi.odd, x.lo.hi)", 8, "70125723"},
                                        {"($T)(x.z)", 4, "2222"},
                                        {"$T v = x; v.wx = x.yz; v.y = x.w; *result = v;", 4, "2321"},
                                        {"$T v = x; v.even = x.hi; *result = v;", 8, "41536577"}};
    std::vector<Form> forms;
    for (const auto& [code, width, lanes] : selections) {
        const auto reference = [digits = lanes](const Call& call) {
            return exactly(call.at(0, std::string_view("0123456789abcdef").find(digits[call.lane])).bits);
        };
        forms.push_back(
            {std::string(code), {type}, {{type, static_cast<unsigned>(lanes.size())}}, reference, only_width(width)});
    }
    const auto step = [](const Call& call) { return exactly(call.width == 3 ? 4 : call.width); };
    forms.push_back({"vec_step(x)", {type}, {{int_type, 1}}, step});
    add(operations, type, "components", "swizzles, literals and vec_step", std::move(forms));
}

void add_shuffles(Operations& operations, const Type& type) {
    const Type& mask = integer_type(type.size, false);
    std::vector<Form> of_one, of_two;
    for (const unsigned lanes : powers_of_two) {
        const Operand source{type, lanes};
        const auto from_one = [lanes](const Call& call) { return exactly(call.at(0, call.y.bits % lanes).bits); };
        const auto from_two = [lanes](const Call& call) {
            return exactly(call.at(call.z.bits / lanes % 2, call.z.bits % lanes).bits);
        };
        of_one.push_back({"shuffle(x, y)", {source, mask}, {type}, from_one, powers_of_two});
        of_two.push_back({"shuffle2(x, y, z)", {source, source, mask}, {type}, from_two, powers_of_two});
    }
    add(operations, type, "shuffle", "shuffle between every two widths", std::move(of_one));
    add(operations, type, "shuffle2", "shuffle2 between every two widths", std::move(of_two));
}

// A load or a store. It takes y as its offset in vectors, and a pointer that is z scalars into an array.
struct Access {
    std::string function;  // with $N
    const Type* in_memory;
    const Type* in_register;
    bool aligned = false;  // then a vector of three takes the room of four
    std::optional<Rounding> rounding;

    [[nodiscard]] Widths widths() const {
        return in_memory == &stored_half_type && !aligned ? every_width : vectors_only;
    }
    [[nodiscard]] std::string offset_and(const std::string& array) const {
        return "y & 1, " + array + (aligned ? "" : " + (z & 1)");
    }
    [[nodiscard]] unsigned first_element(const Call& call) const {
        const unsigned stride = aligned && call.width == 3 ? 4 : call.width;
        return call.y.bits % 2 * stride + (aligned ? 0 : call.z.bits % 2);
    }

    // Declares `copy` in local or private memory, and gives the statement that copies `from` to `to`.
    [[nodiscard]] std::string declare_copy(const std::string& space) const {
        const std::string pointer = space + " " + std::string(in_memory->name) + "*";
        return (space == "local" ? "" : "uint16 kept[5]; ") + pointer + " copy = (" + pointer + ")" +
               (space == "local" ? "scratch; " : "kept; ");
    }
    [[nodiscard]] std::string copy(const std::string& to_space, const std::string& to, const std::string& from_space,
                                   const std::string& from) const {
        return "for (uint i = 0; i < (2 * vec_step(uint$N) + 2) * " + std::to_string(in_memory->size) + "; ++i) ((" +
               to_space + " uchar*)" + to + ")[i] = ((" + from_space + " uchar*)" + from + ")[i]; ";
    }
};

const Operand choice{uchar_type, 1};

Form load(const Access& access, const std::string& space) {
    std::string code, array = "x";
    if (space == "constant") array = "CONSTANT_CELL($S, 0)";
    if (space == "local" || space == "private") {
        array = "copy";
        code = access.declare_copy(space) + access.copy(space, "copy", "global", "x");
    }
    code += "*result = " + access.function + "(" + access.offset_and(array) + ");";
    const auto reference = [access](const Call& call) {
        return exactly(access.in_register->is_real()
                           ? access.in_register->encode(call.at(0, access.first_element(call) + call.lane).real)
                           : call.at(0, access.first_element(call) + call.lane).bits);
    };
    return {
        code, {{*access.in_memory, Operand::array}, choice, choice}, {*access.in_register}, reference, access.widths()};
}

Form store(const Access& access, const std::string& space) {
    std::string code = access.function + "(x, " + access.offset_and(space == "global" ? "result" : "copy") + "); ";
    if (space != "global") {
        code = access.declare_copy(space) + access.copy(space, "copy", "global", "result") + code +
               access.copy("global", "result", space, "copy");
    }
    const auto reference = [access](const Call& call) {
        const unsigned lane = call.lane - access.first_element(call);
        if (lane >= call.width) return access.aligned && lane == 3 && call.width == 3 ? anything : untouched;
        const Value value = call.at(0, lane);
        if (access.in_memory == access.in_register) return exactly(value.bits);
        // The device may have flushed a subnormal before rounding it.
        if (call.type.is_subnormal(value.real)) return anything;
        if (!access.rounding) return rounded(value.real);
        return exactly(access.in_memory->encode(access.in_memory->round(value.real, *access.rounding)));
    };
    return {
        code, {*access.in_register, choice, choice}, {{*access.in_memory, Operand::array}}, reference, access.widths()};
}

// Constant memory comes first, because only the start of the records is copied there.
std::vector<Form> loads(const Access& access) {
    return {load(access, "constant"), load(access, "global"), load(access, "local"), load(access, "private")};
}

std::vector<Form> stores(const Access& access) {
    return {store(access, "global"), store(access, "local"), store(access, "private")};
}

// Each value of x twice, so that a load sees it whichever offset it takes.
Rows with_random_offsets(const Rows& values, Random& random) {
    Rows rows = joined(values, values);
    for (Row& row : rows) row = {row[0], random.bits(), random.bits()};
    return rows;
}

void add_half_storage(Operations& operations, bool aligned) {
    const std::string load_name = aligned ? "vloada_half" : "vload_half";
    const auto halves = [](Random& random) {
        const Rows special = special_rows({&stored_half_type}, random);
        Rows values = joined(random_rows({&stored_half_type}, random), special);
        for (const Row& row : special) values.insert(values.end(), 4, row);
        return with_random_offsets(values, random);
    };
    operations.add({id_of("vectors", float_type, load_name),
                    load_name + " at every width, from every address space",
                    loads({load_name + "$N", &stored_half_type, &float_type, aligned}),
                    {{halves}}});

    for (const Type* type : {&float_type, &double_type}) {
        const auto values = [type](Random& random) {
            return with_random_offsets(conversion_rows(*type, stored_half_type, random), random);
        };
        for (const auto& [suffix, rounding] : rounding_suffixes) {
            const std::string stem = aligned ? "vstorea_half" : "vstore_half", ending(suffix);
            const Access access{std::string(stem).append("$N").append(ending), &stored_half_type, type, aligned,
                                rounding};
            const bool everywhere = !rounding && type == &float_type;
            operations.add({id_of("vectors", *type, stem + ending),
                            stem + ending + " at every width",
                            everywhere ? stores(access) : std::vector{store(access, "global")},
                            {{values}}});
        }
    }
}

}  // namespace

void add_vectors(Operations& operations) {
    for (const Type* type : all_types) {
        operations.start_family(0.5);
        add_components(operations, *type);
        operations.start_family(5);
        add_shuffles(operations, *type);
    }
    operations.start_family(3);
    for (const Type* type : all_types) {
        add(operations, *type, "vload", "vload at every width, from every address space",
            loads({"vload$N", type, type}));
        add(operations, *type, "vstore", "vstore at every width, to every address space",
            stores({"vstore$N", type, type}));
    }
    operations.start_family(8);
    add_half_storage(operations, false);
    add_half_storage(operations, true);
}

}  // namespace clkit::checks
