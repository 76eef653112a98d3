// The two ways in. As a layer the library sees a loader's calls however the program found them. Preloaded, it stands
// in front of a loader that has no layers. clkit arranges both, and each call is traced by only one.

#include <cstring>
#include <tuple>
#include <utility>

#include "trace/library/hooks.hpp"

namespace clkit::trace {
namespace {

template <typename Hook>
constexpr bool exists = !std::is_null_pointer_v<Hook>;

// Calls that return an object give their error through their last argument.
template <typename Result, typename... Args>
constexpr bool has_error_argument = requires(Args... arguments) {
    requires std::is_pointer_v<Result>;
    requires std::is_same_v<decltype(from_end<0>(arguments...)), cl_int*&>;
};

// The clGet...Info functions all end in a query, the room for its answer, the answer, and its size.
template <typename... Args>
constexpr bool is_query = requires(Args... arguments) {
    requires sizeof...(Args) > 4;
    requires std::is_same_v<decltype(from_end<3>(arguments...)), cl_uint&>;
    requires std::is_same_v<decltype(from_end<1>(arguments...)), void*&>;
    requires std::is_same_v<decltype(from_end<0>(arguments...)), std::size_t*&>;
};

void explain_query(Cause& cause, auto get_info, auto... arguments) {
    const cl_uint query = from_end<3>(arguments...);
    const std::size_t room = from_end<2>(arguments...);
    std::size_t needed = 0;
    from_end<2>(arguments...) = 0;
    from_end<1>(arguments...) = nullptr;
    from_end<0>(arguments...) = &needed;
    if (get_info(arguments...) != CL_SUCCESS) {
        cause.add("the driver does not answer query %#x", query);
    } else if (needed > room) {
        cause.add("the answer to query %#x takes %zu bytes, and there is room for %zu", query, needed, room);
    }
}

template <Call Name, typename Result, typename... Args>
[[gnu::cold]] void explain(cl_int code, [[maybe_unused]] Result result, [[maybe_unused]] Result (*function)(Args...),
                           Args... arguments) {
    Cause cause;
    const char* missing = nullptr;
    ((missing = missing != nullptr ? missing : null_object(code, arguments)), ...);
    if (missing != nullptr) {
        cause.add("the %s is NULL: the call that should have made it failed, or was left out", missing);
    } else if constexpr (exists<decltype(cause_of<Name>)>) {
        cause_of<Name>(cause, code, arguments...);
    } else if constexpr (Name == Call::clLinkProgram) {
        explain_build(cause, code, result, from_end<5>(arguments...));
    } else if constexpr (is_query<Args...>) {
        if (code == CL_INVALID_VALUE) explain_query(cause, function, arguments...);
    }
    note_failure(Name, code, cause);
}

// Counts a call, which has returned only once we have noted all that it did.
template <Call Name>
struct InProgress {
    InProgress() { note_entry(Name); }
    InProgress(const InProgress&) = delete;
    InProgress& operator=(const InProgress&) = delete;
    ~InProgress() {
        if constexpr (patience_after(Name) > 0) collect_launches(patience_after(Name));
        note_return(Name);
    }
};

template <Call Name, typename Result, typename... Args>
Result traced(Result (*function)(Args...), Args... arguments) {
    if (open_record() == nullptr) return function(arguments...);
    const InProgress<Name> in_progress;
    if constexpr (std::is_void_v<Result>) {
        function(arguments...);
    } else {
        cl_int code = CL_SUCCESS;
        if constexpr (has_error_argument<Result, Args...>) {
            if (from_end<0>(arguments...) == nullptr) from_end<0>(arguments...) = &code;
        }
        Result result{};
        if constexpr (exists<decltype(instead_of<Name>)>) {
            result = instead_of<Name>(function, arguments...);
        } else {
            result = function(arguments...);
        }
        if constexpr (has_error_argument<Result, Args...>) code = *from_end<0>(arguments...);
        if constexpr (std::is_same_v<Result, cl_int>) code = result;

        if (code != CL_SUCCESS) {
            explain<Name>(code, result, function, arguments...);
        } else if constexpr (Name == Call::clSVMAlloc) {
            if (result == nullptr) note_failed_allocation(from_end<1>(arguments...));
        } else if constexpr (exists<decltype(after<Name>)>) {
            after<Name>(result, arguments...);
        }
        return result;
    }
}

// Set while a preloaded call is traced. The first such call is also the one in which a loader starts its layers.
[[gnu::tls_model("initial-exec")]] thread_local bool is_traced_already = false;

template <Call Name, typename Result, typename... Args>
Result as_layer(Result (*function)(Args...), Args... arguments) {
    return is_traced_already ? function(arguments...) : traced<Name>(function, arguments...);
}

// For a function that the program found in us and would not have found in its loader.
template <typename Result, typename... Args>
Result refuse([[maybe_unused]] Args... arguments) {
    if constexpr (has_error_argument<Result, Args...>) {
        if (from_end<0>(arguments...) != nullptr) *from_end<0>(arguments...) = CL_INVALID_OPERATION;
    }
    if constexpr (std::is_same_v<Result, cl_int>) return CL_INVALID_OPERATION;
    return Result();
}

template <Call Name, typename Result, typename... Args>
Result as_preloaded(Result (*function)(Args...), Args... arguments) {
    if (function == nullptr) return refuse<Result>(arguments...);
    if (is_layer()) return function(arguments...);
    const struct Mark {
        bool earlier = std::exchange(is_traced_already, true);
        ~Mark() { is_traced_already = earlier; }
    } mark;
    return traced<Name>(function, arguments...);
}

template <std::size_t Index, typename Result, typename... Args>
auto parameter_of(Result (*)(Args...)) -> std::tuple_element_t<Index, std::tuple<Args...>>;
template <typename Result, typename... Args>
auto result_of(Result (*)(Args...)) -> Result;

}  // namespace
}  // namespace clkit::trace

