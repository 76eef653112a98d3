#include <clkit/compare.hpp>
#include <clkit/random.hpp>

#include "catch.hpp"

using clkit::matches;

namespace {

constexpr float infinity = std::numeric_limits<float>::infinity();
constexpr float not_a_number = std::numeric_limits<float>::quiet_NaN();

}  // namespace

TEST_CASE("no tolerance lets a NaN or an infinity pass for a number") {
    for (const float wrong : {not_a_number, infinity, -infinity}) {
        CHECK_FALSE(matches(wrong, 1.0, clkit::Exact{}));
        CHECK_FALSE(matches(wrong, 1.0, clkit::Ulps{1e30}));
        CHECK_FALSE(matches(wrong, 1.0, clkit::Within{infinity, 0}));
        CHECK_FALSE(matches(wrong, clkit::Near{1, infinity}, clkit::Exact{}));
        CHECK_FALSE(matches(1.0F, wrong, clkit::Within{1, 1}));
        CHECK(matches(wrong, wrong, clkit::Ulps{0}));
    }
}

TEST_CASE("n steps from a float are within n units in the last place, and no fewer") {
    clkit::Random random(11);
    for (int round = 0; round < 2000; ++round) {
        // Clear of a power of two, where the unit doubles. Subnormal values are among these.
        const float expected = std::ldexp(random.next(1.0F, 1.5F), random.next(-140, 120));
        const int steps = random.next(1, 20);
        float actual = expected;
        for (int i = 0; i < steps; ++i) actual = std::nextafter(actual, infinity);
        REQUIRE(matches(actual, expected, clkit::Ulps{steps + 0.0}));
        REQUIRE_FALSE(matches(actual, expected, clkit::Ulps{steps - 0.5}));
    }
}

TEST_CASE("integers are compared by value, not by bits") {
    CHECK_FALSE(matches(0xFFFFFFFFU, -1, clkit::Exact{}));
    CHECK_FALSE(matches(std::uint64_t{1} << 60, (std::uint64_t{1} << 60) + 1, clkit::Exact{}));
}

TEST_CASE("one wrong element is found wherever it is, and named") {
    clkit::Random random(5);
    for (int round = 0; round < 100; ++round) {
        const auto expected = random.values<int>(random.next(1, 300), 0, 99);
        auto actual = expected;
        REQUIRE_NOTHROW(clkit::compare<int>(actual, expected));
        const auto position = random.next<std::size_t>(0, actual.size() - 1);
        actual[position] = 100;
        REQUIRE(message_of([&] { clkit::compare<int>(actual, expected); }) ==
                fmt::format("1 of {} elements are wrong:\n  [{}] expected {}, got 100", actual.size(), position,
                            expected[position]));
    }
}

TEST_CASE("a result of the wrong length is wrong") {
    CHECK_THROWS_AS(clkit::compare<int>(std::vector{1}, std::vector{1, 2}), clkit::WrongResult);
}
