#include <clkit/device_info.hpp>
#include <clkit/text.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace clkit {

bool DeviceInfo::has_extension(std::string_view extension) const {
    return std::ranges::find(extensions, extension) != extensions.end();
}

bool DeviceInfo::has_c_feature(std::string_view macro) const {
    return std::ranges::find(c_features, macro) != c_features.end();
}

std::string DeviceInfo::title() const {
    const std::string full_name = board.empty() || board == name ? name : fmt::format("{} [{}]", board, name);
    const std::string kind = is_gpu() ? "GPU" : is_cpu() ? "CPU" : type;
    return printable(fmt::format("{} ({}, {}, OpenCL {})", full_name, kind, platform, format_version(version)));
}

int parse_version(std::string_view text) {
    const auto is_digit = [](char letter) { return letter >= '0' && letter <= '9'; };
    for (std::size_t i = 0; i + 2 < text.size(); ++i) {
        if (is_digit(text[i]) && text[i + 1] == '.' && is_digit(text[i + 2])) {
            return (text[i] - '0') * 100 + (text[i + 2] - '0') * 10;
        }
    }
    return 0;
}

std::string format_version(int version) { return fmt::format("{}.{}", version / 100, version / 10 % 10); }

}  // namespace clkit
