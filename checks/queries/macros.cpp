// The compiler must know what the queries say.

#include "checks/api.hpp"

namespace clkit::checks {
namespace {

// The extensions that change the language. Each must have a macro.
constexpr const char* extensions[] = {"cl_khr_fp64",
                                      "cl_khr_fp16",
                                      "cl_khr_byte_addressable_store",
                                      "cl_khr_global_int32_base_atomics",
                                      "cl_khr_global_int32_extended_atomics",
                                      "cl_khr_local_int32_base_atomics",
                                      "cl_khr_local_int32_extended_atomics",
                                      "cl_khr_int64_base_atomics",
                                      "cl_khr_int64_extended_atomics",
                                      "cl_khr_3d_image_writes",
                                      "cl_khr_depth_images",
                                      "cl_khr_mipmap_image",
                                      "cl_khr_subgroups",
                                      "cl_khr_subgroup_ballot",
                                      "cl_khr_subgroup_shuffle",
                                      "cl_khr_subgroup_shuffle_relative",
                                      "cl_khr_subgroup_extended_types",
                                      "cl_khr_subgroup_non_uniform_vote",
                                      "cl_khr_subgroup_non_uniform_arithmetic",
                                      "cl_khr_subgroup_clustered_reduce",
                                      "cl_khr_subgroup_rotate",
                                      "cl_khr_extended_bit_ops",
                                      "cl_khr_integer_dot_product"};

constexpr const char* features[] = {"3d_image_writes",
                                    "atomic_order_acq_rel",
                                    "atomic_order_seq_cst",
                                    "atomic_scope_device",
                                    "atomic_scope_all_devices",
                                    "device_enqueue",
                                    "fp64",
                                    "generic_address_space",
                                    "images",
                                    "int64",
                                    "pipes",
                                    "program_scope_global_variables",
                                    "read_write_images",
                                    "subgroups",
                                    "work_group_collective_functions"};

// One kernel tells the value of each case's expression.
cl_int value_in_kernel(Run& run) {
    const cl::Buffer value = run.output<cl_int>(1);
    run.launch(run.kernel("tell"), 1, 1, run.slot(), value);
    return run.read<cl_int>(value).front();
}

std::string case_of(std::string_view expression) { return fmt::format("case SLOT: *value = {}; break;", expression); }

std::string case_of_macro(std::string_view macro, std::string_view if_defined = "1") {
    return fmt::format("#ifdef {}\n{}\n#else\n{}\n#endif", macro, case_of(if_defined), case_of("0"));
}

void add_checks(Registry& registry) {
    const Batch* batch = registry.batch(
        {.name = "macros", .head = "kernel void tell(int slot, global int* value) { switch (slot) {", .tail = "}}"});

    const auto add_value = [&](const std::string& name, const std::string& what, const std::string& code,
                               int (*expected)(Run&), const Needs& needs = {}) {
        registry.add({"queries/compiler/" + name, "compare " + what + " with the device's queries", needs, batch, code,
                      [=](Run& run) { run.expect_equal(what, value_in_kernel(run), expected(run)); }});
    };
    const auto add_macro = [&](const std::string& name, const std::string& macro, int (*expected)(Run&),
                               const Needs& needs = {}) {
        add_value(name, macro, case_of_macro(macro, macro), expected, needs);
    };
    add_macro("version", "__OPENCL_VERSION__", [](Run& run) { return run.info.version; });
    add_macro("language", "__OPENCL_C_VERSION__", [](Run& run) { return language_version(run.info); },
              {.language = 120});
    add_macro("endian", "__ENDIAN_LITTLE__",
              [](Run& run) { return static_cast<int>(run.device.getInfo<CL_DEVICE_ENDIAN_LITTLE>()); });
    add_macro("image_support", "__IMAGE_SUPPORT__", [](Run& run) { return run.info.image_support ? 1 : 0; });
    add_macro("profile", "__EMBEDDED_PROFILE__", [](Run& run) { return run.info.embedded_profile ? 1 : 0; });
    add_macro("strict_math", "__FAST_RELAXED_MATH__", [](Run& /*run*/) { return 0; });
    add_value("address_bits", "the bits of size_t", case_of("8 * sizeof(size_t)"),
              [](Run& run) { return static_cast<int>(run.info.address_bits); });

    // These name nothing in `needs`: a macro alone does not make an extension tested.
    for (const char* extension : extensions) {
        registry.add({fmt::format("queries/macro/{}", extension),
                      "look for the extension's macro",
                      {},
                      batch,
                      case_of_macro(extension),
                      [extension](Run& run) {
                          if (!run.info.has_extension(extension)) run.unsupported(extension);
                          run.expect_equal(fmt::format("defined({})", extension), value_in_kernel(run), 1);
                      }});
    }
    for (const char* feature : features) {
        const std::string macro = fmt::format("__opencl_c_{}", feature);
        registry.add({fmt::format("queries/macro/{}", feature),
                      "compare " + macro + " with CL_DEVICE_OPENCL_C_FEATURES",
                      {.language = 300},
                      batch,
                      case_of_macro(macro),
                      [macro](Run& run) {
                          const cl_int defined = value_in_kernel(run);
                          if (run.info.has_c_feature(macro))
                              return run.expect_equal("defined(" + macro + ")", defined, 1);
                          if (defined != 0)
                              run.warn("no macro for a feature that is not advertised", macro + " is defined");
                      }});
    }
}

const Area area(add_checks);

}  // namespace
}  // namespace clkit::checks
