#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace clkit {

// Seconds on a steady clock. A function, so that samples need not compile <chrono>.
double now();

class Stopwatch {
public:
    [[nodiscard]] double seconds() const { return now() - start_; }

private:
    double start_ = now();
};

double median(std::vector<double> values);

// How much one operation does, which turns its time into a rate.
struct Work {
    double amount = 0;
    std::string noun;

    [[nodiscard]] double rate(double seconds) const { return amount / seconds / 1e9; }
    [[nodiscard]] std::string unit() const { return "G" + noun + "/s"; }

    // With the prefix that suits it: "12.3 Mkey/s".
    [[nodiscard]] std::string format_rate(double seconds) const;
};

inline Work bytes(auto count) { return {static_cast<double>(count), "B"}; }
inline Work flops(auto count) { return {static_cast<double>(count), "FLOP"}; }
inline Work items(auto count, std::string_view noun = "item") {
    return {static_cast<double>(count), std::string(noun)};
}

}  // namespace clkit
