#pragma once

#include <string_view>

namespace clkit::doctor {

// A fault is a warning while some device works, and an error when none does.
enum class Level { note, warning, fault, error };

struct Kind {
    std::string_view id;
    Level level;
    std::string_view summary;
};

// Every kind of finding. Ids are stable, and each has an entry in docs/troubleshooting.md.
inline constexpr Kind kinds[] = {
    {"loader-missing", Level::error, "No OpenCL loader is installed"},
    {"loader-broken", Level::error, "The OpenCL loader cannot be loaded"},
    {"loader-faulty", Level::fault, "The loader fails with drivers that work without it"},
    {"loader-outdated", Level::warning, "The loader is older than the drivers"},
    {"loader-shadows", Level::note, "The loader in use hides another"},
    {"preload-intercepts", Level::fault, "A preloaded library takes the place of the loader"},
    {"link-library-broken", Level::warning, "Programs cannot be linked with this libOpenCL.so"},
    {"development-files-missing", Level::note, "Building OpenCL programs needs more files"},

    {"vendors-variable-invalid", Level::fault, "The loader cannot use this variable's value"},
    {"variable-ignored", Level::fault, "This loader does not read this variable"},
    {"default-platform-invalid", Level::warning, "The default platform does not exist"},
    {"layer-not-loaded", Level::warning, "A layer cannot be loaded"},
    {"layer-breaks", Level::fault, "OpenCL works only without its layers"},
    {"layer-active", Level::note, "Every OpenCL call passes through a layer"},

    {"no-driver-registered", Level::error, "No OpenCL driver is registered"},
    {"icd-unreadable", Level::fault, "A registration cannot be read"},
    {"icd-malformed", Level::fault, "A registration holds more, or less, than a library's name"},
    {"icd-fragile", Level::note, "A registration works here, but not for every program"},
    {"icd-misnamed", Level::fault, "A registration's name does not end in .icd"},
    {"registry-value-ignored", Level::fault, "The loader passes over a value in the registry"},
    {"driver-hidden", Level::fault, "A working driver is registered where the loader does not look"},
    {"conda-hides-driver", Level::fault, "Conda's loader does not see the system's drivers"},
    {"driver-unregistered", Level::fault, "A working driver is installed but not registered"},
    {"duplicate-driver", Level::fault, "A driver is registered twice"},

    {"driver-missing", Level::fault, "A registration names a library that does not exist"},
    {"driver-not-on-path", Level::fault, "A driver's folder is not on the library search path"},
    {"nvidia-icd-without-gpu", Level::note, "This container is ready for an NVIDIA GPU, and has none"},
    {"wrong-architecture", Level::fault, "A driver is built for another architecture"},
    {"other-architecture", Level::note, "A driver for programs of another architecture is registered too"},
    {"dependency-missing", Level::fault, "A driver needs a library that cannot be loaded"},
    {"dependency-outdated", Level::fault, "A driver needs a newer version of a library"},
    {"driver-unloadable", Level::fault, "A driver's library cannot be loaded"},
    {"not-a-driver", Level::fault, "A registered library is not an OpenCL driver"},
    {"driver-crashes", Level::fault, "A driver ends the process before any device is listed"},
    {"driver-hangs", Level::fault, "A driver hangs before any device is listed"},
    {"driver-fails-at-exit", Level::fault, "A driver crashes or hangs when the program exits"},
    {"driver-rejected", Level::fault, "A driver works by itself, but not through the loader"},
    {"drivers-conflict", Level::fault, "Drivers that work alone fail together"},

    {"driver-offers-nothing", Level::fault, "A driver loads, but offers no device"},
    {"driver-idle", Level::note, "A GPU driver has nothing to drive here"},
    {"rusticl-not-enabled", Level::fault, "rusticl offers no device until it is enabled"},
    {"pocl-cache-unusable", Level::fault, "PoCL cannot use its cache folder"},
    {"device-permission", Level::fault, "This user may not open the GPU"},
    {"kernel-driver-missing", Level::fault, "The GPU's kernel driver is not within reach"},
    {"nvidia-version-mismatch", Level::fault, "NVIDIA's kernel module and libraries differ in version"},
    {"nvidia-uvm", Level::fault, "NVIDIA's nvidia_uvm module is not working"},
    {"wsl-nvidia", Level::fault, "NVIDIA has no OpenCL driver for WSL"},
    {"gpu-unsupported", Level::fault, "The driver does not take this GPU"},

    {"libclc-missing", Level::error, "Mesa has no OpenCL library for this GPU"},
    {"nvidia-compiler-missing", Level::error, "NVIDIA's compiler library is missing"},
    {"llvm-unknown-cpu", Level::error, "The driver's LLVM does not know this CPU"},
    {"kernel-cannot-link", Level::error, "The driver cannot link kernels"},
    {"build-fails", Level::error, "A device cannot build the simplest kernel"},
    {"kernel-hangs", Level::error, "A device hangs on the simplest kernel"},
    {"kernel-fails", Level::error, "A device cannot run the simplest kernel"},
    {"wrong-result", Level::error, "A device computes a wrong result"},
    {"no-compiler", Level::fault, "A device has no compiler, so no kernel was tried on it"},

    {"gpu-without-driver", Level::warning, "A GPU offers no OpenCL device"},
    {"gpu-out-of-reach", Level::note, "A GPU is not given to this system"},
    {"d3d12-duplicate", Level::warning, "Microsoft's OpenCLOn12 offers a GPU a second time"},
    {"device-offered-twice", Level::note, "Two drivers offer the same GPU"},
    {"first-platform-not-gpu", Level::note, "Programs that take the first platform get no GPU"},
    {"svm-on-old-device", Level::note, "An OpenCL 1.x device claims shared virtual memory"},
    {"no-such-device", Level::error, "No device matches the choice"},
    {"no-device", Level::error, "OpenCL offers no working device"},
};

// An id as a rule writes it. One that the table lacks does not compile.
struct Id {
    consteval Id(const char* id) {
        while (kind->id != id) ++kind;
    }
    const Kind* kind = kinds;
};

}  // namespace clkit::doctor
