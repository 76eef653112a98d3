#include <clkit/errors.hpp>
#include <clkit/numbers.hpp>
#include <clkit/text.hpp>

#include <charconv>
#include <cmath>
#include <optional>

namespace clkit {
namespace {

// Takes a number off the front of `text`.
template <typename T>
std::optional<T> take_number(std::string_view& text) {
    T value{};
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (error != std::errc{}) return std::nullopt;
    text = trim(text.substr(end - text.data()));
    return value;
}

std::optional<double> evaluate_count(std::string_view text) {
    const auto number = take_number<double>(text);
    if (!number || std::isnan(*number)) return std::nullopt;
    if (text.empty()) return number;
    if (text.starts_with('^')) {
        text = trim(text.substr(1));
        const auto exponent = take_number<double>(text);
        if (!exponent || !text.empty()) return std::nullopt;
        return std::copysign(std::pow(std::abs(*number), *exponent), *number);
    }
    const auto power = std::string_view("kmgt").find(text.front());
    if (power == std::string_view::npos || (text.size() > 1 && text.substr(1) != "i")) return std::nullopt;
    return std::ldexp(*number, 10 * (static_cast<int>(power) + 1));
}

}  // namespace

std::uint64_t parse_count(std::string_view flag, std::string_view text, std::uint64_t least, std::uint64_t most) {
    const std::string cleaned = lower(trim(text));
    const auto refuse = [&](const std::string& why) { return UsageError("{} {}: {}", flag, printable(text), why); };
    const auto too_small = [&] { return refuse(fmt::format("too small; the least is {}", least)); };
    const auto too_large = [&] { return refuse(fmt::format("too large; the limit is {}", most)); };

    // "1.000" is a thousand in much of the world and one elsewhere, and "1,000" the other way round.
    const auto point = cleaned.find('.');
    if (cleaned.contains(',') || (point != std::string::npos && cleaned.substr(point + 1) == "000")) {
        throw refuse("a separator is ambiguous; write plain digits, such as 1000");
    }

    // Plain digits are read exactly: a double holds only 53 bits of a seed.
    std::string_view rest = cleaned;
    auto count = take_number<std::uint64_t>(rest);
    if (!count || !rest.empty()) {
        const auto value = evaluate_count(cleaned);
        if (!value) throw refuse("not a number; write it like 1048576, 1M, 1e6 or 2^20");
        if (*value < 0) throw too_small();
        if (*value >= 0x1p64) throw too_large();
        if (*value != std::floor(*value)) throw refuse("not a whole number");
        count = static_cast<std::uint64_t>(*value);
    }
    if (*count < least) throw too_small();
    if (*count > most) throw too_large();
    return *count;
}

double parse_seconds(std::string_view flag, std::string_view text) {
    constexpr double year = 365.0 * 24 * 3600;
    const std::string cleaned = lower(trim(text));
    std::string_view unit = cleaned;
    double seconds = take_number<double>(unit).value_or(0);
    if (unit == "ms") {
        seconds /= 1000;
    } else if (unit == "m" || unit == "min") {
        seconds *= 60;
    } else if (unit == "h") {
        seconds *= 3600;
    } else if (!unit.empty() && unit != "s") {
        seconds = 0;
    }
    if (seconds > 0 && seconds <= year) return seconds;
    throw UsageError("{} {}: expected a time above 0 and up to a year, such as 20, 0.5, 90s, 5m or 1h", flag,
                     printable(text));
}

}  // namespace clkit
