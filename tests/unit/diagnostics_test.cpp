#include "compile/diagnostics.hpp"

#include "catch.hpp"

using namespace clkit::compile;

namespace {

std::string parsed(std::string_view log) {
    const Recipe recipe{.preamble = "#line 1\n", .include_folders = {{"/tmp/link0", "my includes"}}};
    std::string text;
    for (const auto& diagnostic : parse_log(log, {.path = "src/k.cl"}, recipe)) text += diagnostic.text() + "\n";
    return text;
}

}  // namespace

TEST_CASE("a compiler that honours #line is believed") {
    CHECK(parsed("clkit-source.cl:3:5: error: bad: very\n  a = b;\n  ^") == "src/k.cl:3:5: error: bad: very\n");
    CHECK(parsed("error: clkit-source.cl:3:5 <Spelling=/x.h:1:2>: no '_cl_min'") == "src/k.cl:3:5: error: no 'min'\n");
    CHECK(parsed("clkit-source.cl:1:10: fatal error: no file\r\n") == "src/k.cl:1:10: error: no file\n");
}

TEST_CASE("a driver's own name for the source becomes the user's, less the preamble") {
    for (const std::string name : {"<kernel>", "<source>", "<program source>", "input.cl", "12", "BC-src-code",
                                   "/tmp/comgr-1a/input/CompileSource", "C:/Temp/OCL12T1.cl"}) {
        CHECK(parsed(name + ":4:5: warning: odd [-Wodd]") == "src/k.cl:3:5: warning: odd\n");
    }
    CHECK(parsed("\"/tmp/OCL7.cl\", line 4: error: bad") == "src/k.cl:3:1: error: bad\n");
}

TEST_CASE("headers are named from where the user is") {
    CHECK(parsed("./../a.h:1:2: error: x") == "a.h:1:2: error: x\n");
    CHECK(parsed("/tmp/link0/b.h:1:2: note: x") == "my includes/b.h:1:2: note: x\n");
    CHECK(parsed("/tmp/link01/b.h:1:2: error: x") == "/tmp/link01/b.h:1:2: error: x\n");
}

TEST_CASE("chatter, repeats and notes about the driver's headers are left out") {
    CHECK(parsed("Compilation started\nerror: no place\nopencl-c.h:9:1: note: candidate\n<unknown>:0:0: error: x")
              .empty());
    CHECK(parsed("warning: ./a.h:1:2: x\nwarning: ./a.h:1:2: x") == "src/a.h:1:2: warning: x\n");
}
