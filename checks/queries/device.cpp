// A device's answers: each has its type, meets the specification's minimum, and agrees with the others.

#include <clkit/text.hpp>

#include <algorithm>
#include <bit>
#include <set>

#include "checks/api.hpp"

namespace clkit::checks {
namespace {

#define DEVICE(name) CLKIT_QUERY(clGetDeviceInfo, name, device)

// A query whose answer is one number of `width` bytes.
struct Number {
    const char* name;
    cl_device_info query;
    std::size_t width;
    std::uint64_t least = 0;
    std::uint64_t least_embedded = 0;
    int since = 0;

    [[nodiscard]] std::uint64_t ask(Run& run) const {
        const Query asked{name, [&](auto... rest) { return clGetDeviceInfo(run.device(), query, rest...); }};
        return width == sizeof(cl_uint) ? answer<cl_uint>(run, asked) : answer<cl_ulong>(run, asked);
    }
};
#define NUMBER(name, type) "CL_DEVICE_" #name, CL_DEVICE_##name, sizeof(type)

// Where versions differ, the lowest minimum of any.
constexpr Number general_minimums[] = {{NUMBER(MAX_COMPUTE_UNITS, cl_uint), 1, 1},
                                       {NUMBER(MAX_WORK_ITEM_DIMENSIONS, cl_uint), 3, 3},
                                       {NUMBER(MAX_WORK_GROUP_SIZE, size_t), 1, 1},
                                       {NUMBER(MAX_MEM_ALLOC_SIZE, cl_ulong), 32 << 20, 1 << 20},
                                       {NUMBER(MAX_PARAMETER_SIZE, size_t), 1024, 256},
                                       {NUMBER(MEM_BASE_ADDR_ALIGN, cl_uint), 1024, 512},
                                       {NUMBER(MAX_CONSTANT_BUFFER_SIZE, cl_ulong), 64 << 10, 1 << 10},
                                       {NUMBER(MAX_CONSTANT_ARGS, cl_uint), 8, 4},
                                       {NUMBER(LOCAL_MEM_SIZE, cl_ulong), 32 << 10, 1 << 10},
                                       {NUMBER(PRINTF_BUFFER_SIZE, size_t), 1 << 20, 1 << 10, 120}};

constexpr Number image_minimums[] = {{NUMBER(MAX_READ_IMAGE_ARGS, cl_uint), 128, 8},
                                     {NUMBER(MAX_WRITE_IMAGE_ARGS, cl_uint), 8, 1},
                                     {NUMBER(MAX_SAMPLERS, cl_uint), 16, 8},
                                     {NUMBER(IMAGE2D_MAX_WIDTH, size_t), 8192, 2048},
                                     {NUMBER(IMAGE2D_MAX_HEIGHT, size_t), 8192, 2048},
                                     {NUMBER(IMAGE3D_MAX_WIDTH, size_t), 2048},
                                     {NUMBER(IMAGE3D_MAX_HEIGHT, size_t), 2048},
                                     {NUMBER(IMAGE3D_MAX_DEPTH, size_t), 2048},
                                     {NUMBER(IMAGE_MAX_BUFFER_SIZE, size_t), 65536, 2048, 120},
                                     {NUMBER(IMAGE_MAX_ARRAY_SIZE, size_t), 2048, 256, 120}};

constexpr Number other_numbers[] = {
    {NUMBER(VENDOR_ID, cl_uint)},
    {NUMBER(MAX_CLOCK_FREQUENCY, cl_uint)},
    {NUMBER(GLOBAL_MEM_CACHE_TYPE, cl_uint)},
    {NUMBER(GLOBAL_MEM_CACHELINE_SIZE, cl_uint)},
    {NUMBER(GLOBAL_MEM_CACHE_SIZE, cl_ulong)},
    {NUMBER(PROFILING_TIMER_RESOLUTION, size_t)},
    {NUMBER(PARTITION_MAX_SUB_DEVICES, cl_uint), 0, 0, 120},
    {NUMBER(PARTITION_AFFINITY_DOMAIN, cl_bitfield), 0, 0, 120},
    {NUMBER(REFERENCE_COUNT, cl_uint), 1, 1, 120},
#if CL_TARGET_OPENCL_VERSION >= 300
    {NUMBER(MAX_GLOBAL_VARIABLE_SIZE, size_t), 0, 0, 200},
    {NUMBER(MAX_PIPE_ARGS, cl_uint), 0, 0, 200},
    {NUMBER(QUEUE_ON_DEVICE_MAX_SIZE, cl_uint), 0, 0, 200},
    {NUMBER(PREFERRED_GLOBAL_ATOMIC_ALIGNMENT, cl_uint), 0, 0, 200},
    {NUMBER(MAX_NUM_SUB_GROUPS, cl_uint), 0, 0, 210},
    {NUMBER(PREFERRED_WORK_GROUP_SIZE_MULTIPLE, size_t), 1, 1, 300},
#endif
};

void expect_minimum(Run& run, const Number& number) {
    const std::uint64_t value = number.ask(run);
    const std::uint64_t least = run.info.embedded_profile ? number.least_embedded : number.least;
    if (value >= least || run.info.type == "custom") return;
    run.fail(fmt::format("{} of {} or more", number.name, least), std::to_string(value));
}

void expect_bits(Run& run, const Query& query, cl_bitfield wanted) {
    const auto bits = answer<cl_bitfield>(run, query);
    if ((bits & wanted) != wanted)
        run.fail(fmt::format("{} has the bits {:#x}", query.name, wanted), fmt::format("{:#x}", bits));
}

void expect_agreement(Run& run, std::string_view first, bool first_says, std::string_view second, bool second_says) {
    if (first_says == second_says) return;
    run.fail(fmt::format("{} and {} agree", first, second),
             fmt::format("only {} says so", first_says ? first : second));
}

void check_versions(Run& run, cl_device_id device) {
    const auto version_in = [&](const Query& query, const std::string& prefix) {
        const std::string text = answer_text(run, query);
        const int version = parse_version(text);
        if (version < 100 || !text.starts_with(prefix + format_version(version))) {
            run.fail(fmt::format("{} is \"{}major.minor ...\"", query.name, prefix), text);
        }
        return version;
    };
    const int of_platform =
        version_in(CLKIT_QUERY(clGetPlatformInfo, CL_PLATFORM_VERSION, platform_of(run)), "OpenCL ");
    const int of_device = version_in(DEVICE(CL_DEVICE_VERSION), "OpenCL ");
    const int of_language = version_in(DEVICE(CL_DEVICE_OPENCL_C_VERSION), "OpenCL C ");
    const auto all_three = fmt::format("platform {}, device {}, OpenCL C {}", format_version(of_platform),
                                       format_version(of_device), format_version(of_language));
    if (of_device > of_platform) run.fail("a device is no newer than its platform", all_three);
    if (of_language < std::min(of_device, of_device < 300 ? 200 : 120))
        run.fail("the OpenCL C that the device's version requires", all_three);
    if (of_language > of_device) run.warn("OpenCL C is no newer than the device", all_three);
}

void check_names(Run& run, cl_device_id device) {
    for (const Query& query : {DEVICE(CL_DEVICE_NAME), DEVICE(CL_DEVICE_VENDOR), DEVICE(CL_DRIVER_VERSION)}) {
        if (trim(answer_text(run, query)).empty()) run.fail(fmt::format("some text in {}", query.name), "none");
    }
    const std::string profile = answer_text(run, DEVICE(CL_DEVICE_PROFILE));
    if (profile != "EMBEDDED_PROFILE") run.expect_equal<std::string>("CL_DEVICE_PROFILE", profile, "FULL_PROFILE");
}

void check_booleans(Run& run, cl_device_id device) {
    for (const Query& query : {DEVICE(CL_DEVICE_IMAGE_SUPPORT), DEVICE(CL_DEVICE_ERROR_CORRECTION_SUPPORT),
                               DEVICE(CL_DEVICE_ENDIAN_LITTLE)}) {
        if (const auto value = answer<cl_bool>(run, query); value > 1)
            run.fail(fmt::format("{} is 0 or 1", query.name), std::to_string(value));
    }
    expect_answer<cl_bool>(run, DEVICE(CL_DEVICE_AVAILABLE), CL_TRUE);
    if (run.info.embedded_profile) return;
    expect_answer<cl_bool>(run, DEVICE(CL_DEVICE_COMPILER_AVAILABLE), CL_TRUE);
    if (api_version(run) >= 120) expect_answer<cl_bool>(run, DEVICE(CL_DEVICE_LINKER_AVAILABLE), CL_TRUE);
}

void check_memory(Run& run, cl_device_id device) {
    const auto whole = answer<cl_ulong>(run, DEVICE(CL_DEVICE_GLOBAL_MEM_SIZE));
    const auto largest = answer<cl_ulong>(run, DEVICE(CL_DEVICE_MAX_MEM_ALLOC_SIZE));
    // Some drivers report the memory that is free at the moment, so the quarter is not held to exactly.
    if (largest > whole || largest < std::min<cl_ulong>(whole / 5, 1 << 30)) {
        run.fail("CL_DEVICE_MAX_MEM_ALLOC_SIZE is from a quarter of the memory, or 1 GiB, to all of it",
                 fmt::format("{} of {}", largest, whole));
    }
    const auto alignment = answer<cl_uint>(run, DEVICE(CL_DEVICE_MEM_BASE_ADDR_ALIGN));
    if (!std::has_single_bit(alignment))
        run.fail("CL_DEVICE_MEM_BASE_ADDR_ALIGN is a power of two", std::to_string(alignment));
    if (const auto bits = answer<cl_uint>(run, DEVICE(CL_DEVICE_ADDRESS_BITS)); bits != 32)
        run.expect_equal("CL_DEVICE_ADDRESS_BITS", bits, 64);
    if (const auto type = answer<cl_uint>(run, DEVICE(CL_DEVICE_LOCAL_MEM_TYPE));
        type != CL_LOCAL && run.info.type != "custom") {
        run.expect_equal("CL_DEVICE_LOCAL_MEM_TYPE", type, CL_GLOBAL);
    }
}

void check_item_sizes(Run& run, cl_device_id device) {
    const auto sizes = answer_list<std::size_t>(run, DEVICE(CL_DEVICE_MAX_WORK_ITEM_SIZES));
    expect_answer<cl_uint>(run, DEVICE(CL_DEVICE_MAX_WORK_ITEM_DIMENSIONS), sizes.size());
    if (std::ranges::count(sizes, 0) > 0) run.fail("CL_DEVICE_MAX_WORK_ITEM_SIZES of 1 or more", "0");
}

void check_vector_widths(Run& run, cl_device_id device) {
    const struct {
        Query preferred, native;
        bool has_type;
    } types[] = {
#define WIDTHS(type) DEVICE(CL_DEVICE_PREFERRED_VECTOR_WIDTH_##type), DEVICE(CL_DEVICE_NATIVE_VECTOR_WIDTH_##type)
        {WIDTHS(CHAR), true},
        {WIDTHS(SHORT), true},
        {WIDTHS(INT), true},
        {WIDTHS(FLOAT), true},
        {WIDTHS(DOUBLE), run.offers(Feature::fp64)},
        {WIDTHS(HALF), run.offers(Feature::fp16)}};
    for (const auto& [preferred, native, has_type] : types) {
        for (const Query& query : {preferred, native}) {
            expect_agreement(run, query.name, answer<cl_uint>(run, query) > 0, "the list of extensions", has_type);
        }
    }
}

void check_float(Run& run, cl_device_id device) {
    if (!run.info.embedded_profile)
        expect_bits(run, DEVICE(CL_DEVICE_SINGLE_FP_CONFIG), CL_FP_ROUND_TO_NEAREST | CL_FP_INF_NAN);
}

void check_double(Run& run, cl_device_id device) {
    if (api_version(run) >= 120) {
        expect_agreement(run, "cl_khr_fp64", run.info.has_extension("cl_khr_fp64"), "CL_DEVICE_DOUBLE_FP_CONFIG",
                         answer<cl_bitfield>(run, DEVICE(CL_DEVICE_DOUBLE_FP_CONFIG)) != 0);
    }
    if (!run.offers(Feature::fp64)) return;
    expect_bits(run, DEVICE(CL_DEVICE_DOUBLE_FP_CONFIG),
                CL_FP_FMA | CL_FP_ROUND_TO_NEAREST | CL_FP_INF_NAN | CL_FP_DENORM);
}

void check_half(Run& run, cl_device_id device) {
    const auto bits = answer<cl_bitfield>(run, DEVICE(CL_DEVICE_HALF_FP_CONFIG));
    if ((bits & CL_FP_ROUND_TO_ZERO) == 0) expect_bits(run, DEVICE(CL_DEVICE_HALF_FP_CONFIG), CL_FP_ROUND_TO_NEAREST);
}

void check_capabilities(Run& run, cl_device_id device) {
    expect_bits(run, DEVICE(CL_DEVICE_EXECUTION_CAPABILITIES), CL_EXEC_KERNEL);
    expect_bits(run, DEVICE(CL_DEVICE_QUEUE_PROPERTIES), CL_QUEUE_PROFILING_ENABLE);
    if (api_version(run) >= 120) expect_answer<cl_device_id>(run, DEVICE(CL_DEVICE_PARENT_DEVICE), nullptr);
}

void check_extension_names(Run& run, cl_device_id device) {
    std::set<std::string> seen;
    for (const auto& name : split(answer_text(run, DEVICE(CL_DEVICE_EXTENSIONS)))) {
        if (!seen.insert(name).second) run.warn("each extension is listed once", name + " twice");
    }
    // OpenCL 1.1 took these in, and 1.1 and 1.2 devices must still name them.
    if (run.info.version >= 200 || run.info.embedded_profile) return;
    for (const char* name :
         {"cl_khr_byte_addressable_store", "cl_khr_global_int32_base_atomics", "cl_khr_local_int32_base_atomics"}) {
        if (!seen.contains(name)) run.fail(fmt::format("{} is listed", name), "it is not");
    }
}

void check_svm(Run& run, cl_device_id /*device*/) {
    constexpr std::uint64_t coarse = 1, fine = 2 | 4, atomics = 8;
    const std::uint64_t bits = run.info.svm_capabilities;
    const bool must_have = bits != 0 || (api_version(run) >= 200 && run.info.version < 300);
    if ((must_have && (bits & coarse) == 0) || ((bits & atomics) != 0 && (bits & fine) == 0)) {
        run.fail("any SVM includes coarse buffers, and atomics include a fine kind", fmt::format("{:#x}", bits));
    }
    if (bits != 0 && run.info.version < 200)
        run.warn("SVM comes with OpenCL 2.0", "a claim of it by an earlier device");
}

void refuse_bad_queries(Run& run, cl_device_id device) {
    char value[8] = {};
    expect_refusal(run, "one byte for CL_DEVICE_VERSION", CL_INVALID_VALUE,
                   [&] { succeed("", clGetDeviceInfo(device, CL_DEVICE_VERSION, 1, value, nullptr)); });
    expect_refusal(run, "a query that does not exist", CL_INVALID_VALUE,
                   [&] { succeed("", clGetDeviceInfo(device, 0x0FFF, sizeof value, value, nullptr)); });
}

void check_identifiers(Run& run, cl_device_id device) {
    constexpr std::size_t uuid_size = 16;
    for (const Query& query : {DEVICE(CL_DEVICE_UUID_KHR), DEVICE(CL_DRIVER_UUID_KHR)}) {
        const Bytes first = answer_bytes(run, query);
        run.expect_equal(fmt::format("the size of {}", query.name), first.size(), uuid_size);
        expect_bytes(run, "the second answer", answer_bytes(run, query), first);
    }
}

#if CL_TARGET_OPENCL_VERSION >= 300
int version_of(cl_version version) {
    return static_cast<int>(CL_VERSION_MAJOR(version) * 100 + CL_VERSION_MINOR(version) * 10);
}

void expect_same_names(Run& run, const Query& as_text, const Query& as_list) {
    std::set<std::string> listed;
    for (const auto& entry : answer_list<cl_name_version>(run, as_list)) listed.emplace(entry.name);
    const auto words = split(answer_text(run, as_text));
    const std::set<std::string> named(words.begin(), words.end());
    for (const auto& names : {listed, named}) {
        for (const auto& name : names) {
            run.step(name);
            expect_agreement(run, as_text.name, named.contains(name), as_list.name, listed.contains(name));
        }
    }
}
#endif

void check_numeric_versions([[maybe_unused]] Run& run, [[maybe_unused]] cl_device_id device) {
#if CL_TARGET_OPENCL_VERSION >= 300
    run.expect_equal("CL_DEVICE_NUMERIC_VERSION",
                     version_of(answer<cl_version>(run, DEVICE(CL_DEVICE_NUMERIC_VERSION))), run.info.version);
    run.expect_equal("CL_PLATFORM_NUMERIC_VERSION",
                     version_of(answer<cl_version>(
                         run, CLKIT_QUERY(clGetPlatformInfo, CL_PLATFORM_NUMERIC_VERSION, platform_of(run)))),
                     run.info.platform_version);
    for (const int version : {120, 300, run.info.c_version}) {
        if (std::ranges::count(run.info.c_versions, version) > 0 || !run.info.has_compiler) continue;
        run.fail("CL_DEVICE_OPENCL_C_ALL_VERSIONS has " + format_version(version), "it has not");
    }
#endif
}

void check_versioned_extensions([[maybe_unused]] Run& run, [[maybe_unused]] cl_device_id device) {
#if CL_TARGET_OPENCL_VERSION >= 300
    expect_same_names(run, DEVICE(CL_DEVICE_EXTENSIONS), DEVICE(CL_DEVICE_EXTENSIONS_WITH_VERSION));
    expect_same_names(run, CLKIT_QUERY(clGetPlatformInfo, CL_PLATFORM_EXTENSIONS, platform_of(run)),
                      CLKIT_QUERY(clGetPlatformInfo, CL_PLATFORM_EXTENSIONS_WITH_VERSION, platform_of(run)));
    expect_agreement(run, "CL_DEVICE_IL_VERSION", !run.info.il_versions.empty(), "CL_DEVICE_ILS_WITH_VERSION",
                     !answer_bytes(run, DEVICE(CL_DEVICE_ILS_WITH_VERSION)).empty());
#endif
}

void check_atomic_capabilities([[maybe_unused]] Run& run, [[maybe_unused]] cl_device_id device) {
#if CL_TARGET_OPENCL_VERSION >= 300
    constexpr cl_bitfield least = CL_DEVICE_ATOMIC_ORDER_RELAXED | CL_DEVICE_ATOMIC_SCOPE_WORK_GROUP;
    expect_bits(run, DEVICE(CL_DEVICE_ATOMIC_MEMORY_CAPABILITIES), least);
    expect_bits(run, DEVICE(CL_DEVICE_ATOMIC_FENCE_CAPABILITIES), least | CL_DEVICE_ATOMIC_ORDER_ACQ_REL);
    const auto bits = answer<cl_bitfield>(run, DEVICE(CL_DEVICE_ATOMIC_MEMORY_CAPABILITIES));
    for (const auto& [macro, bit] : {std::pair("__opencl_c_atomic_order_acq_rel", CL_DEVICE_ATOMIC_ORDER_ACQ_REL),
                                     {"__opencl_c_atomic_order_seq_cst", CL_DEVICE_ATOMIC_ORDER_SEQ_CST},
                                     {"__opencl_c_atomic_scope_device", CL_DEVICE_ATOMIC_SCOPE_DEVICE},
                                     {"__opencl_c_atomic_scope_all_devices", CL_DEVICE_ATOMIC_SCOPE_ALL_DEVICES}}) {
        expect_agreement(run, macro, run.info.has_c_feature(macro), "CL_DEVICE_ATOMIC_MEMORY_CAPABILITIES",
                         (bits & bit) != 0);
    }
#endif
}

// What OpenCL 3.0 says twice: as a feature of the language, and in a query.
constexpr struct {
    const char* feature;
    const char* query;
    bool (*says)(const DeviceInfo&);
} twice_told[] = {{"images", "CL_DEVICE_IMAGE_SUPPORT", [](auto& device) { return device.image_support; }},
                  {"fp64", "CL_DEVICE_DOUBLE_FP_CONFIG", [](auto& device) { return device.double_config != 0; }},
                  {"int64", "the profile", [](auto& device) { return offers(device, Feature::int64); }},
                  {"3d_image_writes", "cl_khr_3d_image_writes",
                   [](auto& device) { return device.has_extension("cl_khr_3d_image_writes"); }},
                  {"read_write_images", "CL_DEVICE_MAX_READ_WRITE_IMAGE_ARGS",
                   [](auto& device) { return device.max_read_write_images > 0; }},
                  {"pipes", "CL_DEVICE_PIPE_SUPPORT", [](auto& device) { return device.pipe_support; }},
                  {"device_enqueue", "CL_DEVICE_DEVICE_ENQUEUE_CAPABILITIES",
                   [](auto& device) { return device.device_enqueue_capabilities != 0; }},
                  {"generic_address_space", "CL_DEVICE_GENERIC_ADDRESS_SPACE_SUPPORT",
                   [](auto& device) { return device.generic_address_space; }},
                  {"program_scope_global_variables", "CL_DEVICE_MAX_GLOBAL_VARIABLE_SIZE",
                   [](auto& device) { return device.max_global_variable_size > 0; }},
                  {"subgroups", "CL_DEVICE_MAX_NUM_SUB_GROUPS", [](auto& device) { return device.max_sub_groups > 0; }},
                  {"work_group_collective_functions", "CL_DEVICE_WORK_GROUP_COLLECTIVE_FUNCTIONS_SUPPORT",
                   [](auto& device) { return device.work_group_collectives; }}};

void add_minimums(Registry& registry, std::span<const Number> numbers, const std::vector<Feature>& features) {
    for (const Number& number : numbers) {
        registry.add({.id = "queries/minimum/" + lower(number.name).substr(std::strlen("CL_DEVICE_")),
                      .summary = fmt::format("hold {} to the specification's minimum", number.name),
                      .needs = {.features = features, .version = number.since},
                      .body = [&number](Run& run) { expect_minimum(run, number); }});
    }
}

void add_checks(Registry& registry) {
    add_minimums(registry, general_minimums, {});
    add_minimums(registry, image_minimums, {Feature::images});

    const auto add = [&](const std::string& name, const char* summary, void (*body)(Run&, cl_device_id),
                         const Needs& needs = {}) {
        registry.add(
            {"queries/device/" + name, summary, needs, nullptr, "", [body](Run& run) { body(run, run.device()); }});
    };
    add("numbers", "ask for the numbers that have no minimum", [](Run& run, cl_device_id /*device*/) {
        for (const Number& number : other_numbers) {
            if (number.since <= api_version(run)) expect_minimum(run, number);
        }
    });
    add("versions", "compare the versions of the platform, the device and its language", check_versions);
    add("numeric_versions", "compare the versions as numbers and as text", check_numeric_versions, {.version = 300});
    add("names", "ask for the names and the profile", check_names);
    add("booleans", "ask the questions whose answer is yes or no", check_booleans);
    add("memory", "compare the sizes and alignments of memory", check_memory);
    add("item_sizes", "compare the work-item sizes with the number of dimensions", check_item_sizes);
    add("vector_widths", "compare the vector widths with the types that exist", check_vector_widths);
    add("float", "ask what float can do", check_float);
    add("double", "compare what double can do with cl_khr_fp64", check_double);
    add("half", "ask what half can do", check_half, {{Feature::fp16}});
    add("capabilities", "ask for the capabilities that every device has", check_capabilities);
    add("extensions", "read the list of extensions", check_extension_names);
    add("extensions_with_version", "compare the two lists of extensions", check_versioned_extensions, {.version = 300});
    add("atomics", "compare the atomic capabilities with the language's features", check_atomic_capabilities,
        {.version = 300});
    add("svm", "compare the kinds of SVM with each other and with the version", check_svm);
    add("uuid", "ask for the UUIDs twice", check_identifiers, {.extensions = {"cl_khr_device_uuid"}});
    add("errors", "ask impossible questions", refuse_bad_queries);

    for (const auto& row : twice_told) {
        const std::string macro = fmt::format("__opencl_c_{}", row.feature);
        registry.add({.id = fmt::format("queries/feature/{}", row.feature),
                      .summary = fmt::format("compare {} with {}", macro, row.query),
                      .needs = {.language = 300, .version = 300},
                      .body = [&row, macro](Run& run) {
                          expect_agreement(run, macro, run.info.has_c_feature(macro), row.query, row.says(run.info));
                      }});
    }
}

const Area area(add_checks);

}  // namespace
}  // namespace clkit::checks
