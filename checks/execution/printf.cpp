// What kernels print.

#include <clkit/text.hpp>

#include <algorithm>
#include <cstdio>
#include <memory>

#include "checks/api.hpp"

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

namespace clkit::checks {
namespace {

// What reaches standard output while `action` runs.
std::string printed_by(Run& run, const std::function<void()>& action) {
    const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::tmpfile(),
                                                               [](std::FILE* open) { return std::fclose(open); });
    if (!file) run.unsupported("a temporary file");
    {
        struct Redirection {
            int original = dup(1);
            ~Redirection() {
                std::fflush(stdout);
                dup2(original, 1);
                close(original);
            }
        } const redirection;
        std::fflush(stdout);
        dup2(fileno(file.get()), 1);
        action();
        run.queue.finish();
    }
    std::string text(1 << 16, '\0');
    std::fseek(file.get(), 0, SEEK_SET);
    text.resize(std::fread(text.data(), 1, text.size(), file.get()));
    std::erase(text, '\r');
    return text;
}

// The kernel has i = {-42, 255, 65, 7} and f = {1.5, -0.25, 1024, 3}, from buffers.
constexpr struct Case {
    const char* name;
    const char* arguments;
    const char* expected;
    Feature needs = Feature::printf;
} cases[] = {
    {"text", R"("plain text\n")", "plain text\n"},
    {"percent", R"("100%% of %d%%\n", i.w)", "100% of 7%\n"},
    {"integers", R"("%d %i %u %x %X %o\n", i.x, i.w, i.x, i.y, i.y, i.y)", "-42 7 4294967254 ff FF 377\n"},
    {"flags", R"("[%5d] [%-5d] [%05d] [%+d] [%#x] [%.3d]\n", i.x, i.x, i.x, i.w, i.y, i.w)",
     "[  -42] [-42  ] [-0042] [+7] [0xff] [007]\n"},
    {"long", R"("%ld %lx\n", (long)i.x << 33, (ulong)i.y << 40)", "-360777252864 ff0000000000\n", Feature::int64},
    {"floats", R"("%f %.2f [%8.3f] %e %g\n", f.x, f.y, f.x, f.z, f.y)",
     "1.500000 -0.25 [   1.500] 1.024000e+03 -0.25\n"},
    {"double", R"("%.10f\n", f.z + f.x / 3000000.0)", "1024.0000005000\n", Feature::fp64},
    {"strings", R"("%c %s [%6s] [%.2s]\n", i.z, "word", "pad", "cut")", "A word [   pad] [cu]\n"},
    {"integer_vectors", R"("%v4hld %v2hhx %v2hd\n", i, convert_uchar2(i.yz), convert_short2(i.xw))",
     "-42,255,65,7 ff,41 -42,7\n"},
    {"float_vectors", R"("%.2v4hlf\n", f)", "1.50,-0.25,1024.00,3.00\n"}};

std::string print(Run& run, std::size_t items, std::vector<cl_int>* results = nullptr) {
    const cl::Buffer ints = run.upload(std::array{-42, 255, 65, 7}),
                     floats = run.upload(std::array{1.5F, -0.25F, 1024.F, 3.F});
    const cl::Buffer returned = run.output<cl_int>(items);
    const auto text =
        printed_by(run, [&] { run.launch(run.kernel("print"), items, 1, run.slot(), ints, floats, returned); });
    if (results != nullptr) *results = run.read<cl_int>(returned);
    return text;
}

void print_from_many(Run& run) {
    constexpr std::size_t items = 100;
    const auto lines = split(print(run, items), "\n");
    run.expect_equal("the number of lines", lines.size(), items);
    for (std::size_t i = 0; i < items; ++i) {
        run.expect_equal(fmt::format("the lines from item {}", i), std::ranges::count(lines, fmt::format("item {}", i)),
                         1);
    }
}

void print_after_linking(Run& run) {
    std::vector<cl::Program> units;
    for (const char* name : {"first", "second"}) {
        units.emplace_back(run.context, fmt::format(R"(kernel void {0}(int n) {{ printf("{0} %d\n", n); }})", name))
            .compile();
    }
    const cl::Program linked = link(run, units);
    for (const std::string name : {"second", "first"}) {
        run.expect_equal("the text", printed_by(run, [&] { run.launch({linked, name.c_str()}, 1, 1, cl_int{3}); }),
                         name + " 3\n");
    }
}

void add_checks(Registry& registry) {
    const Batch* batch = registry.batch(
        {.name = "printf",
         .head = "kernel void print(int slot, global int4* ints, global float4* floats, global int* returned) {\n"
                 "const int4 i = *ints; const float4 f = *floats; switch (slot) {",
         .tail = "}}"});
    const auto add = [&](const char* name, const std::string& arguments, Feature needs,
                         std::function<void(Run&)> body) {
        registry.add({fmt::format("execution/printf/{}", name),
                      "printf(" + arguments + ")",
                      {needs == Feature::printf ? std::vector{needs} : std::vector{Feature::printf, needs}},
                      batch,
                      "case SLOT: returned[get_global_id(0)] = printf(" + arguments + "); break;",
                      std::move(body)});
    };
    for (const Case& row : cases) {
        add(row.name, row.arguments, row.needs,
            [&row](Run& run) { run.expect_equal<std::string>("the text", print(run, 1), row.expected); });
    }
    add("many_items", R"("item %d\n", (int)get_global_id(0))", Feature::printf, print_from_many);
    add("result", R"("%d\n", i.w)", Feature::printf, [](Run& run) {
        std::vector<cl_int> results;
        print(run, 1, &results);
        run.compare("what printf returned", results, std::array{0});
    });
    registry.add({.id = "execution/printf/linked",
                  .summary = "printf in two units that are linked",
                  .needs = {{Feature::printf, Feature::linker}},
                  .body = print_after_linking});
}

const Area area(add_checks);

}  // namespace
}  // namespace clkit::checks
