#include <clkit/timing.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <chrono>

namespace clkit {

double now() {
    static const auto start = std::chrono::steady_clock::now();
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

double median(std::vector<double> values) {
    std::ranges::sort(values);
    return (values.at((values.size() - 1) / 2) + values.at(values.size() / 2)) / 2;
}

std::string Work::format_rate(double seconds) const {
    constexpr std::string_view prefixes[] = {"", "k", "M", "G", "T"};
    double value = amount / seconds;
    std::size_t prefix = 0;
    for (; value >= 999.5 && prefix + 1 < std::size(prefixes); ++prefix) value /= 1000;
    return fmt::format("{:.3g} {}{}/s", value, prefixes[prefix], noun);
}

}  // namespace clkit
