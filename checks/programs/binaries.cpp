// Binaries, and compiling and linking in separate steps.

#include <atomic>

#include "checks/api.hpp"

namespace clkit::checks {
namespace {

std::string binary_of(Run& run, const cl::Program& program) {
    const auto binaries = program.getInfo<CL_PROGRAM_BINARIES>();
    if (binaries.size() != 1 || binaries.front().empty()) run.fail("one binary", "none");
    return {binaries.front().begin(), binaries.front().end()};
}

cl::Program load(Run& run, const std::string& binary) {
    std::vector<cl_int> statuses{CL_INVALID_BINARY};
    cl::Program program(run.context, {run.device}, {Bytes(binary.begin(), binary.end())}, &statuses);
    run.expect_equal("the binary's status", statuses.at(0), CL_SUCCESS);
    return program;
}

void expect_type(Run& run, const cl::Program& program, cl_program_binary_type type) {
    expect_answer<cl_uint>(run, CLKIT_QUERY(clGetProgramBuildInfo, CL_PROGRAM_BINARY_TYPE, program(), run.device()),
                           type);
}

std::string barrier_binary(Run& run) { return binary_of(run, run.build_text(kernel_text("programs.cl", "binary"))); }

void run_binary(Run& run, const std::string& binary) {
    const cl::Program program = load(run, binary);
    program.build(run.device);
    const cl::Kernel kernel(program, "add_to");
    const auto in = run.random.values<cl_uint>(256);
    const cl::Buffer out = run.output<cl_uint>(in.size());
    run.launch(kernel, in.size(), run.group_size(kernel, 64), run.upload(in), out, cl_uint{9});
    run.compare("the sums", run.read<cl_uint>(out), [&](std::size_t i) { return in[i] + 9; });
}

void reload_elsewhere(Run& run) {
    const auto& binary = run.handed_over();
    if (!binary) Run::hand_over(barrier_binary(run));
    run_binary(run, *binary);
}

void keep_options(Run& run) {
    const std::string text =
        kernel_text("programs.cl", "callee") + "kernel void tell(global uint* out) { *out = sum(1, 2); }";
    for (const cl_uint bias : {10, 20}) {
        const cl::Program program = load(run, binary_of(run, run.build_text(text, fmt::format("-DBIAS={}", bias))));
        program.build(run.device);
        const cl::Buffer out = run.output<cl_uint>(1);
        run.launch({program, "tell"}, 1, 1, out);
        run.compare("3 + BIAS", run.read<cl_uint>(out), std::array{3 + bias});
    }
}

void refuse_nonsense(Run& run) {
    try {
        load(run, std::string(200, 'x')).build(run.device);
    } catch (const cl::Error&) {
        return;  // either call may be the one to notice
    }
    run.fail("CL_INVALID_BINARY", "it loaded and built");
}

cl::Program compile(Run& run, const char* section) {
    cl::Program unit(run.context, kernel_text("programs.cl", section));
    unit.compile("-DBIAS=11");
    return unit;
}

void expect_linked(Run& run, const std::vector<cl::Program>& units) {
    const cl::Program program = link(run, units);
    expect_adds(run, run.queue, {program, "add_to"});
}

void link_library(Run& run) {
    expect_linked(run, {compile(run, "caller"), link(run, {compile(run, "callee")}, "-create-library")});
}

void link_saved_object(Run& run) {
    expect_linked(run, {load(run, binary_of(run, compile(run, "callee"))), compile(run, "caller")});
}

void tell_types(Run& run) {
    const cl::Program caller = compile(run, "caller"), callee = compile(run, "callee");
    expect_type(run, callee, CL_PROGRAM_BINARY_TYPE_COMPILED_OBJECT);
    expect_type(run, link(run, {callee}, "-create-library"), CL_PROGRAM_BINARY_TYPE_LIBRARY);
    expect_type(run, link(run, {caller, callee}), CL_PROGRAM_BINARY_TYPE_EXECUTABLE);
}

void embed_headers(Run& run) {
    const cl::Program first(run.context, "#define BIAS 11\n"),
        second(run.context, kernel_text("programs.cl", "callee"));
    const cl::Program unit(run.context, "#include \"bias.h\"\n#include \"sum.h\"\n");
    const cl_program headers[] = {first(), second()};
    const char* names[] = {"bias.h", "sum.h"};
    succeed("clCompileProgram", clCompileProgram(unit(), 0, nullptr, "", 2, headers, names, nullptr, nullptr));
    expect_linked(run, {unit, compile(run, "caller")});
}

void call_back(Run& run) {
    static std::atomic<int> calls;
    const auto callback = [](cl_program, void* data) { ++*static_cast<std::atomic<int>*>(data); };
    const cl::Program unit(run.context, kernel_text("shared.cl"));
    unit.compile("", callback, &calls);
    eventually([] { return calls > 0; });
    run.expect_equal("the calls after compiling", calls.load(), 1);
    const cl::Program program = link(run, {unit}, "", callback, &calls);
    eventually([] { return calls > 1; });
    run.expect_equal("the calls after linking too", calls.load(), 2);
}

void refuse_missing_function(Run& run) {
    const cl::Program unit = compile(run, "caller");
    expect_refusal(run, "", CL_LINK_PROGRAM_FAILURE, [&] { link(run, {unit}); });
}

void add_checks(Registry& registry) {
    const auto add = [&](const std::string& name, const char* summary, void (*body)(Run&)) {
        registry.add({"programs/" + name, summary, name.starts_with("link") ? Needs{{Feature::linker}} : Needs{},
                      nullptr, "", body});
    };
    add("binary/reload", "save the binary of a kernel with a barrier, load it and run it",
        [](Run& run) { run_binary(run, barrier_binary(run)); });
    add("binary/new_process", "load that binary in a new process, with the caches off", reload_elsewhere);
    add("binary/options", "binaries of one source under different options", keep_options);
    add("binary/nonsense", "load bytes that are no binary", refuse_nonsense);
    add("link/two_units", "a kernel in one unit, its function and a constant in another",
        [](Run& run) { expect_linked(run, {compile(run, "caller"), compile(run, "callee")}); });
    add("link/library", "link against a library", link_library);
    add("link/saved_object", "link an object that was saved and loaded", link_saved_object);
    add("link/binary_types", "ask an object, a library and an executable for their types", tell_types);
    add("link/headers", "compile with two embedded headers", embed_headers);
    add("link/callbacks", "compile and link with callbacks", call_back);
    add("link/missing_function", "link a unit without the function that it calls", refuse_missing_function);
}

const Area area(add_checks);

}  // namespace
}  // namespace clkit::checks
