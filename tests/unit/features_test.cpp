#include <clkit/errors.hpp>
#include <clkit/features.hpp>

#include <CL/cl_version.h>

#include "catch.hpp"

using clkit::DeviceInfo;
using clkit::Feature;

TEST_CASE("versions are read from each kind of version string") {
    CHECK(clkit::parse_version("OpenCL 3.0 CUDA") == 300);
    CHECK(clkit::parse_version("OpenCL C 1.2 PoCL") == 120);
    CHECK(clkit::parse_version("OpenCL 1.1 Mesa 22.3.6") == 110);
    CHECK(clkit::parse_version("OpenCL") == 0);
}

TEST_CASE("a 1.1 device offers only what its extensions name") {
    const DeviceInfo device{
        .platform_version = 110, .version = 110, .c_version = 110, .extensions = {"cl_khr_fp64", "cl_khr_fp16_not"}};
    CHECK(clkit::offered_feature_names(device) == std::vector<std::string>{"int64", "fp64"});
    CHECK(clkit::language_option(device) == "-cl-std=CL1.1");
}

TEST_CASE("a 3.0 device offers only what its queries say") {
    DeviceInfo device{.platform_version = 300, .version = 300, .c_version = 120, .c_versions = {100, 110, 120}};
    CHECK(clkit::language_option(device) == "-cl-std=CL1.2");
    device.c_versions.push_back(300);
    CHECK(clkit::language_option(device) == "-cl-std=CL3.0");
    for (const auto feature : {Feature::svm, Feature::pipes, Feature::generic_address_space, Feature::subgroups}) {
        CHECK_FALSE(offers(device, feature));
    }
    device.c_features = {"__opencl_c_subgroups"};
    CHECK(offers(device, Feature::subgroups));
}

TEST_CASE("a 2.0 device offers what the version mandates") {
    const DeviceInfo device{.platform_version = 210, .version = 200, .c_version = 200};
    CHECK(offers(device, Feature::generic_address_space));
    CHECK(offers(device, Feature::pipes) == (CL_TARGET_OPENCL_VERSION >= 200));
    CHECK_FALSE(offers(device, Feature::svm_fine));
    CHECK(clkit::language_option(device) == "-cl-std=CL2.0");
}

TEST_CASE("SVM on a 1.2 device counts only if its platform has the calls") {
    DeviceInfo device{.platform_version = 120, .version = 120, .c_version = 120, .svm_capabilities = 15};
    CHECK_FALSE(offers(device, Feature::svm));
    device.platform_version = 210;
    CHECK(offers(device, Feature::svm_atomics) == (CL_TARGET_OPENCL_VERSION >= 200));
}

TEST_CASE("every feature is found by its name") {
    for (const auto feature : clkit::all_features()) CHECK(clkit::parse_feature(feature_name(feature)) == feature);
    CHECK(clkit::parse_feature(" SVM-Fine") == Feature::svm_fine);
    CHECK(message_of([] { clkit::parse_feature("pipe"); }).contains("Did you mean pipes?"));
}
