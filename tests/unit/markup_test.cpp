#include "support/markup.hpp"

#include "catch.hpp"

TEST_CASE("a driver's text stays text in XML") {
    CHECK(clkit::escape_xml("<b a=\"1\">&'") == "&lt;b a=&quot;1&quot;&gt;&amp;&#39;");
    CHECK(clkit::escape_xml("\x1b[0m\xff") == "\\x1b[0m\xEF\xBF\xBD");
}

TEST_CASE("a path stays one word in a shell") {
    CHECK(clkit::quote_for_shell("/etc/OpenCL/vendors/pocl.icd") == "/etc/OpenCL/vendors/pocl.icd");
    CHECK(clkit::quote_for_shell("it's $(here)") == "'it'\\''s $(here)'");
    CHECK(clkit::quote_for_shell("") == "''");
}
