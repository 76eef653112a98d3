#include "checks/atomics/operations.hpp"

namespace clkit::checks {
namespace {

using Scope = AtomicOperation::Scope;

Bits sum(const Type& type, Bits a, Bits b, int sign) {
    return type.is_real() ? type.encode(type.value(a) + sign * type.value(b)) : type.wrap(a + sign * b);
}

struct Function {
    std::string_view name;
    std::string_view arguments;
    std::string_view outcome;  // empty if a few calls leave nothing for later ones to change
    Effect effect;
    bool is_extended = false;
};

#define OF(expression)                                                                        \
    []([[maybe_unused]] const Type& type, [[maybe_unused]] Bits old, [[maybe_unused]] Bits v, \
       [[maybe_unused]] Bits c) -> Bits { return expression; }

const Function exchange{"xchg", "p, v", "v", OF(v)};
const Function compare_exchange{"cmpxchg", "p, c, v", "old == c ? v : old", OF(old == c ? v : old)};
const Function steps[] = {{"inc", "p", "old + 1", OF(type.wrap(old + 1))},
                          {"dec", "p", "old - 1", OF(type.wrap(old - 1))}};
const Function updates[] = {{"add", "p, v", "old + v", OF(sum(type, old, v, 1))},
                            {"sub", "p, v", "old - v", OF(sum(type, old, v, -1))},
                            {"min", "p, v", "old < c - 1 ? old : c - 1", OF(type.less(v, old) ? v : old), true},
                            {"max", "p, v", "old > c + 1 ? old : c + 1", OF(type.less(old, v) ? v : old), true},
                            {"and", "p, v", "", OF(old & v), true},
                            {"or", "p, v", "", OF(old | v), true},
                            {"xor", "p, v", "old ^ v", OF(old ^ v), true}};

#undef OF

std::string space_of(bool in_local_memory) { return in_local_memory ? "local" : "global"; }

// min and max go one step beyond what was last seen, or they would soon change nothing.
std::string contended_call(const std::string& name, const Function& function) {
    return fmt::format("{}({})", name,
                       function.name == "min"   ? "p, c - 1"
                       : function.name == "max" ? "p, c + 1"
                                                : function.arguments);
}

// OpenCL C 1.x

void add_legacy(std::vector<AtomicOperation>& all, const Function& function, std::string_view prefix, unsigned size) {
    const std::string name = fmt::format("{}_{}", prefix, function.name);
    const std::string_view level = function.is_extended ? "extended" : "base";
    for (const bool local : {false, true}) {
        AtomicOperation operation{
            .id = fmt::format("atomics/int{}/{}{}", 8 * size, size == 4 && prefix == "atom" ? name : function.name,
                              local ? "/local" : ""),
            .summary = fmt::format("{} on signed and unsigned values in {} memory", name, space_of(local)),
            .effect = function.effect,
            .in_local_memory = local};
        if (size == 8) {
            operation.needs = {{Feature::int64_atomics}, {fmt::format("cl_khr_int64_{}_atomics", level)}};
        } else if (prefix == "atom") {
            operation.needs.extensions = {fmt::format("cl_khr_{}_int32_{}_atomics", space_of(local), level)};
        }
        for (const bool is_signed : {true, false}) {
            const Type& type = integer_type(size, is_signed);
            operation.forms.push_back(
                {&type, std::string(type.name), fmt::format("old = {}({});", name, function.arguments)});
        }
        if (!local) {
            operation.call = contended_call(name, function);
            operation.outcome = function.outcome;
        }
        all.push_back(std::move(operation));
    }
}

void add_legacy_float(std::vector<AtomicOperation>& all, bool local) {
    const std::string suffix = local ? "/local" : "", space = space_of(local);
    all.push_back({"atomics/float/xchg" + suffix,
                   "atomic_xchg on floats in " + space + " memory",
                   {},
                   {{&float_type, "float", "old = atomic_xchg(p, v);"}},
                   exchange.effect,
                   local});
    all.push_back({"atomics/float/add_by_cmpxchg" + suffix,
                   "add floats in " + space + " memory with a loop round atomic_cmpxchg",
                   {},
                   {{&float_type, "uint",
                     "uint seen = 0, assumed, tries = 0; do { assumed = seen; "
                     "seen = atomic_cmpxchg(p, assumed, as_uint(as_float(assumed) + v)); "
                     "} while (seen != assumed && ++tries < 10000); old = as_float(seen);"}},
                   updates[0].effect,
                   local});
}

// C11

// The plain functions are sequentially consistent across the device. The least that a device offers is relaxed
// within a work-group.
struct Ordering {
    std::string_view id_suffix;
    Feature feature;
    Scope scope;
    std::string_view explicit_suffix, read, write, update;
};

constexpr std::string_view relaxed = ", memory_order_relaxed, memory_scope_work_group";
constexpr Ordering orderings[] = {{"", Feature::c11_atomics, Scope::work_group, "_explicit", relaxed, relaxed, relaxed},
                                  {"/seq_cst", Feature::c11_device_atomics, Scope::device},
                                  {"/acq_rel", Feature::c11_device_atomics, Scope::device, "_explicit",
                                   ", memory_order_acquire", ", memory_order_release", ", memory_order_acq_rel"}};

struct C11Function {
    std::string name;
    std::string code;
    Effect effect;
    bool is_indivisible = true;
    const Function* update = nullptr;
};

std::vector<C11Function> c11_functions(const Ordering& order) {
    const std::string_view suffix = order.explicit_suffix;
    // It takes an order for success and one for failure.
    const std::string both = order.update == relaxed ? ", memory_order_relaxed" + std::string(relaxed)
                                                     : std::string(order.update).append(order.read);
    // The weak form may fail for no reason. A verdict that disagrees with `old` spoils it.
    const auto compare = [&](std::string_view strength, int tries) {
        return C11Function{
            fmt::format("compare_exchange_{}", strength),
            fmt::format("old = c; bool swapped = false; for (int i = 0; i < {} && !swapped && old == c; ++i) "
                        "swapped = atomic_compare_exchange_{}{}(p, &old, v{}); "
                        "if (swapped != (old == c)) old = 12345;",
                        tries, strength, suffix, both),
            compare_exchange.effect};
    };
    std::vector<C11Function> functions{
        {"exchange", fmt::format("old = atomic_exchange{}(p, v{});", suffix, order.update), exchange.effect, true,
         &exchange},
        {"load_store",
         fmt::format("old = atomic_load{0}(p{1}); atomic_store{0}(p, v{2});", suffix, order.read, order.write),
         exchange.effect, false},
        compare("strong", 1),
        compare("weak", 1000)};
    if (order.update == relaxed) {
        functions.push_back({"init", fmt::format("old = atomic_load_explicit(p{}); atomic_init(p, v);", relaxed),
                             exchange.effect, false});
    }
    for (const Function& update : updates) {
        functions.push_back({fmt::format("fetch_{}", update.name),
                             fmt::format("old = atomic_fetch_{}{}(p, v{});", update.name, suffix, order.update),
                             update.effect, true, &update});
    }
    return functions;
}

// The arithmetic of reals is an extension, whose parts a device offers one by one.
bool make_real(AtomicOperation& operation, const Type& type, std::string_view function) {
    if (!function.starts_with("fetch_")) return true;
    const bool adds = function == "fetch_add" || function == "fetch_sub";
    if (!adds && function != "fetch_min" && function != "fetch_max") return false;
    operation.needs.features.push_back(Feature::float_atomics);
    operation.capability = cl_bitfield{adds ? 2U : 4U} << (operation.in_local_memory ? 16 : 0);
    operation.macro = fmt::format("__opencl_c_ext_fp{}_{}_atomic_{}", type.bit_count(),
                                  space_of(operation.in_local_memory), adds ? "add" : "min_max");
    return true;
}

void add_c11(std::vector<AtomicOperation>& all, const Type& type, const Ordering& order, const C11Function& function,
             bool local) {
    const std::string family = type.is_real() ? std::string(type.name) : fmt::format("int{}", type.bit_count());
    AtomicOperation operation{
        .id = fmt::format("atomics/c11_{}/{}{}{}", family, function.name, order.id_suffix, local ? "/local" : ""),
        .summary = fmt::format("atomic_{} in {} memory", function.name, space_of(local)),
        .needs = {{order.feature}},
        .forms = {{&type, fmt::format("atomic_{}", type.name), function.code}},
        .effect = function.effect,
        .in_local_memory = local,
        .scope = function.is_indivisible ? order.scope : Scope::work_item};
    if (type.feature) operation.needs.features.push_back(*type.feature);
    if (type.size == 8) {
        operation.needs.features.push_back(Feature::int64_atomics);
        operation.needs.extensions = {"cl_khr_int64_extended_atomics"};
    }
    if (type.is_real()) {
        if (make_real(operation, type, function.name)) all.push_back(std::move(operation));
        return;
    }
    const Type& twin = integer_type(type.size, false);
    operation.forms.push_back({&twin, fmt::format("atomic_{}", twin.name), function.code});
    if (function.update != nullptr && order.explicit_suffix.empty()) {
        operation.call = contended_call("atomic_" + function.name, *function.update);
        operation.outcome = function.update->outcome;
    }
    all.push_back(std::move(operation));
}

}  // namespace

std::vector<AtomicOperation> atomic_operations() {
    std::vector<AtomicOperation> all;
    for (const auto& [prefix, size] : {std::pair("atomic", 4U), std::pair("atom", 4U), std::pair("atom", 8U)}) {
        for (const Function& function : {exchange, compare_exchange, steps[0], steps[1]}) {
            add_legacy(all, function, prefix, size);
        }
        for (const Function& function : updates) add_legacy(all, function, prefix, size);
    }
    for (const bool local : {false, true}) add_legacy_float(all, local);

    for (const Ordering& order : orderings) {
        for (const C11Function& function : c11_functions(order)) {
            for (const Type* type : {&int_type, &long_type, &float_type, &double_type}) {
                add_c11(all, *type, order, function, false);
                if (order.scope == Scope::work_group) add_c11(all, *type, order, function, true);
            }
        }
    }
    return all;
}

}  // namespace clkit::checks
