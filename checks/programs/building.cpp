// Building from source, and the compiler's options. Where the preprocessor can judge, no kernel is launched: that
// halves the cost.

#include <clkit/files.hpp>
#include <clkit/text.hpp>
#include <clkit/timing.hpp>

#include <algorithm>
#include <atomic>
#include <clocale>
#include <filesystem>

#include "checks/api.hpp"

namespace clkit::checks {
namespace {

const std::string empty_kernel = "\nkernel void nothing(global int* out) { *out = 0; }\n";

void build_if(Run& run, const std::string& condition, const std::string& options, const std::string& head = "") {
    run.step("the options " + options);
    run.build_text(fmt::format("{0}\n#if !({1})\n#error expected {1}\n#endif{2}", head, condition, empty_kernel),
                   options);
}

// A program whose add_to adds EXTRA as well.
const std::string with_extra =
    "kernel void add_to(global const uint* in, global uint* out, uint amount) {\n"
    "    out[get_global_id(0)] = in[get_global_id(0)] + amount + EXTRA;\n}\n";

void expect_extra(Run& run, const cl::Program& program, cl_uint extra) {
    const cl::Buffer out = run.output<cl_uint>(1);
    run.launch({program, "add_to"}, 1, 1, run.upload(std::array{100U}), out, cl_uint{20});
    run.compare("120 + EXTRA", run.read<cl_uint>(out), std::array{120 + extra});
}

void join_strings(Run& run) {
    // With a length, a string needs no end. Without one, it runs to its end.
    const char* parts[] = {"#define EXTRA 3 and this is past the length", "4\n", with_extra.c_str()};
    const std::size_t lengths[] = {std::strlen("#define EXTRA 3"), 0, with_extra.size()};
    cl_int status = CL_SUCCESS;
    const cl::Program program(clCreateProgramWithSource(run.context(), 3, parts, lengths, &status));
    succeed("clCreateProgramWithSource", status);
    program.build(run.device);
    expect_extra(run, program, 34);
    expect_answer<std::string>(run, CLKIT_QUERY(clGetProgramInfo, CL_PROGRAM_SOURCE, program()),
                               "#define EXTRA 34\n" + with_extra);
}

void build_long_source(Run& run) {
    std::string text;
    for (int i = 0; i < 4000; ++i) text += fmt::format("#define A_RATHER_LONG_NAME_{0} {0}\n", i);
    build_if(run, "A_RATHER_LONG_NAME_3999 == 3999", "", text);
}

void vary_options(Run& run) {
    const cl::Program first = run.build_text(with_extra, "-DEXTRA=1"), second = run.build_text(with_extra, "-DEXTRA=2");
    expect_extra(run, first, 1);
    expect_extra(run, second, 2);
    run.step("building the first program again");
    first.build(run.device, (language_option(run.info) + " -DEXTRA=2").c_str());
    expect_extra(run, first, 2);
}

void report_syntax_error(Run& run) {
    const cl::Program program(run.context, "kernel void broken(global int* out) { *out = never_declared; }");
    const Query status = CLKIT_QUERY(clGetProgramBuildInfo, CL_PROGRAM_BUILD_STATUS, program(), run.device());
    expect_answer<cl_int>(run, status, CL_BUILD_NONE);
    expect_refusal(run, "", CL_BUILD_PROGRAM_FAILURE, [&] { program.build(run.device); });
    expect_answer<cl_int>(run, status, CL_BUILD_ERROR);
    const auto log =
        answer_text(run, CLKIT_QUERY(clGetProgramBuildInfo, CL_PROGRAM_BUILD_LOG, program(), run.device()));
    if (trim(log).empty()) run.fail("a build log", "an empty one");
    if (!log.contains("never_declared")) run.warn("the log names the undeclared identifier", log);
    expect_refusal(run, "create a kernel", CL_INVALID_PROGRAM_EXECUTABLE,
                   [&] { const cl::Kernel kernel(program, "broken"); });
}

void call_back(Run& run) {
    static std::atomic<int> calls;
    static std::atomic<cl_program> passed;
    const cl::Program program(run.context, with_extra);
    const auto callback = [](cl_program built, void* data) {
        passed = built;
        ++*static_cast<std::atomic<int>*>(data);
    };
    program.build(run.device, "-DEXTRA=2", callback, &calls);
    eventually([] { return calls > 0; });
    run.expect_equal("the number of calls", calls.load(), 1);
    run.expect_equal<const void*>("the program that was passed", passed.load(), program());
    expect_extra(run, program, 2);
}

void unload_compiler(Run& run) {
    const cl::Program before = run.build_text(with_extra, "-DEXTRA=1");
    succeed("clUnloadPlatformCompiler", clUnloadPlatformCompiler(platform_of(run)));
    expect_extra(run, before, 1);
    expect_extra(run, run.build_text(with_extra, "-DEXTRA=2"), 2);
}

void include_from_folder(Run& run) {
    namespace fs = std::filesystem;
    std::error_code error;
    const fs::path folder = fs::temp_directory_path(error) / fmt::format("clkit-{:.0f}", now() * 1e9);
    // Drivers disagree on how to quote a space.
    if (error || folder.string().contains(' ') || !fs::create_directory(folder, error))
        run.unsupported("a temporary folder without spaces");
    const std::shared_ptr<void> remover(nullptr, [&](void* /*nothing*/) { fs::remove_all(folder, error); });
    write_file((folder / "from_folder.h").string(), "#define FROM_FOLDER 5\n");
    run.build_text("#include \"from_folder.h\"\nconstant int five = FROM_FOLDER;" + empty_kernel,
                   "-I " + folder.string());
}

void control_warnings(Run& run) {
    const std::string text = "#warning on purpose" + empty_kernel;
    expect_refusal(run, "-Werror", CL_BUILD_PROGRAM_FAILURE, [&] { run.build_text(text, "-Werror"); });
    run.step("-w");
    const cl::Program quiet = run.build_text(text, "-w");
    const auto log = quiet.getBuildInfo<CL_PROGRAM_BUILD_LOG>(run.device);
    if (log.contains("on purpose")) run.warn("no warning in the log", log);
}

// `ulps` are for the quotient and the root.
void compute(Run& run, const std::string& options, double ulps) {
    constexpr std::size_t count = 256;
    const auto in = run.random.values<float>(2 * count, 1, 100);
    const cl::Buffer out = run.output<float>(3 * count);
    const cl::Program program = run.build_text(kernel_text("programs.cl", "arithmetic"), options);
    run.launch({program, "arithmetic"}, count, 1, run.upload(in), out);
    run.compare("a * b + 1.5, a / b and sqrt(a), in turn: out", run.read<float>(out), [&](std::size_t i) {
        const double a = in[i / 3 * 2], b = in[i / 3 * 2 + 1];
        const double exact = std::array{a * b + 1.5, a / b, std::sqrt(a)}[i % 3];
        return Near{exact, (i % 3 == 0 ? std::max(ulps, 4.0) : ulps) * ulp_at<float>(exact)};
    });
}

// The loosest limit of relaxed maths.
constexpr double relaxed_ulps = 8192;

void round_correctly(Run& run) {
    if ((run.device.getInfo<CL_DEVICE_SINGLE_FP_CONFIG>() & CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT) == 0) {
        run.unsupported("CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT");
    }
    compute(run, "-cl-fp32-correctly-rounded-divide-sqrt", 0.5);
}

void build_with_decimal_comma(Run& run) {
    const std::string before = std::setlocale(LC_NUMERIC, nullptr);
    const std::shared_ptr<void> restorer(nullptr,
                                         [&](void* /*nothing*/) { std::setlocale(LC_NUMERIC, before.c_str()); });
    const auto has_comma = [](const char* name) {
        return std::setlocale(LC_NUMERIC, name) != nullptr && *std::localeconv()->decimal_point == ',';
    };
    if (std::ranges::none_of(std::array{"", "de_DE.UTF-8", "fr_FR.UTF-8", "es_ES.UTF-8", "ru_RU.UTF-8", "de-DE"},
                             has_comma)) {
        run.unsupported("a locale with a decimal comma on the host");
    }
    compute(run, "-DIN_ANOTHER_LOCALE", 4);
}

void build_as(Run& run, int version) {
    const bool listed = run.info.version >= 300 ? std::ranges::count(run.info.c_versions, version) > 0
                                                : version <= language_version(run.info);
    if (!listed) run.unsupported("OpenCL C " + format_version(version));
    // OpenCL C 1.1 has no macro for its own version.
    const auto condition = version < 120 ? "!defined(__OPENCL_C_VERSION__) || __OPENCL_C_VERSION__ == 110"
                                         : fmt::format("__OPENCL_C_VERSION__ == {}", version);
    build_if(run, condition, "-cl-std=CL" + format_version(version));
}

void add_checks(Registry& registry) {
    const auto add = [&](const std::string& name, const char* summary, std::function<void(Run&)> body,
                         const Needs& needs = {}) {
        registry.add({"programs/" + name, summary, needs, nullptr, "", std::move(body)});
    };
    add("build/strings", "a source in three strings, with and without lengths", join_strings);
    add("build/long_source", "a source of 140 kB", build_long_source);
    add("build/same_source", "build one source with different options, and one program twice", vary_options);
    add("build/syntax_error", "build a source with an error", report_syntax_error);
    add("build/callback", "build with a callback", call_back);
    add("build/unload_compiler", "build before and after unloading the compiler", unload_compiler, {.version = 120});
    add("build/decimal_comma", "build 1.5f while the host's locale writes 1,5", build_with_decimal_comma);

    add("options/define", "-D in each of its forms", [](Run& run) {
        build_if(run, "BARE == 1 && APART == 12 && JOINED == -3 && SUM == 5 && LAST == 9",
                 "-D BARE  -D APART=12 -DJOINED=-3 -DSUM=(2+3) -DLAST=9");
    });
    add("options/include", "-I", include_from_folder);
    add("options/warnings", "-Werror and -w, on a source with a warning", control_warnings);
    add("options/single_precision_constant", "-cl-single-precision-constant",
        [](Run& run) {
            run.build_text("typedef char one_is_a_float[sizeof(1.0) == 4 ? 1 : -1];" + empty_kernel,
                           "-cl-single-precision-constant");
        },
        {{Feature::fp64}});
    add("options/relaxed_math_macro", "-cl-fast-relaxed-math",
        [](Run& run) { build_if(run, "__FAST_RELAXED_MATH__ == 1", "-cl-fast-relaxed-math"); });
    add("options/relaxed_math", "arithmetic under all the options that relax it", [](Run& run) {
        compute(run,
                "-cl-mad-enable -cl-no-signed-zeros -cl-denorms-are-zero -cl-finite-math-only "
                "-cl-unsafe-math-optimizations -cl-fast-relaxed-math",
                relaxed_ulps);
    });
    add("options/opt_disable", "arithmetic under -cl-opt-disable",
        [](Run& run) { compute(run, "-cl-opt-disable", 4); });
    add("options/correctly_rounded", "-cl-fp32-correctly-rounded-divide-sqrt", round_correctly, {.version = 120});
    add("options/unknown", "an option that does not exist", [](Run& run) {
        try {
            run.build_text(empty_kernel, "-cl-no-such-option");
        } catch (const cl::Error&) {
            return;  // drivers differ on the error, and either says what is needed
        }
        run.fail("CL_INVALID_BUILD_OPTIONS", "CL_SUCCESS");
    });
    for (const int version : {110, 120, 200, 300}) {
        add(fmt::format("language/cl{}", version), "build with -cl-std, and read the language's version",
            [version](Run& run) { build_as(run, version); });
    }
}

const Area area(add_checks);

}  // namespace
}  // namespace clkit::checks
