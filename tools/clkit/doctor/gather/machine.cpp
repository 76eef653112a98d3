#include <clkit/text.hpp>

#include <uv.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>

#include "doctor/drivers.hpp"
#include "doctor/gather/files.hpp"
#include "doctor/gather/survey.hpp"
#include "support/paths.hpp"

#ifndef _WIN32
#include <grp.h>
#include <sys/stat.h>
#include <unistd.h>
#endif

namespace clkit::doctor {
namespace {

bool exists(const std::string& path) { return inspect(system_root() + path).exists(); }

Variables relevant_variables() {
    Variables variables;
    for (const char* name : {"CONDA_PREFIX", "CPATH", "HOME", "LD_LIBRARY_PATH", "LIBRARY_PATH", "LOCALAPPDATA", "PATH",
                             "SYSTEMROOT", "XDG_CACHE_HOME"}) {
        if (const char* value = std::getenv(name)) variables[name] = value;
    }
    uv_env_item_t* items = nullptr;
    int count = 0;
    uv_os_environ(&items, &count);
    for (const auto& item : std::span(items, count)) {
        if (steers_loader(item.name) || steers_drivers(item.name)) variables[item.name] = item.value;
    }
    uv_os_free_environ(items, count);
    return variables;
}

Strings distribution() {
    Strings names;
    for (const std::string key : {"ID=", "ID_LIKE="}) {
        for (const auto& line : split(head_of(system_root() + "/etc/os-release"), "\n")) {
            if (!line.starts_with(key)) continue;
            for (const auto& name : split(line.substr(key.size()), "\"' ")) names.push_back(name);
        }
    }
    return names;
}

std::string temporary_folder(const Machine& machine) {
    std::error_code ignored;
    for (const std::string& folder : {std::filesystem::temp_directory_path(ignored).string(), std::string("/tmp"),
                                      std::string("/var/tmp"), std::string("/dev/shm"), machine.variable("HOME")}) {
        if (inspect(folder).is_folder() && cache_problem(folder).empty()) return folder;
    }
    return "";
}

std::string nvidia_module_version() {
    for (const auto& word : split(head_of(system_root() + "/proc/driver/nvidia/version"))) {
        if (word.contains('.') && word.find_first_not_of("0123456789.") == std::string::npos) return word;
    }
    return "";
}

void add_node([[maybe_unused]] const std::string& path, [[maybe_unused]] unsigned vendor_id,
              [[maybe_unused]] Machine& machine) {
#ifndef _WIN32
    struct stat status{};
    if (stat(path.c_str(), &status) != 0) return;
    Node node{.path = path,
              .group = std::to_string(status.st_gid),
              .group_id = status.st_gid,
              .mode = status.st_mode & 0777U,
              .vendor_id = vendor_id,
              .accessible = access(path.c_str(), R_OK | W_OK) == 0};
    if (const group* entry = getgrgid(status.st_gid)) {
        node.group = entry->gr_name;
        for (char** member = entry->gr_mem; *member != nullptr; ++member) node.user_in_group |= machine.user == *member;
    }
    machine.nodes.push_back(node);
#endif
}

void add_nodes(Machine& machine) {
    for (const auto& path : entries_of(system_root() + "/dev")) {
        const std::string name = file_name(path);
        const std::string kind = name.substr(0, name.find_first_of("0123456789"));
        if (kind == "nvidia" || kind == "nvidiactl" || kind == "nvidia-uvm") add_node(path, nvidia, machine);
        if (kind == "kfd") add_node(path, amd, machine);
        if (kind == "mali") add_node(path, 0, machine);
    }
    for (const auto& path : entries_of(system_root() + "/dev/dri")) {
        if (!file_name(path).starts_with("renderD")) continue;
        const std::string vendor = head_of(system_root() + "/sys/class/drm/" + file_name(path) + "/device/vendor");
        add_node(path, static_cast<unsigned>(std::strtoul(vendor.c_str(), nullptr, 16)), machine);
    }
}

void add_development_files(Machine& machine) {
    Strings includes = machine.list_in("CPATH"), libraries = machine.list_in("LIBRARY_PATH");
    if (machine.variables.contains("CONDA_PREFIX")) {
        includes.push_back(machine.variable("CONDA_PREFIX") + "/include");
        libraries.push_back(machine.variable("CONDA_PREFIX") + "/lib");
    }
    for (const char* folder : {"/usr/local/include", "/usr/include", "/usr/local/cuda/include", "/opt/rocm/include"}) {
        includes.push_back(system_root() + folder);
    }
    for (const auto& folder : library_folders(machine)) libraries.push_back(folder);
    for (const auto& header : files_named("CL/cl.h", includes)) {
        if (header.exists() && machine.header.empty()) machine.header = header.path;
    }
    machine.link_libraries = files_named("libOpenCL.so", libraries);
}

}  // namespace

std::string pocl_cache_folder(const Variables& variables) {
    if (variables.contains("POCL_CACHE_DIR")) return variables.at("POCL_CACHE_DIR");
    for (const auto& [name, folder] :
         {std::pair("LOCALAPPDATA", "/pocl"), {"XDG_CACHE_HOME", "/pocl/kcache"}, {"HOME", "/.cache/pocl/kcache"}}) {
        if (variables.contains(name) && !variables.at(name).empty()) return variables.at(name) + folder;
    }
    return "/tmp/pocl/kcache";
}

Machine survey_machine() {
    Machine machine;
    uv_utsname_t names{};
    uv_os_uname(&names);
#ifdef _WIN32
    machine.system = "windows";
#else
    machine.system = std::string_view(names.sysname) == "Darwin" ? "macos" : "linux";
    machine.is_root = geteuid() == 0;
#endif
    machine.distribution = distribution();
    machine.kernel = trim(head_of(system_root() + "/proc/sys/kernel/osrelease"));
    if (machine.kernel.empty()) machine.kernel = names.release;
    machine.architecture = inspect(program_path("clkit-doctor-worker").string()).architecture;
    machine.bits = sizeof(void*) * 8;
    machine.api = CL_TARGET_OPENCL_VERSION;
    if (uv_passwd_t account{}; uv_os_get_passwd(&account) == 0) {
        machine.user = account.username;
        uv_os_free_passwd(&account);
    }
    // Other engines leave no file of their own, but all of them put the root on an overlay or say so in `container`.
    machine.in_container = exists("/.dockerenv") || exists("/run/.containerenv") || exists("/.singularity.d") ||
                           head_of(system_root() + "/proc/self/mounts").starts_with("overlay / ") ||
                           (system_root().empty() && std::getenv("container") != nullptr);
    machine.is_wsl = lower(machine.kernel).contains("microsoft") || exists("/dev/dxg");
    machine.variables = relevant_variables();
    machine.temporary_folder = temporary_folder(machine);

    machine.gpus = host_gpus();
    add_nodes(machine);
    machine.nvidia_module = nvidia_module_version();
    machine.has_nvvm = locate_library("libnvidia-nvvm.so.4", machine).exists();
    machine.pocl_cache = pocl_cache_folder(machine.variables);
    machine.pocl_cache_problem = cache_problem(machine.pocl_cache);
    if (machine.system == "linux") add_development_files(machine);
    return machine;
}

}  // namespace clkit::doctor
