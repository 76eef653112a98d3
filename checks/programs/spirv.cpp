// Programs from SPIR-V. The module is assembled here, so that it fits the device's address width.

#include "checks/api.hpp"

namespace clkit::checks {
namespace {

using Words = std::vector<cl_uint>;

// Numbers from the SPIR-V specification.
enum Op : cl_uint {
    MemoryModel = 14,
    EntryPoint = 15,
    Capability = 17,
    TypeVoid = 19,
    TypeBool = 20,
    TypeInt = 21,
    TypeVector = 23,
    TypePointer = 32,
    TypeFunction = 33,
    Constant = 43,
    SpecConstant = 50,
    Function = 54,
    FunctionParameter = 55,
    FunctionEnd = 56,
    Variable = 59,
    Load = 61,
    Store = 62,
    InBoundsPtrAccessChain = 70,
    Decorate = 71,
    CompositeExtract = 81,
    IAdd = 128,
    IEqual = 170,
    ControlBarrier = 224,
    Label = 248,
    Branch = 249,
    BranchConditional = 250,
    Return = 253
};
enum : cl_uint { Addresses = 4, KernelCapability = 6, Int64 = 11 };
enum : cl_uint { OpenCLMemory = 2, KernelModel = 6, Input = 1, CrossWorkgroup = 5, Workgroup = 2, GlobalFence = 0x210 };
enum : cl_uint { SpecId = 1, BuiltIn = 11, ConstantDecoration = 22, LocalInvocationId = 27, GlobalInvocationId = 28 };

constexpr cl_uint bonus_id = 7, default_bonus = 1000;

// kernel void add(global uint* values, uint amount) {
//     values[get_global_id(0)] += amount;
//     barrier(CLK_GLOBAL_MEM_FENCE);
//     if (get_local_id(0) == 0) values[get_global_id(0)] += bonus;  // a specialization constant, if `specializable`
// }
Words assemble(bool wide, bool specializable) {
    enum : cl_uint {
        add = 1,
        global_ids,
        local_ids,
        bonus,
        void_type,
        bool_type,
        uint_type,
        ulong_type,
        ids_type,
        ids_pointer,
        uint_pointer,
        function_type,
        zero,
        scope,
        fence,
        values,
        amount,
        entry,
        global_vector,
        global_id,
        local_vector,
        local_id,
        place,
        old_value,
        sum,
        is_first,
        first_only,
        again,
        total,
        end,
        bound
    };
    Words words{0x07230203, 0x00010000, 0, bound, 0};
    const auto put = [&](Op op, const Words& operands = {}) {
        words.push_back(static_cast<cl_uint>(operands.size() + 1) << 16 | op);
        words.insert(words.end(), operands.begin(), operands.end());
    };
    const cl_uint size_type = wide ? ulong_type : uint_type, name = 'a' | 'd' << 8 | 'd' << 16;

    put(Capability, {Addresses});
    put(Capability, {KernelCapability});
    if (wide) put(Capability, {Int64});
    put(MemoryModel, {wide ? 2U : 1U, OpenCLMemory});
    put(EntryPoint, {KernelModel, add, name, global_ids, local_ids});
    put(Decorate, {global_ids, BuiltIn, GlobalInvocationId});
    put(Decorate, {local_ids, BuiltIn, LocalInvocationId});
    for (const cl_uint ids : {global_ids, local_ids}) put(Decorate, {ids, ConstantDecoration});
    if (specializable) put(Decorate, {bonus, SpecId, bonus_id});

    put(TypeVoid, {void_type});
    put(TypeBool, {bool_type});
    put(TypeInt, {uint_type, 32, 0});
    if (wide) put(TypeInt, {ulong_type, 64, 0});
    put(TypeVector, {ids_type, size_type, 3});
    put(TypePointer, {ids_pointer, Input, ids_type});
    put(TypePointer, {uint_pointer, CrossWorkgroup, uint_type});
    put(TypeFunction, {function_type, void_type, uint_pointer, uint_type});
    put(Constant, wide ? Words{size_type, zero, 0, 0} : Words{size_type, zero, 0});
    put(Constant, {uint_type, scope, Workgroup});
    put(Constant, {uint_type, fence, GlobalFence});
    put(specializable ? SpecConstant : Constant, {uint_type, bonus, default_bonus});
    for (const cl_uint ids : {global_ids, local_ids}) put(Variable, {ids_pointer, ids, Input});

    put(Function, {void_type, add, 0, function_type});
    put(FunctionParameter, {uint_pointer, values});
    put(FunctionParameter, {uint_type, amount});
    put(Label, {entry});
    put(Load, {ids_type, global_vector, global_ids});
    put(CompositeExtract, {size_type, global_id, global_vector, 0});
    put(Load, {ids_type, local_vector, local_ids});
    put(CompositeExtract, {size_type, local_id, local_vector, 0});
    put(InBoundsPtrAccessChain, {uint_pointer, place, values, global_id});
    put(Load, {uint_type, old_value, place});
    put(IAdd, {uint_type, sum, old_value, amount});
    put(Store, {place, sum});
    put(ControlBarrier, {scope, scope, fence});
    put(IEqual, {bool_type, is_first, local_id, zero});
    put(BranchConditional, {is_first, first_only, end});
    put(Label, {first_only});
    put(Load, {uint_type, again, place});
    put(IAdd, {uint_type, total, again, bonus});
    put(Store, {place, total});
    put(Branch, {end});
    put(Label, {end});
    put(Return);
    put(FunctionEnd);
    return words;
}

cl::Program create(Run& run, const Words& module) {
    using Create = cl_program(CL_API_CALL*)(cl_context, const void*, size_t, cl_int*);
    Create call = nullptr;
#if CL_TARGET_OPENCL_VERSION >= 210
    if (api_version(run) >= 210) call = clCreateProgramWithIL;
#endif
    if (call == nullptr) call = extension_call<Create>(run, "clCreateProgramWithILKHR");
    cl_int status = CL_SUCCESS;
    cl::Program program(call(run.context(), module.data(), module.size() * sizeof(cl_uint), &status));
    succeed("clCreateProgramWithIL", status);
    return program;
}

Words module_for(const Run& run, bool specializable = false) {
    return assemble(run.info.address_bits == 64, specializable);
}

void expect_bonus(Run& run, const cl::Program& program, cl_uint bonus) {
    const cl::Kernel kernel(program, "add");
    const std::size_t group = run.group_size(kernel, 32);
    const auto values = run.random.values<cl_uint>(4 * group);
    const cl::Buffer buffer = run.in_out(values);
    run.launch(kernel, values.size(), group, buffer, cl_uint{5});
    run.compare("the sums", run.read<cl_uint>(buffer),
                [&](std::size_t i) { return values[i] + 5 + (i % group == 0 ? bonus : 0); });
}

void build(Run& run) {
    const cl::Program program = create(run, module_for(run));
    program.build(run.device);
    expect_bonus(run, program, default_bonus);
}

void compile_and_link(Run& run) {
    const cl::Program unit = create(run, module_for(run));
    unit.compile();
    expect_bonus(run, link(run, {unit}), default_bonus);
}

void give_back([[maybe_unused]] Run& run) {
#if CL_TARGET_OPENCL_VERSION >= 210
    const Words module = module_for(run);
    const cl::Program program = create(run, module);
    run.compare("CL_PROGRAM_IL", answer_list<cl_uint>(run, CLKIT_QUERY(clGetProgramInfo, CL_PROGRAM_IL, program())),
                module);
#endif
}

void specialize([[maybe_unused]] Run& run) {
#if CL_TARGET_OPENCL_VERSION >= 220
    for (const cl_uint bonus : {default_bonus, 77U}) {
        const cl::Program program = create(run, module_for(run, true));
        if (bonus != default_bonus) {
            succeed("clSetProgramSpecializationConstant",
                    clSetProgramSpecializationConstant(program(), bonus_id, sizeof bonus, &bonus));
        }
        program.build(run.device);
        expect_bonus(run, program, bonus);
    }
#endif
}

void add_checks(Registry& registry) {
    const auto add = [&](const std::string& name, const char* summary, void (*body)(Run&), Needs needs = {}) {
        needs.features.push_back(Feature::spirv);
        registry.add({"programs/spirv/" + name, summary, needs, nullptr, "", body});
    };
    add("build", "a SPIR-V 1.0 kernel with a barrier and a branch for item 0", build);
    add("link", "compile and link that module", compile_and_link, {{Feature::linker}});
    add("query", "ask for the module again", give_back, {.version = 210});
    add("specialization", "build with and without setting a specialization constant", specialize, {.version = 220});
}

const Area area(add_checks);

}  // namespace
}  // namespace clkit::checks
