#pragma once

#include <clkit/device_info.hpp>

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace clkit {

// The optional parts of OpenCL. Their names as text are the same as here.
enum class Feature {
    opencl_1_2,  // the host calls of 1.2: fills, migration, clCreateImage, markers with wait lists
    opencl_2,    // the host calls of 2.0 and later
    int64,
    fp64,
    fp16,
    int64_atomics,
    c11_atomics,         // atomic_int and its functions: relaxed, within a work-group
    c11_device_atomics,  // also sequentially consistent, across the device
    float_atomics,
    images,
    image_from_buffer,
    image_3d_writes,
    read_write_images,
    depth_images,
    svm,  // coarse-grained buffers
    svm_fine,
    svm_system,
    svm_atomics,
    pipes,
    device_enqueue,
    generic_address_space,
    program_scope_globals,
    subgroups,
    work_group_collectives,
    non_uniform_groups,
    printf,
    linker,
    spirv,
    sub_devices,
    out_of_order,
    command_buffer,
    gl_sharing,
};

// The one place that decides what a device advertises.
bool offers(const DeviceInfo& device, Feature feature);

// The newest OpenCL C that both the device and our kernels know, as a number and as "-cl-std=CL3.0".
int language_version(const DeviceInfo& device);
std::string language_option(const DeviceInfo& device);

std::vector<Feature> all_features();
std::string_view feature_name(Feature feature);
Feature parse_feature(std::string_view name);  // throws a UsageError
std::vector<std::string> offered_feature_names(const DeviceInfo& device);

}  // namespace clkit
