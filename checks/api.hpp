#pragma once

// For checks of the host API.

#include <cstring>

#include "checks/check.hpp"

namespace clkit::checks {

using Bytes = std::vector<unsigned char>;

Bytes random_bytes(Run& run, std::size_t size);

// Run::compare for bytes, quick enough for many megabytes.
void expect_bytes(Run& run, std::string_view what, std::span<const unsigned char> actual,
                  std::span<const unsigned char> expected);

// A buffer that a kernel may read and write, which starts as a copy of `bytes`.
cl::Buffer buffer_of(Run& run, const Bytes& bytes, cl_mem_flags flags = CL_MEM_READ_WRITE);
void expect_contents(Run& run, std::string_view what, const cl::Buffer& buffer, const Bytes& expected);

// Throws what the bindings would, for a call that is made without them.
inline void succeed(const char* call, cl_int status) {
    if (status != CL_SUCCESS) throw cl::Error(status, call);
}

// The driver must refuse what `attempt` does. Another error than the specification's is a warning.
void expect_refusal(Run& run, const std::string& what, cl_int error, const std::function<void()>& attempt);

// As cl::linkProgram, whose errors lack the log and name clCompileProgram.
cl::Program link(Run& run, const std::vector<cl::Program>& units, const char* options = "",
                 void(CL_CALLBACK* callback)(cl_program, void*) = nullptr, void* data = nullptr);

// A clGet...Info call with all but its last three arguments bound, by reference.
struct Query {
    const char* name;
    std::function<cl_int(std::size_t size, void* value, std::size_t* size_used)> call;
};
#define CLKIT_QUERY(function, name, ...)                                          \
    clkit::checks::Query {                                                        \
        #name, [&](auto... rest) { return function(__VA_ARGS__, name, rest...); } \
    }

// Asks for the size and then for the value, which must have that size and stay within it.
Bytes answer_bytes(Run& run, const Query& query);
std::string answer_text(Run& run, const Query& query);

template <typename T>
std::vector<T> answer_list(Run& run, const Query& query) {
    const Bytes bytes = answer_bytes(run, query);
    constexpr std::size_t size = sizeof(T);  // NOLINT(bugprone-sizeof-expression): handles are pointers
    run.expect_equal(fmt::format("the size of {} modulo {}", query.name, size), bytes.size() % size, 0);
    std::vector<T> values(bytes.size() / size);
    if (!bytes.empty()) std::memcpy(values.data(), bytes.data(), bytes.size());
    return values;
}

template <typename T>
T answer(Run& run, const Query& query) {
    const auto values = answer_list<T>(run, query);
    run.expect_equal(fmt::format("the number of values in {}", query.name), values.size(), 1);
    return values.front();
}

template <typename T>
void expect_answer(Run& run, const Query& query, const std::type_identity_t<T>& expected) {
    if constexpr (std::is_pointer_v<T>) {
        run.expect_equal(query.name, answer<const void*>(run, query), expected);
    } else if constexpr (std::same_as<T, std::string>) {
        run.expect_equal(query.name, answer_text(run, query), expected);
    } else {
        run.expect_equal(query.name, answer<T>(run, query), expected);
    }
}

// Retaining adds one to the count that `query` gives, and releasing takes it away again.
void expect_counted(Run& run, const Query& query, const std::function<cl_int()>& retain,
                    const std::function<cl_int()>& release);

void pause_for(double seconds);

// Waits for what a driver's thread does in its own time, such as a callback. False if five seconds were not enough.
bool eventually(const std::function<bool()>& condition);

cl_platform_id platform_of(const Run& run);

// The version of the host API that both the device and this build have.
int api_version(const Run& run);

// The address of an extension's call, which must exist.
void* extension_address(Run& run, const char* name);
template <typename Function>
Function extension_call(Run& run, const char* name) {
    return reinterpret_cast<Function>(extension_address(run, name));
}

// A batch whose program is shared.cl, and a round trip through its kernel `add_to`.
Batch shared_batch(const std::string& name);
void expect_adds(Run& run, const cl::CommandQueue& queue, cl::Kernel add_to);

}  // namespace clkit::checks
