#include "doctor/probe/library.hpp"

#include <clkit/channel.hpp>

#include <fmt/format.h>

#include "doctor/record.hpp"

#ifdef _WIN32
#include <filesystem>
#else
#include <dlfcn.h>
#endif

namespace clkit::doctor {
namespace {

// The file that a loaded library came from. `symbol` is one that it exports.
std::string file_of([[maybe_unused]] const uv_lib_t& library, [[maybe_unused]] void* symbol) {
#ifdef _WIN32
    std::wstring path(4096, L'\0');
    path.resize(GetModuleFileNameW(library.handle, path.data(), static_cast<DWORD>(path.size())));
    return std::filesystem::path(path).string();
#else
    Dl_info info{};
    return dladdr(symbol, &info) != 0 ? info.dli_fname : "";
#endif
}

}  // namespace

void Library::load(const std::string& name, bool as_loader) {
    is_loader_ = as_loader;
    announce(Outcome::loading);
    if (uv_dlopen(name.c_str(), &handle_) != 0) throw Refusal{.text = uv_dlerror(&handle_)};
#ifndef _WIN32
    // In a program that links the loader, its symbols come after preloaded ones and before those of every driver.
    if (as_loader) {
        dlopen(name.c_str(), RTLD_LAZY | RTLD_NOLOAD | RTLD_GLOBAL);
        uv_dlopen(nullptr, &handle_);
    }
#endif
    trial.library = file_of(handle_, address_of(as_loader ? "clGetPlatformIDs" : "clGetExtensionFunctionAddress"));
}

void* Library::address_of(const char* name) {
    void* address = nullptr;
    uv_dlsym(&handle_, name, &address);
    return address;
}

void* Library::required(const char* name) {
    void* address = address_of(name);
    if (address == nullptr) throw Refusal{.text = fmt::format("It does not export {}.", name)};
    return address;
}

void* Library::extension(const char* name) {
    const auto look_up = exported<decltype(&clGetExtensionFunctionAddress)>("clGetExtensionFunctionAddress");
    return look_up != nullptr ? look_up(name) : nullptr;
}

void Library::use(cl_platform_id platform) {
    platform_ = platform;
    if (is_loader_) return;
    table_ = platform != nullptr ? *reinterpret_cast<const cl_icd_dispatch* const*>(platform) : nullptr;
    if (table_ == nullptr) throw Refusal{.text = "Its platform is null, or has no table of calls."};
}

// Since cl_khr_icd 2.0, a driver may leave its table empty and hand out its calls by name.
void* Library::managed_entry(const char* name) {
    using LookUp = void*(CL_API_CALL*)(cl_platform_id, const char*);
    const auto look_up = reinterpret_cast<LookUp>(extension("clIcdGetFunctionAddressForPlatformKHR"));
    void* address = look_up != nullptr ? look_up(platform_, name) : nullptr;
    if (address == nullptr) throw Refusal{.text = fmt::format("The driver's table of calls lacks {}.", name)};
    return address;
}

void Library::announce(const char* step) {
    if (current_->step == step) return;
    current_->step = step;
    channel::send(message_of(trial));
}

}  // namespace clkit::doctor
