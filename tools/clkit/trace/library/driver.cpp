#include "trace/library/driver.hpp"

#include <dlfcn.h>
#include <link.h>
#include <pthread.h>

#include <cstring>
#include <initializer_list>

#include "trace/library/recorder.hpp"

namespace clkit::trace {
namespace {

cl_icd_dispatch loader_calls, calls_after_layer;
std::atomic<bool> has_layer_calls = false;
bool was_linked_with_loader = false;

const char* file_of(const void* address) {
    Dl_info place{};
    return dladdr(address, &place) != 0 && place.dli_fname != nullptr ? place.dli_fname : "";
}

// The first library in this process whose path holds `part`, or null.
const char* loaded_library(const char* part) {
    struct Search {
        const char *part, *found;
    } search{part, nullptr};
    const auto visit = [](dl_phdr_info* library, std::size_t /*size*/, void* data) {
        auto& state = *static_cast<Search*>(data);
        if (std::strstr(library->dlpi_name, state.part) != nullptr) state.found = library->dlpi_name;
        return state.found != nullptr ? 1 : 0;
    };
    dl_iterate_phdr(visit, &search);
    return search.found;
}

bool loader_comes_next() {
    const bool found = dlsym(RTLD_NEXT, "clGetPlatformIDs") != nullptr;
    dlerror();  // the program must not find an error of ours
    return found;
}

void find_loader() {
    void* library = RTLD_NEXT;
    // A plug-in, such as a Python module, keeps its loader out of the global scope.
    if (!loader_comes_next()) {
        const char* path = loaded_library("/libOpenCL");
        library = dlopen(path != nullptr ? path : "libOpenCL.so.1", RTLD_LAZY);
        if (library == nullptr) return;
    }
#define CLKIT_LOOK_UP(name, parameters) \
    loader_calls.name = reinterpret_cast<decltype(loader_calls.name)>(dlsym(library, #name));
    CLKIT_FOR_EACH_CALL(CLKIT_LOOK_UP)
#undef CLKIT_LOOK_UP
    dlerror();
    const char* path = file_of(reinterpret_cast<void*>(loader_calls.clGetPlatformIDs));
    dlopen(path, RTLD_LAZY | RTLD_NOLOAD);  // we hold its addresses, so it must stay
    note_loader(path, /*is_layered=*/false);
}

[[gnu::constructor]] void on_load() {
    was_linked_with_loader = loader_comes_next();
    open_record();
}

// A program that opens a loader with no layers, or a driver, and looks its functions up goes past us unseen.
[[gnu::destructor]] void on_unload() {
    if (was_linked_with_loader || has_seen_a_call()) return;
    for (const char* part : {"/libOpenCL", "OpenCL.so", "opencl.so", "/libpocl", "/libintelocl", "/libamdocl",
                             "/libigdrcl", "/liboclgrind"}) {
        if (const char* path = loaded_library(part)) return note_untraced_library(path);
    }
}

}  // namespace

const cl_icd_dispatch& loader() {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, find_loader);
    return loader_calls;
}

bool become_layer(const cl_icd_dispatch& next, cl_uint count, const void* address_in_loader) {
    static std::atomic<const char*> first_loader = nullptr;
    const char* path = file_of(address_in_loader);
    if (const char* known = nullptr; !first_loader.compare_exchange_strong(known, path)) {
        if (known != path) note_untraced_library(path);
        return false;
    }
    dlopen(path, RTLD_LAZY | RTLD_NOLOAD);
    std::memcpy(&calls_after_layer, &next, count * sizeof(void*));
    has_layer_calls = true;
    note_loader(path, /*is_layered=*/true);
    return true;
}

bool is_layer() { return has_layer_calls; }

const cl_icd_dispatch& driver() { return is_layer() ? calls_after_layer : loader(); }

}  // namespace clkit::trace
