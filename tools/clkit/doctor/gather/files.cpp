#include "doctor/gather/files.hpp"

#include <clkit/text.hpp>

#include <fmt/format.h>
#include <uv.h>

#include <algorithm>
#include <deque>
#include <filesystem>
#include <fstream>

#include "support/paths.hpp"

#ifdef _WIN32
#include <io.h>
#else
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>
#endif

namespace clkit::doctor {
namespace {

namespace fs = std::filesystem;

bool may(int mode, const fs::path& path) { return access(path.string().c_str(), mode) == 0; }

fs::path nearest_existing(const fs::path& start) {
    std::error_code ignored;
    fs::path path = fs::absolute(start, ignored);
    while (path.has_relative_path() && !fs::exists(fs::symlink_status(path, ignored))) path = path.parent_path();
    return path;
}

// From the header of an ELF or a PE file.
std::string architecture_in(std::string_view head) {
    const auto number_at = [&](std::size_t offset) -> unsigned {
        if (offset + 2 > head.size()) return 0;
        return static_cast<unsigned char>(head[offset]) | static_cast<unsigned char>(head[offset + 1]) << 8;
    };
    const auto name = [](bool is_wide, unsigned machine) {
        const std::map<unsigned, std::string> names = {
            {0x03, "x86"}, {0x3e, "x86"},  {0x14c, "x86"},  {0x8664, "x86"},   {0x28, "Arm"},
            {0xb7, "Arm"}, {0x1c4, "Arm"}, {0xaa64, "Arm"}, {0x15, "PowerPC"}, {0xf3, "RISC-V"}};
        // A 64-bit file for the 32-bit machine is still not ours.
        const bool is_known = names.contains(machine) && !(is_wide && (machine == 0x03 || machine == 0x28));
        return fmt::format("{}-bit {}", is_wide ? 64 : 32,
                           is_known ? names.at(machine) : fmt::format("machine {:#x}", machine));
    };
    if (head.starts_with("\177ELF") && head.size() >= 20) return name(head[4] == 2, number_at(18));
    if (head.starts_with("MZ")) {
        const std::size_t header = number_at(0x3c);
        return name(number_at(header + 24) == 0x20b, number_at(header + 4)) + " Windows";
    }
    return "";
}

// What the search finds is loaded, so it must not be something that another user could have put there.
bool is_trusted([[maybe_unused]] const fs::path& path) {
#ifdef _WIN32
    return true;
#else
    struct stat status{};
    return stat(path.c_str(), &status) == 0 && (status.st_uid == 0 || status.st_uid == getuid()) &&
           (status.st_mode & S_IWOTH) == 0;
#endif
}

// Breadth first and within a budget, since a root may be a whole home folder.
void collect_libraries(const std::string& root, const std::string& stem, Strings& found) {
    constexpr int deepest = 5;
    int budget = 10000;
    std::error_code ignored;
    std::deque<std::pair<fs::path, int>> folders{{root, 1}};
    for (; !folders.empty() && budget > 0; folders.pop_front()) {
        const auto [folder, depth] = folders.front();
        if (!is_trusted(folder)) continue;
        for (fs::directory_iterator entry(folder, ignored), end; entry != end && --budget > 0;
             entry.increment(ignored)) {
            const std::string name = entry->path().filename().string();
            if (!entry->is_symlink(ignored) && entry->is_directory(ignored)) {
                if (depth < deepest && name != "include" && name != "share") folders.emplace_back(*entry, depth + 1);
            } else if (library_stem(name) == stem && is_trusted(*entry)) {
                found.push_back(entry->path().string());
            }
        }
    }
}

}  // namespace

File inspect(const std::string& path) {
    constexpr std::size_t most_links = 8;
    File file{.path = path};
    std::error_code error;
    for (fs::path step = path; fs::is_symlink(step, error) && file.links.size() < most_links;) {
        step = step.parent_path() / fs::read_symlink(step, error);
        file.links.push_back(step.lexically_normal().string());
    }
    const auto status = fs::status(path, error);
    // Behind a folder that may not be entered, a file may well exist.
    file.kind = fs::is_regular_file(status) || error == std::errc::permission_denied ? File::Kind::regular
                : fs::is_directory(status)                                           ? File::Kind::folder
                : fs::exists(status)                                                 ? File::Kind::special
                                                                                     : File::Kind::missing;
    const fs::path holder = file.is_folder() ? fs::path(path) : nearest_existing(folder_of(path));
    file.changeable = may(W_OK, holder);
    file.readable = may(R_OK, path);
    file.real_path = fs::canonical(path, error).string();
    file.architecture = architecture_in(head_of(path));
    if (fs::is_regular_file(status)) file.size = fs::file_size(path, error);
    return file;
}

std::string head_of(const std::string& path, std::size_t most_bytes) {
    std::error_code ignored;
    if (!fs::is_regular_file(path, ignored)) return "";
    std::ifstream file(fs::path(path), std::ios::binary);
    std::string head(most_bytes, '\0');
    file.read(head.data(), static_cast<std::streamsize>(head.size()));
    head.resize(file.gcount());
    return head;
}

Strings entries_of(const std::string& folder) {
    Strings paths;
    std::error_code ignored;
    for (fs::directory_iterator entry(folder, ignored), end; entry != end; entry.increment(ignored)) {
        paths.push_back(fs::absolute(entry->path(), ignored).string());
    }
    std::ranges::sort(paths);
    return paths;
}

std::string cache_problem(const std::string& folder) {
    if (folder.empty()) return "the name is empty";
    const fs::path holder = nearest_existing(folder);
    std::error_code ignored;
    if (!fs::is_directory(holder, ignored)) return holder.string() + " is not a folder";
    if (!may(W_OK, holder)) return holder.string() + " may not be written by this user";
#ifdef _WIN32
    if (std::ranges::any_of(folder, [](unsigned char byte) { return byte > 127; })) return "the name is not ASCII";
#elifdef __linux__
    struct statvfs volume{};
    if (statvfs(holder.c_str(), &volume) != 0) return "";
    if (volume.f_bavail == 0) return holder.string() + " is on a file system with no room for files";
    if ((volume.f_flag & ST_NOEXEC) != 0) return holder.string() + " is on a file system that is mounted noexec";
#endif
    return "";
}

Strings library_folders(const Machine& machine) {
    if (machine.is_windows()) {
        Strings folders{programs_folder().string(), machine.variable("SYSTEMROOT") + "\\System32"};
        for (const auto& folder : machine.list_in("PATH")) folders.push_back(folder);
        return folders;
    }
    Strings folders = machine.list_in("LD_LIBRARY_PATH");
    Strings settings = entries_of(system_root() + "/etc/ld.so.conf.d");
    settings.push_back(system_root() + "/etc/ld.so.conf");
    for (const auto& file : settings) {
        for (const auto& line : split(file.ends_with(".conf") ? head_of(file) : "", "\n")) {
            if (line.starts_with('/')) folders.push_back(system_root() + line);
        }
    }
    for (const char* folder : {"/usr/lib64", "/lib64", "/usr/lib", "/lib"}) folders.push_back(system_root() + folder);
    return folders;
}

std::vector<File> files_named(const std::string& name, const Strings& folders) {
    std::vector<File> files;
    Strings seen;
    for (const auto& folder : folders) {
        const File file = inspect((fs::path(folder) / name).string());
        std::error_code ignored;
        const std::string identity = file.exists() ? file.real_path : (fs::canonical(folder, ignored) / name).string();
        if ((file.real_path.empty() && file.links.empty()) || has(seen, identity)) continue;
        seen.push_back(identity);
        files.push_back(file);
    }
    return files;
}

File locate_library(const std::string& name, const Machine& machine) {
    if (name != file_name(name)) return inspect(name);
    // The system passes over the libraries of other architectures.
    const auto files = files_named(name, library_folders(machine));
    const auto fitting = std::ranges::find(files, machine.architecture, &File::architecture);
    return fitting != files.end() ? *fitting : files.empty() ? File{.path = name} : files.front();
}

Strings search_for_library(const std::string& name, const Strings& nearby, const Machine& machine) {
    constexpr std::size_t most_copies = 4;
    Strings roots;
    for (const auto& path : nearby) {
        const fs::path folder = nearest_existing(folder_of(path));
        roots.insert(roots.end(), {folder.string(), folder.parent_path().string()});
    }
    std::erase(roots, "/");
    roots.push_back(machine.variable("CONDA_PREFIX"));
    for (const auto& folder : entries_of(system_root() + "/opt")) roots.push_back(folder);
    for (const char* folder : {"/usr/local", "/usr/lib64", "/usr/lib"}) roots.push_back(system_root() + folder);

    Strings found;
    for (const auto& file : files_named(name, library_folders(machine))) found.push_back(file.path);
    for (const auto& root : roots) collect_libraries(root, library_stem(name), found);
    std::ranges::stable_partition(found, [&](const auto& path) { return file_name(path) == name; });

    Strings copies, seen;
    for (const auto& path : found) {
        const File file = inspect(path);
        if (file.architecture != machine.architecture || has(seen, file.real_path)) continue;
        seen.push_back(file.real_path);
        if (copies.size() < most_copies) copies.push_back(path);
    }
    return copies;
}

}  // namespace clkit::doctor
