#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>

#include "checks/check.hpp"

// Writes the OpenCL calls of a check as C, while they are made. repro_frame.c supplies what the statements use.
namespace clkit::checks::transcript {

// An OpenCL call, with one letter for each parameter:
//
//   n number         h handle              L list of handles, after its length     t text
//   e event (out)    s status (out)        z size_t (out)                          - nothing that matters
//   3 three sizes    N a size a dimension  P list of properties                    S sources, then their lengths
//   i data (in)      o data (out)          q a query's answer                      a kernel argument
//   f image format   d image description   r buffer region                         p mapped or shared memory
//   c callback
struct Call {
    std::string_view name;
    std::string_view letters;
    std::string_view result = {};  // the type that it makes, if it does not return a status

    // How many bytes the parameter marked i, o or a has, or what is mapped.
    std::size_t (*extent)(std::span<const std::uint64_t> arguments) = nullptr;
};

// `emit` is given the statements. A tentative one holds only until the next: a query matters if it is the last call.
void start(const DeviceInfo& device, std::function<void(const std::string& code, bool tentative)> emit);

// Writes the call, makes it, and returns what it returns.
std::uint64_t record(const Call& call, std::span<const std::uint64_t> arguments,
                     const std::function<std::uint64_t()>& make);

// Writes the statements that decide whether this outcome has come about again.
void conclude(const Outcome& outcome);

}  // namespace clkit::checks::transcript
