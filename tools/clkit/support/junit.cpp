#include "support/junit.hpp"

#include <fmt/format.h>

#include <map>

#include "support/markup.hpp"

namespace clkit {
namespace {

using Outcome = JunitCase::Outcome;

std::string totals_of(std::span<const JunitSuite> suites) {
    std::map<Outcome, std::size_t> counts;
    std::size_t total = 0;
    double seconds = 0;
    for (const auto& suite : suites) {
        total += suite.cases.size();
        for (const auto& test : suite.cases) {
            ++counts[test.outcome];
            seconds += test.seconds;
        }
    }
    return fmt::format(R"(tests="{}" failures="{}" errors="{}" skipped="{}" time="{:.3f}")", total,
                       counts[Outcome::failure], counts[Outcome::error], counts[Outcome::skipped], seconds);
}

std::string contents_of(const JunitCase& test) {
    const std::string detail = escape_xml(test.detail);
    if (test.outcome == Outcome::passed) return detail.empty() ? "" : "<system-out>" + detail + "</system-out>";
    const char* tag = test.outcome == Outcome::failure   ? "failure"
                      : test.outcome == Outcome::skipped ? "skipped"
                                                         : "error";
    return fmt::format(R"(<{0} message="{1}">{2}</{0}>)", tag, detail.substr(0, detail.find('\n')), detail);
}

}  // namespace

std::string junit_text(const std::string& name, std::span<const JunitSuite> suites) {
    std::string text = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n";
    text += fmt::format("<testsuites name=\"{}\" {}>\n", escape_xml(name), totals_of(suites));
    for (const auto& suite : suites) {
        const std::string suite_name = escape_xml(suite.name);
        text += fmt::format("  <testsuite name=\"{}\" {}>\n", suite_name, totals_of({&suite, 1}));
        for (const auto& test : suite.cases) {
            text += fmt::format("    <testcase classname=\"{}\" name=\"{}\" time=\"{:.3f}\">{}</testcase>\n",
                                suite_name, escape_xml(test.name), test.seconds, contents_of(test));
        }
        text += "  </testsuite>\n";
    }
    return text + "</testsuites>\n";
}

}  // namespace clkit
