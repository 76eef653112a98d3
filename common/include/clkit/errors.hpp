#pragma once

#include <fmt/format.h>

#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>

namespace clkit {

enum class Exit { passed = 0, failed = 1, bad_usage = 2, no_device = 3, unsupported = 77 };

// Something that ends the run, with the exit code that reports it.
class Error : public std::runtime_error {
public:
    Error(Exit code, const std::string& message) : std::runtime_error(message), exit(code) {}
    Exit exit;
};

template <Exit Code, typename Tag>
struct ErrorWith : Error {
    template <typename... Args>
    explicit ErrorWith(fmt::format_string<Args...> format, Args&&... args)
        : Error(Code, fmt::format(format, std::forward<Args>(args)...)) {}
};

using WrongResult = ErrorWith<Exit::failed, struct WrongResultTag>;
using Failure = ErrorWith<Exit::failed, struct FailureTag>;
using UsageError = ErrorWith<Exit::bad_usage, struct UsageErrorTag>;
using NoDevice = ErrorWith<Exit::no_device, struct NoDeviceTag>;
using Unsupported = ErrorWith<Exit::unsupported, struct UnsupportedTag>;

// "CL_INVALID_VALUE" for -30.
std::string_view error_name(int code);

// What usually causes the error, and what to try.
std::string_view error_hint(int code);

// "clBuildProgram failed with CL_BUILD_PROGRAM_FAILURE (-11)", the build log if there is one, and the hint.
std::string describe_error(std::string_view call, int code, std::string_view build_log = {});

}  // namespace clkit
