#include <clkit/errors.hpp>
#include <clkit/numbers.hpp>
#include <clkit/random.hpp>

#include <limits>

#include "catch.hpp"

namespace {

std::uint64_t count(std::string_view text) {
    return clkit::parse_count("-x", text, 1, std::numeric_limits<std::uint64_t>::max());
}

}  // namespace

TEST_CASE("a size is understood in each of its spellings") {
    for (const char* text : {"1048576", "1M", "1m", "1Mi", "1024K", "2^20", " 2 ^ 20 ", "1 M\r\n", "1.048576e6"}) {
        CAPTURE(text);
        CHECK(count(text) == 1048576);
    }
    CHECK(count("1E6") == 1000000);
    CHECK(count("1.5K") == 1536);
}

TEST_CASE("a bad size is refused with its cause") {
    const std::pair<const char*, const char*> cases[] = {
        {"0", "too small"},        {"-4", "too small"},     {"-2^2", "too small"},
        {"12abc", "not a number"}, {"", "not a number"},    {"nan", "not a number"},
        {"2^", "not a number"},    {"1MB", "not a number"}, {"2^70", "too large"},
        {"inf", "too large"},      {"1.5", "not a whole"},  {"2^-1", "not a whole"},
        {"1,000", "ambiguous"},    {"1.000", "ambiguous"},  {"18446744073709551616", "too large"}};
    for (const auto& [text, cause] : cases) {
        CAPTURE(text);
        CHECK(message_of([&] { count(text); }).contains(cause));
    }
    CHECK(message_of([] { clkit::parse_count("-x", "11", 1, 10); }) == "-x 11: too large; the limit is 10");
}

TEST_CASE("any count survives being written and read") {
    clkit::Random random(7);
    for (int i = 0; i < 1000; ++i) {
        const auto any = random.next<std::uint64_t>(1);
        const auto small = random.next<std::uint64_t>(1, 1 << 20);
        REQUIRE(count(std::to_string(any)) == any);
        REQUIRE(count(fmt::format("{}G", small)) == small << 30);
    }
}

TEST_CASE("times take units") {
    CHECK(clkit::parse_seconds("--timeout", "0.5") == 0.5);
    CHECK(clkit::parse_seconds("--timeout", " 2 M") == 120);
    CHECK(clkit::parse_seconds("--timeout", "1h") == 3600);
    for (const char* text : {"0", "-1", "soon", "5 days", "nan", "inf", ""}) {
        CHECK_THROWS_AS(clkit::parse_seconds("--timeout", text), clkit::UsageError);
    }
}
