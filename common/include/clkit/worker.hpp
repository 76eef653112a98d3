#pragma once

#include <clkit/channel.hpp>
#include <clkit/devices.hpp>
#include <clkit/json.hpp>

#include <cstdio>
#include <cstdlib>
#include <iostream>

namespace clkit {

inline void report(const Json& message) { channel::send(compact_text(message)); }

// The device that the command sent as a DeviceInfo, if this process sees it under the same index.
inline DeviceInfo requested_device(const Json& sent) {
    const auto wanted = sent.get<DeviceInfo>();
    const auto& devices = inventory().devices;
    if (wanted.index >= devices.size() || devices[wanted.index].name != wanted.name) {
        throw NoDevice("{} is no longer device {}", wanted.name, wanted.index);
    }
    return devices[wanted.index];
}

// The whole of a worker's main function: reads the request, calls `work`, and states how that ended.
// NOLINTNEXTLINE(bugprone-exception-escape): if even the report fails, the command sees a crash, which is right
[[noreturn]] inline void serve(void (*work)(const Json& request)) noexcept {
    channel::open();
    try {
        work(Json::parse(std::cin));
        report({{"finished", true}});
    } catch (...) {
        const Error error = current_error();
        report({{"error", error.what()}, {"exit", static_cast<int>(error.exit)}});
    }
    // The result is out. A driver's exit handlers could only crash or hang.
    std::fflush(nullptr);
    std::_Exit(0);
}

}  // namespace clkit
