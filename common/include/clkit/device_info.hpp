#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace clkit {

// What a device says about itself, as plain data that can travel from a worker. Versions are numbers: 120 is 1.2.
// A query that the device's version does not have is never made, and leaves its field at zero.
struct DeviceInfo {
    unsigned index = 0;
    unsigned platform_index = 0;
    unsigned index_in_platform = 0;

    std::string name;
    std::string board;  // the marketing name, where the driver's own is a chip's code
    std::string vendor;
    std::string type;  // gpu, cpu, accelerator, custom or simulator
    std::string platform;
    std::string driver;
    unsigned vendor_id = 0;

    int platform_version = 0;
    int version = 0;
    int c_version = 0;
    std::vector<int> c_versions;
    std::vector<std::string> c_features;
    std::vector<std::string> extensions;
    std::vector<std::string> il_versions;

    bool available = false;
    bool has_compiler = false;
    bool has_linker = false;
    bool embedded_profile = false;
    bool unified_memory = false;
    bool dedicated_local_memory = false;
    bool image_support = false;
    bool pipe_support = false;
    bool generic_address_space = false;
    bool work_group_collectives = false;
    bool non_uniform_groups = false;

    std::uint64_t double_config = 0;
    std::uint64_t svm_capabilities = 0;
    std::uint64_t queue_properties = 0;
    std::uint64_t device_enqueue_capabilities = 0;
    std::uint64_t max_global_variable_size = 0;
    unsigned max_sub_groups = 0;
    unsigned max_sub_devices = 0;
    unsigned max_read_write_images = 0;

    unsigned compute_units = 0;
    unsigned clock_mhz = 0;
    unsigned address_bits = 0;
    unsigned float_vector_width = 0;  // of the hardware's own vectors
    unsigned base_alignment = 0;      // in bytes
    std::uint64_t global_memory = 0;
    std::uint64_t max_allocation = 0;
    std::uint64_t local_memory = 0;
    std::uint64_t max_group_size = 0;
    std::vector<std::uint64_t> max_item_sizes;
    std::uint64_t max_image_width = 0;
    std::uint64_t max_image_height = 0;

    [[nodiscard]] bool is_gpu() const { return type == "gpu"; }
    [[nodiscard]] bool is_cpu() const { return type == "cpu"; }
    [[nodiscard]] bool is_simulator() const { return type == "simulator"; }
    [[nodiscard]] bool has_extension(std::string_view extension) const;
    [[nodiscard]] bool has_c_feature(std::string_view macro) const;

    // "NVIDIA H100 80GB HBM3 (GPU, NVIDIA CUDA, OpenCL 3.0)"
    [[nodiscard]] std::string title() const;
};

// 120 for "OpenCL C 1.2 PoCL", and 0 if the text holds no version.
int parse_version(std::string_view text);
std::string format_version(int version);

}  // namespace clkit
