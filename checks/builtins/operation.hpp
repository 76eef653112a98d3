#pragma once

// A built-in function or an operator, as data: the ways to call it, what to call it with, and what must come back.
// Each call is one work-item. Hundreds of forms share a kernel, since compiling them is what takes the time.

#include <array>
#include <functional>
#include <span>

#include "checks/builtins/types.hpp"

namespace clkit::checks {

// What one lane of a result must be.
struct Expected {
    enum class Kind { anything, untouched, bits, real };
    Kind kind = Kind::anything;

    Bits bits = 0;
    Bits other_bits = 0;   // which would do as well
    Bits mask = ~Bits{0};  // the bits that are compared

    Real value = 0;
    double ulps = 0;    // with neither bound, the result is `value` correctly rounded
    Real absolute = 0;  // the two bounds add up
    bool signed_zero = true;
};

inline constexpr Expected anything{};
inline constexpr Expected untouched{Expected::Kind::untouched};
Expected exactly(Bits bits);
Expected either(Bits bits, Bits other_bits);
Expected rounded(Real value);
Expected within_ulps(Real value, double ulps);
Expected within(Real value, Real absolute);
Expected of_any_zero_sign(Expected expected);

struct Value {
    Bits bits = 0;
    Real real = 0;  // an integer's value too
};

// The arguments of a form, in order, are x, y, z and w.
using Row = std::array<Bits, 4>;
using Rows = std::vector<Row>;

struct Operand {
    static constexpr unsigned as_wide_as_form = 0;
    static constexpr unsigned array = ~0U;  // a global pointer to two vectors' worth of scalars, and two more

    const Type* type;
    unsigned lanes = as_wide_as_form;

    Operand(const Type& of, unsigned lane_count = as_wide_as_form) : type(&of), lanes(lane_count) {}
    [[nodiscard]] unsigned lanes_at(unsigned width) const;
};

// One lane of one call, as a reference sees it.
struct Call {
    std::span<const Operand> arguments;
    const Rows& rows;
    const Type& type;  // of x
    unsigned width;
    bool embedded_profile;
    unsigned rows_per_lane;
    std::size_t first_row = 0;
    unsigned result = 0;  // 1 for *second
    unsigned lane = 0;
    Value x, y, z, w;  // in this lane

    // Any lane of any argument. A scalar is the same in all.
    [[nodiscard]] Value at(unsigned argument, unsigned of_lane) const;

    // A scalar comparison gives 1, and a vector's sets every bit.
    [[nodiscard]] Expected truth(bool holds) const { return exactly(holds ? (width == 1 ? 1 : ~Bits{0}) : 0); }
};

using Reference = std::function<Expected(const Call&)>;

using Widths = std::span<const unsigned>;
inline constexpr unsigned every_width[] = {1, 2, 3, 4, 8, 16};
inline constexpr Widths scalar_only = Widths(every_width).first(1), vectors_only = Widths(every_width).subspan(1);
Widths only_width(unsigned width);

struct Form {
    // An expression, or statements that write through the global pointers `result` and `second`. $N stands for the
    // width as in "float$N", $S for the scalar type of x, and $T for the two together.
    std::string code;
    std::vector<Operand> arguments;
    std::vector<Operand> results;
    Reference reference;
    Widths widths = every_width;
};

// The rows are dealt out to the lanes of each form. Each set of inputs is a check of its own.
struct Inputs {
    std::function<Rows(Random&)> rows;
    std::string id_suffix;
    std::string description;
    bool same_in_every_lane = false;          // a call takes one row, so that lanes cannot disturb each other
    std::function<bool(const Call&)> covers;  // the results to judge, if not all
};

struct Operation {
    std::string id;
    std::string summary;
    std::vector<Form> forms;
    std::vector<Inputs> inputs;

    // What it needs besides its types.
    int language = 0;
    std::string extension;
    std::string c_feature;
};

using Types = std::vector<const Type*>;
Types types_of(std::span<const Operand> operands);

// Every combination of the types' special values, or a few hundred of them where there are more.
Rows special_rows(const Types& types, Random& random);
Rows random_rows(const Types& types, Random& random);
Rows uniform_rows(const Types& types, Real low, Real high, Random& random);
Rows joined(Rows first, const Rows& second);

// Special, random and everyday values for the arguments of `form`.
Inputs all_kinds_of_values(const Form& form);

// Gives the results that `corner` covers a check of their own, so that a known fault there hides no other.
void add_corner(std::vector<Inputs>& inputs, Inputs corner);
bool at_minus_zero(const Call& call);

// Takes operations and makes checks of them.
class Operations {
public:
    // The operations that follow share programs that are built with `options`. `cost` is about how many milliseconds
    // PoCL takes to compile one form at one width, and decides how many fit in a program.
    virtual void start_family(double cost, const std::string& options = "") = 0;

    // With no inputs, it gets all_kinds_of_values() for its first form.
    virtual void add(Operation operation) = 0;

    virtual ~Operations() = default;
};

void add_math(Operations& operations);
void add_constants(Operations& operations);
void add_common(Operations& operations);
void add_geometric(Operations& operations);
void add_integer(Operations& operations);
void add_relational(Operations& operations);
void add_conversions(Operations& operations);
void add_operators(Operations& operations);
void add_vectors(Operations& operations);

// "math/float/sin"
std::string id_of(std::string_view area, const Type& type, std::string_view name);

}  // namespace clkit::checks
