#pragma once

#include <clkit/declaration.hpp>
#include <clkit/device_info.hpp>
#include <clkit/options.hpp>

#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace clkit {

// The flags that this sample takes.
std::vector<Flag> sample_flags(const Declaration& sample);

// A sample's command line, checked as far as is possible without a device.
struct Settings {
    Settings(Declaration declared, std::span<const std::string> words);

    // The devices to run on, from --device, CLKIT_DEVICE, -p and -d.
    [[nodiscard]] std::vector<DeviceInfo> choose_devices() const;
    [[nodiscard]] bool names_a_device() const;

    // Whether the user set how much work there is, so that nobody can tell how long it should take.
    [[nodiscard]] bool sets_the_work() const;

    Declaration sample;
    Arguments arguments;
    std::vector<std::string> variants;
    std::string build_options;
    std::uint64_t seed = 1;
    std::uint64_t iterations = 0;  // 0 leaves it to the clock
    bool use_double = false;
    bool prints_device = true;
    bool prints_notes = true;
    bool prints_times = true;
};

}  // namespace clkit