using namespace clkit::trace;

// CLKIT_EACH_2(F, name) is `F(name, 0), F(name, 1)`.
#define CLKIT_EACH_0(F, name)
#define CLKIT_EACH_1(F, name) F(name, 0)
#define CLKIT_EACH_2(F, name) CLKIT_EACH_1(F, name), F(name, 1)
#define CLKIT_EACH_3(F, name) CLKIT_EACH_2(F, name), F(name, 2)
#define CLKIT_EACH_4(F, name) CLKIT_EACH_3(F, name), F(name, 3)
#define CLKIT_EACH_5(F, name) CLKIT_EACH_4(F, name), F(name, 4)
#define CLKIT_EACH_6(F, name) CLKIT_EACH_5(F, name), F(name, 5)
#define CLKIT_EACH_7(F, name) CLKIT_EACH_6(F, name), F(name, 6)
#define CLKIT_EACH_8(F, name) CLKIT_EACH_7(F, name), F(name, 7)
#define CLKIT_EACH_9(F, name) CLKIT_EACH_8(F, name), F(name, 8)
#define CLKIT_EACH_10(F, name) CLKIT_EACH_9(F, name), F(name, 9)
#define CLKIT_EACH_11(F, name) CLKIT_EACH_10(F, name), F(name, 10)
#define CLKIT_EACH_12(F, name) CLKIT_EACH_11(F, name), F(name, 11)
#define CLKIT_EACH_13(F, name) CLKIT_EACH_12(F, name), F(name, 12)
#define CLKIT_EACH_14(F, name) CLKIT_EACH_13(F, name), F(name, 13)
#define CLKIT_PARAMETER(name, index) decltype(parameter_of<index>(name)) argument_##index
#define CLKIT_ARGUMENT(name, index) argument_##index
#define CLKIT_CALL(way, name, function, ...) way<Call::name>(function __VA_OPT__(, ) __VA_ARGS__)

#define CLKIT_DEFINE(name, count)                                                                       \
    extern "C" decltype(result_of(name)) name(CLKIT_EACH_##count(CLKIT_PARAMETER, name)) {              \
        return CLKIT_CALL(as_preloaded, name, loader().name, CLKIT_EACH_##count(CLKIT_ARGUMENT, name)); \
    }
CLKIT_FOR_EACH_CALL(CLKIT_DEFINE)

extern "C" CL_API_ENTRY cl_int clGetLayerInfo(cl_layer_info query, size_t room, void* value, size_t* size) {
    constexpr cl_layer_api_version version = CL_LAYER_API_VERSION_100;
    constexpr char name[] = "clkit trace";
    if (query != CL_LAYER_API_VERSION && query != CL_LAYER_NAME) return CL_INVALID_VALUE;
    const size_t needed = query == CL_LAYER_NAME ? sizeof name : sizeof version;
    if (value != nullptr && room < needed) return CL_INVALID_VALUE;
    if (value != nullptr)
        std::memcpy(value, query == CL_LAYER_NAME ? static_cast<const void*>(name) : &version, needed);
    if (size != nullptr) *size = needed;
    return CL_SUCCESS;
}

static cl_int start_layer(cl_uint count, const cl_icd_dispatch* next, cl_uint* count_used,
                          const cl_icd_dispatch** layer, const void* caller) {
    static cl_icd_dispatch calls;
    constexpr cl_uint known_count = sizeof calls / sizeof(void*);
    if (count > known_count) count = known_count;
    if (!become_layer(*next, count, caller)) return CL_INVALID_OPERATION;
    calls = driver();
#define CLKIT_WRAP(name, parameters) \
    calls.name = [](auto... arguments) { return as_layer<Call::name>(driver().name, arguments...); };
    CLKIT_FOR_EACH_CALL(CLKIT_WRAP)
    *count_used = count;
    *layer = &calls;
    return CL_SUCCESS;
}

extern "C" CL_API_ENTRY cl_int clInitLayer(cl_uint count, const cl_icd_dispatch* next, cl_uint* count_used,
                                           const cl_icd_dispatch** layer) {
    return start_layer(count, next, count_used, layer, __builtin_return_address(0));
}

// The only one that Khronos's newer loaders look for.
extern "C" CL_API_ENTRY cl_int clInitLayerWithProperties(cl_uint count, const cl_icd_dispatch* next,
                                                         cl_uint* count_used, const cl_icd_dispatch** layer,
                                                         const cl_properties* /*properties*/) {
    return start_layer(count, next, count_used, layer, __builtin_return_address(0));
}
