#include <clkit/random.hpp>

#include <regex>

#include "catch.hpp"
#include "check/catalogue.hpp"
#include "check/known.hpp"
#include "check/patterns.hpp"

using namespace clkit;

namespace {

std::string selected(const std::vector<std::string>& filters) {
    const std::vector<CheckEntry> checks{
        {"execution/local_memory"}, {"math/double/sin"}, {"math/double/sinh"}, {"memory/copy"}};
    std::string ids;
    for (const auto& check : select_checks(checks, filters)) ids += check.id + " ";
    return ids;
}

}  // namespace

TEST_CASE("Patterns agree with regular expressions") {
    Random random(1);
    const auto word = [&](std::string_view letters) {
        std::string text(random.next(0, 6), ' ');
        for (char& letter : text) letter = letters[random.next<std::size_t>(0, letters.size() - 1)];
        return text;
    };
    for (int i = 0; i < 500; ++i) {
        const std::string text = word("ab"), pattern = word("ab*?");
        std::string expression;
        for (const char letter : pattern)
            expression += letter == '*' ? ".*" : std::string(1, letter == '?' ? '.' : letter);
        INFO(text << " " << pattern);
        CHECK(glob_fits(text, pattern) == std::regex_match(text, std::regex(expression)));
    }
}

TEST_CASE("A filter takes whole parts of an id before it takes any text") {
    CHECK(selected({"memory"}) == "memory/copy ");
    CHECK(selected({"math/double/sin"}) == "math/double/sin ");
    CHECK(selected({"Double"}) == "math/double/sin math/double/sinh ");
    CHECK(selected({"math/, memory", "!*sinh"}) == "math/double/sin memory/copy ");
    CHECK(message_of([] { selected({"!*"}); }).contains("no check"));
}

TEST_CASE("Only a listed fault of the listed driver is known") {
    DeviceReport report{
        .device = {.platform = "Acme", .driver = "2.1"},
        .checks = {{"a/x", Status::fail}, {"a/y", Status::pass}, {"a/z", Status::not_run}, {"b", Status::crash}}};
    mark_known(report, parse_known("a | ACME {1,2}.* | why\nb | Acme 3", "list"));
    CHECK(tally(report.checks) == "1 pass, 1 crash, 1 known, 1 not_run");
    CHECK(report.checks[0].note == "why");
    CHECK(message_of([] { parse_known("\n{\"id\": 1}", "list"); }).starts_with("list, line 2"));
}

TEST_CASE("Each built-in known case names a driver's version and a reason") {
    for (const KnownCase& entry : built_in_known()) {
        INFO(entry.id);
        CHECK(entry.driver.find_first_of("0123456789") != std::string::npos);
        CHECK_FALSE(entry.reason.starts_with("listed in"));
    }
}

TEST_CASE("A driver's text cannot leave its block in Markdown") {
    const CheckReport report{.devices = {{.checks = {{.id = "a/x", .status = Status::fail, .got = "```\n# heading"}}}}};
    CHECK(markdown_of(report).contains("````text\ncame back: ```\n# heading\n````\n"));
}
