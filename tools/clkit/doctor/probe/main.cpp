// The doctor's probe. It does not link the loader, so it starts whatever state that is in.
// Usage: clkit-doctor-worker loader|driver|layer|new-layer LIBRARY none|all|PLATFORM:DEVICE (where to run a kernel)

#include <clkit/channel.hpp>
#include <clkit/text.hpp>

#include <fmt/format.h>

#include <fstream>

#include "doctor/probe/library.hpp"

#ifndef _WIN32
#include <sys/resource.h>
#endif

// Unlike other workers, the probe runs the drivers' exit handlers. What drivers leak by then is not our fault.
extern "C" int __lsan_is_turned_off() { return 1; }  // NOLINT(bugprone-reserved-identifier)

namespace clkit::doctor {
namespace {

void prepare_for_crashes() {
#ifdef _WIN32
    SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX);
#else
    constexpr rlimit no_core_file{0, 0};
    setrlimit(RLIMIT_CORE, &no_core_file);
#endif
}

// A C++ program has the system's libstdc++ before any driver can ask for a newer one.
void load_cpp_runtime() {
#if defined(__GLIBCXX__) && defined(__linux__)
    static uv_lib_t runtime;
    uv_dlopen("libstdc++.so.6", &runtime);
#endif
}

int api_of(Library& loader) {
    constexpr std::pair<const char*, int> first_calls[] = {{"clCreateSubBuffer", 110},
                                                           {"clCreateImage", 120},
                                                           {"clSVMAlloc", 200},
                                                           {"clCreateProgramWithIL", 210},
                                                           {"clSetProgramSpecializationConstant", 220},
                                                           {"clCreateBufferWithProperties", 300}};
    int api = 100;
    for (const auto& [call, version] : first_calls) {
        if (loader.exported<void*>(call) != nullptr) api = version;
    }
    return api;
}

std::string title_of(Library& loader) {
    constexpr cl_uint version = 2, name = 3;
    using Query = cl_int(CL_API_CALL*)(cl_uint, std::size_t, void*, std::size_t*);
    const auto query = reinterpret_cast<Query>(loader.extension("clGetICDLoaderInfoOCLICD"));
    Strings words;
    for (const cl_uint part : {name, version}) {
        char answer[256] = {};
        if (query != nullptr && query(part, sizeof answer - 1, answer, nullptr) == CL_SUCCESS)
            words.emplace_back(answer);
    }
    return join(words, " ");
}

Strings mapped_compilers() {
    Strings paths;
    std::ifstream maps("/proc/self/maps");
    for (std::string line; std::getline(maps, line);) {
        if (!file_name(line).starts_with("libLLVM")) continue;
        const std::string path = line.substr(line.find('/'));
        if (!has(paths, path)) paths.push_back(path);
    }
    return paths;
}

void probe(std::string_view role, const std::string& name, std::string_view kernels) {
    Library library;
    Trial& trial = library.trial;
    std::vector<Handles> handles;
    library.attempt(trial.listing, [&] {
        library.load(name, role == "loader");
        if (role.ends_with("layer")) {
            library.required("clGetLayerInfo");
            library.required(role == "layer" ? "clInitLayer" : "clInitLayerWithProperties");
            return;
        }
        if (library.is_loader()) trial.api = api_of(library);
        handles = list_platforms(library);
        if (library.is_loader()) trial.title = title_of(library);
    });
    trial.compilers = mapped_compilers();

    for (std::size_t p = 0; p < handles.size(); ++p) {
        for (std::size_t d = 0; d < trial.platforms[p].devices.size(); ++d) {
            Device& device = trial.platforms[p].devices[d];
            if (!device.has_compiler || (kernels != "all" && kernels != fmt::format("{}:{}", p, d))) continue;
            library.attempt(device.kernel, [&] {
                if (!device.available) throw Refusal{.text = "CL_DEVICE_AVAILABLE is false."};
                run_kernel(library, handles[p].platform, handles[p].devices[d]);
            });
        }
    }
    // The doctor learns the rest from the way that the process ends.
    library.attempt(trial.exit, [&] { library.announce(Outcome::exiting); });
}

}  // namespace
}  // namespace clkit::doctor

// NOLINTNEXTLINE(bugprone-exception-escape): a driver's exception should end the probe as it would any program
int main(int argc, char** argv) {
    if (argc != 4) {
        fmt::print(stderr, "This program is started by `clkit doctor`.\n");
        return 2;
    }
    clkit::channel::open();
    clkit::doctor::prepare_for_crashes();
    clkit::doctor::load_cpp_runtime();
    clkit::doctor::probe(argv[1], argv[2], argv[3]);
}
