// What programs and kernels say about themselves.

#include <clkit/text.hpp>

#include <algorithm>

#include "checks/api.hpp"

namespace clkit::checks {
namespace {

void expect_both_kernels(Run& run, std::vector<std::string> names) {
    std::ranges::sort(names);
    run.expect_equal<std::string>("the kernels", join(names), "add_to, pairs");
}

void query_program(Run& run) {
    cl_program program = run.program()();
    expect_answer<cl_context>(run, CLKIT_QUERY(clGetProgramInfo, CL_PROGRAM_CONTEXT, program), run.context());
    expect_answer<cl_uint>(run, CLKIT_QUERY(clGetProgramInfo, CL_PROGRAM_NUM_DEVICES, program), 1);
    expect_answer<cl_device_id>(run, CLKIT_QUERY(clGetProgramInfo, CL_PROGRAM_DEVICES, program), run.device());
    expect_answer<cl_int>(run, CLKIT_QUERY(clGetProgramBuildInfo, CL_PROGRAM_BUILD_STATUS, program, run.device()),
                          CL_BUILD_SUCCESS);
    const auto options =
        answer_text(run, CLKIT_QUERY(clGetProgramBuildInfo, CL_PROGRAM_BUILD_OPTIONS, program, run.device()));
    if (!options.contains("-DAN_OPTION")) run.fail("CL_PROGRAM_BUILD_OPTIONS has -DAN_OPTION", options);
    if (api_version(run) < 120) return;
    expect_answer<std::size_t>(run, CLKIT_QUERY(clGetProgramInfo, CL_PROGRAM_NUM_KERNELS, program), 2);
    expect_both_kernels(run,
                        split(answer_text(run, CLKIT_QUERY(clGetProgramInfo, CL_PROGRAM_KERNEL_NAMES, program)), ";"));
}

void query_kernel(Run& run) {
    const cl::Kernel kernel = run.kernel("add_to");
    expect_answer<std::string>(run, CLKIT_QUERY(clGetKernelInfo, CL_KERNEL_FUNCTION_NAME, kernel()), "add_to");
    expect_answer<cl_uint>(run, CLKIT_QUERY(clGetKernelInfo, CL_KERNEL_NUM_ARGS, kernel()), 3);
    expect_answer<cl_context>(run, CLKIT_QUERY(clGetKernelInfo, CL_KERNEL_CONTEXT, kernel()), run.context());
    expect_answer<cl_program>(run, CLKIT_QUERY(clGetKernelInfo, CL_KERNEL_PROGRAM, kernel()), run.program()());
    expect_refusal(run, "a name that no kernel has", CL_INVALID_KERNEL_NAME, [&] { std::ignore = run.kernel("add"); });
}

void create_all_kernels(Run& run) {
    std::vector<cl::Kernel> kernels;
    cl::Program(run.program()).createKernels(&kernels);
    std::vector<std::string> names;
    for (const cl::Kernel& kernel : kernels) {
        names.push_back(kernel.getInfo<CL_KERNEL_FUNCTION_NAME>());
        if (names.back() == "add_to") expect_adds(run, run.queue, kernel);
    }
    expect_both_kernels(run, names);
}

#define GROUP_INFO(name) CLKIT_QUERY(clGetKernelWorkGroupInfo, name, kernel(), device)

void query_group_sizes(Run& run) {
    const cl::Kernel kernel = run.kernel("add_to");
    cl_device_id device = run.device();
    for (const Query& query :
         {GROUP_INFO(CL_KERNEL_WORK_GROUP_SIZE), GROUP_INFO(CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE)}) {
        const auto size = answer<std::size_t>(run, query);
        if (size >= 1 && size <= run.info.max_group_size) continue;
        run.fail(fmt::format("{} from 1 to the device's {}", query.name, run.info.max_group_size),
                 std::to_string(size));
    }
    run.compare("CL_KERNEL_COMPILE_WORK_GROUP_SIZE",
                answer_list<std::size_t>(run, GROUP_INFO(CL_KERNEL_COMPILE_WORK_GROUP_SIZE)), std::array{0, 0, 0});
    answer<cl_ulong>(run, GROUP_INFO(CL_KERNEL_PRIVATE_MEM_SIZE));
}

void query_local_memory(Run& run) {
    cl::Kernel kernel = run.kernel("pairs");
    cl_device_id device = run.device();
    for (const std::size_t argument : {0, 512}) {
        if (argument > 0) kernel.setArg(1, cl::Local(argument));
        const auto used = answer<cl_ulong>(run, GROUP_INFO(CL_KERNEL_LOCAL_MEM_SIZE));
        if (used >= 400 + argument && used <= run.info.local_memory) continue;
        run.fail(fmt::format("CL_KERNEL_LOCAL_MEM_SIZE covers an array of 400 bytes and an argument of {}", argument),
                 std::to_string(used));
    }
}

void require_group_size(Run& run) {
    const cl::Kernel kernel = run.kernel("pairs");
    cl_device_id device = run.device();
    if (kernel.getWorkGroupInfo<CL_KERNEL_WORK_GROUP_SIZE>(run.device) < 2) run.unsupported("groups of 2");
    run.compare("CL_KERNEL_COMPILE_WORK_GROUP_SIZE",
                answer_list<std::size_t>(run, GROUP_INFO(CL_KERNEL_COMPILE_WORK_GROUP_SIZE)), std::array{2, 1, 1});
    const cl::Buffer out = run.in_out(std::array{5U, 6U, 7U, 8U});
    const auto launch = [&](std::size_t local) {
        run.launch(kernel, 4, local, out, cl::Local(8), run.upload(std::array<float, 4>{}));
    };
    launch(2);
    run.compare("the local size + 1", run.read<cl_uint>(out), std::array{3, 3, 3, 3});
    expect_refusal(run, "another local size", CL_INVALID_WORK_GROUP_SIZE, [&] { launch(1); });
}

void query_attributes(Run& run) {
    const cl::Kernel kernel = run.kernel("pairs");
    const auto text = answer_text(run, CLKIT_QUERY(clGetKernelInfo, CL_KERNEL_ATTRIBUTES, kernel()));
    if (!join(split(text), "").contains("reqd_work_group_size(2,1,1)"))
        run.fail("reqd_work_group_size(2,1,1)", "\"" + text + "\"");
}

void query_arguments(Run& run) {
    constexpr struct {
        const char* kernel;
        cl_uint index;
        const char *name, *type;
        cl_uint space;
        cl_bitfield qualifiers;
    } arguments[] = {{"add_to", 0, "in", "uint*", CL_KERNEL_ARG_ADDRESS_GLOBAL,
                      CL_KERNEL_ARG_TYPE_CONST | CL_KERNEL_ARG_TYPE_RESTRICT},
                     {"add_to", 2, "amount", "uint", CL_KERNEL_ARG_ADDRESS_PRIVATE, 0},
                     {"pairs", 1, "more", "uint*", CL_KERNEL_ARG_ADDRESS_LOCAL, 0},
                     {"pairs", 2, "unused", "float4*", CL_KERNEL_ARG_ADDRESS_CONSTANT, CL_KERNEL_ARG_TYPE_CONST}};
    const cl::Program program = run.build_text(kernel_text("programs.cl"), "-cl-kernel-arg-info");
    for (const auto& row : arguments) {
        run.step(fmt::format("argument {} of {}", row.index, row.kernel));
        const cl::Kernel kernel(program, row.kernel);
#define ARGUMENT_INFO(name) CLKIT_QUERY(clGetKernelArgInfo, name, kernel(), row.index)
        expect_answer<std::string>(run, ARGUMENT_INFO(CL_KERNEL_ARG_NAME), row.name);
        expect_answer<std::string>(run, ARGUMENT_INFO(CL_KERNEL_ARG_TYPE_NAME), row.type);
        expect_answer<cl_uint>(run, ARGUMENT_INFO(CL_KERNEL_ARG_ADDRESS_QUALIFIER), row.space);
        expect_answer<cl_uint>(run, ARGUMENT_INFO(CL_KERNEL_ARG_ACCESS_QUALIFIER), CL_KERNEL_ARG_ACCESS_NONE);
        expect_answer<cl_bitfield>(run, ARGUMENT_INFO(CL_KERNEL_ARG_TYPE_QUALIFIER), row.qualifiers);
    }
}

void suggest_group_size(Run& run) {
    using Suggest = cl_int(CL_API_CALL*)(cl_command_queue, cl_kernel, cl_uint, const size_t*, const size_t*, size_t*);
    const auto suggest = extension_call<Suggest>(run, "clGetKernelSuggestedLocalWorkSizeKHR");
    const std::size_t global = 96;
    const cl::Buffer buffer = run.in_out(std::vector<cl_uint>(global));
    cl::Kernel kernel = run.kernel("add_to");
    Run::set_arguments(kernel, buffer, buffer, cl_uint{4});
    std::size_t local = 0;
    succeed("clGetKernelSuggestedLocalWorkSizeKHR", suggest(run.queue(), kernel(), 1, nullptr, &global, &local));
    run.launch(kernel, global, local);
    run.compare("the sums", run.read<cl_uint>(buffer), std::vector(global, 4));
}

void count_references(Run& run) {
    cl_program program = run.program()();
    expect_counted(
        run, CLKIT_QUERY(clGetProgramInfo, CL_PROGRAM_REFERENCE_COUNT, program),
        [&] { return clRetainProgram(program); }, [&] { return clReleaseProgram(program); });
    const cl::Kernel kernel = run.kernel("add_to");
    expect_counted(
        run, CLKIT_QUERY(clGetKernelInfo, CL_KERNEL_REFERENCE_COUNT, kernel()),
        [&] { return clRetainKernel(kernel()); }, [&] { return clReleaseKernel(kernel()); });
}

void add_checks(Registry& registry) {
    const Batch* batch =
        registry.batch({.name = "objects", .head = kernel_text("programs.cl"), .options = "-DAN_OPTION"});
    const auto add = [&](const std::string& name, const char* summary, void (*body)(Run&), const Needs& needs = {}) {
        registry.add({"programs/info/" + name, summary, needs, batch, "", body});
    };
    add("program", "ask a program about itself", query_program);
    add("kernel", "ask a kernel about itself", query_kernel);
    add("all_kernels", "clCreateKernelsInProgram", create_all_kernels);
    add("group_sizes", "ask a kernel for its work-group sizes", query_group_sizes);
    add("local_memory", "ask a kernel how much local memory it uses", query_local_memory);
    add("required_group_size", "ask about and launch a kernel with reqd_work_group_size", require_group_size);
    add("attributes", "ask a kernel for its attributes", query_attributes, {.version = 120});
    add("arguments", "clGetKernelArgInfo after -cl-kernel-arg-info", query_arguments, {.version = 120});
    add("suggested_group_size", "launch with the local size that the driver suggests", suggest_group_size,
        {.extensions = {"cl_khr_suggested_local_work_size"}});
    add("reference_counts", "retain and release a program and a kernel", count_references);
}

const Area area(add_checks);

}  // namespace
}  // namespace clkit::checks
