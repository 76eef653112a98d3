#include <clkit/sample.hpp>
#include <clkit/text.hpp>

namespace {

void show(clkit::Sample& sample, std::string_view label, const auto& value) { sample.note("{:24} {}", label, value); }
const char* yes_or_no(bool answer) { return answer ? "yes" : "no"; }

// Every version answers these.
void show_basics(clkit::Sample& sample, const cl::Device& device) {
    show(sample, "vendor", device.getInfo<CL_DEVICE_VENDOR>());
    show(sample, "driver", device.getInfo<CL_DRIVER_VERSION>());
    show(sample, "version", device.getInfo<CL_DEVICE_VERSION>());
    show(sample, "compute units", device.getInfo<CL_DEVICE_MAX_COMPUTE_UNITS>());
    show(sample, "largest work-group", device.getInfo<CL_DEVICE_MAX_WORK_GROUP_SIZE>());
    show(sample, "global memory", clkit::format_bytes(device.getInfo<CL_DEVICE_GLOBAL_MEM_SIZE>()));
    show(sample, "largest buffer", clkit::format_bytes(device.getInfo<CL_DEVICE_MAX_MEM_ALLOC_SIZE>()));
    show(sample, "local memory", clkit::format_bytes(device.getInfo<CL_DEVICE_LOCAL_MEM_SIZE>()));
    show(sample, "images", yes_or_no(device.getInfo<CL_DEVICE_IMAGE_SUPPORT>() != 0));
    show(sample, "OpenCL C, old query", device.getInfo<CL_DEVICE_OPENCL_C_VERSION>());
}

// On 1.x, all that is optional is an extension. Match whole words: one name may be the start of another.
void show_extensions(clkit::Sample& sample, const cl::Device& device) {
    const auto extensions = clkit::split(device.getInfo<CL_DEVICE_EXTENSIONS>());
    for (const char* name : {"cl_khr_fp64", "cl_khr_fp16", "cl_khr_int64_base_atomics", "cl_khr_gl_sharing"}) {
        sample.note("{:24} {}", name, yes_or_no(std::ranges::find(extensions, name) != extensions.end()));
    }
    show(sample, "extensions in all", extensions.size());
}

#if CL_TARGET_OPENCL_VERSION >= 300
// 3.0 made the features of 2.x optional, and gave each a query. A "3.0" device may have none of them.
void show_queries_of_3(clkit::Sample& sample, const cl::Device& device) {
    std::vector<std::string> languages;
    for (const cl_name_version& language : device.getInfo<CL_DEVICE_OPENCL_C_ALL_VERSIONS>()) {
        languages.push_back(
            fmt::format("{}.{}", CL_VERSION_MAJOR(language.version), CL_VERSION_MINOR(language.version)));
    }
    show(sample, "OpenCL C, all versions", clkit::join(languages));
    show(sample, "shared virtual memory", yes_or_no(device.getInfo<CL_DEVICE_SVM_CAPABILITIES>() != 0));
    show(sample, "pipes", yes_or_no(device.getInfo<CL_DEVICE_PIPE_SUPPORT>() != 0));
    show(sample, "generic pointers", yes_or_no(device.getInfo<CL_DEVICE_GENERIC_ADDRESS_SPACE_SUPPORT>() != 0));
    // Kernels see these as macros, and can test them with #ifdef.
    for (const cl_name_version& feature : device.getInfo<CL_DEVICE_OPENCL_C_FEATURES>()) {
        show(sample, "kernel feature", static_cast<const char*>(feature.name));
    }
}
#endif

}  // namespace

void run(clkit::Sample& sample) {
    show_basics(sample, sample.device);
    show_extensions(sample, sample.device);

    // The version decides what else may be asked. An older driver answers a newer query with an error, at best.
    const int version = clkit::parse_version(sample.device.getInfo<CL_DEVICE_VERSION>());
    sample.expect(version >= 100, "the device's version reads \"OpenCL MAJOR.MINOR ...\"");
    if (version < 200) {
        sample.note("OpenCL 1.x: whatever no extension names is not there");
    } else if (version < 300) {
        sample.note("OpenCL 2.x: coarse SVM, pipes, generic pointers and device enqueue come with the version");
    } else {
#if CL_TARGET_OPENCL_VERSION >= 300
        show_queries_of_3(sample, sample.device);
#endif
    }
    show(sample, "samples are built with", clkit::language_option(sample.info));
}
