#include "command.hpp"

#include <clkit/json.hpp>
#include <clkit/text.hpp>

#include <cerrno>
#include <cstdio>
#include <cstring>
#include <set>

#include "new/project.hpp"
#include "support/markup.hpp"

namespace clkit {
namespace {

namespace fs = std::filesystem;

// Looks before anything is written, so that a refusal leaves the folder as it was.
void require_free(const Project& project, const fs::path& folder) {
    std::set<std::string> taken;
    std::error_code ignored;
    for (const auto& [name, file] : project.files) {
        if (fs::exists(fs::symlink_status(folder / name, ignored))) taken.insert((folder / name).string());
        for (auto above = (folder / name).parent_path(); above.has_filename(); above = above.parent_path()) {
            const bool is_there = fs::exists(fs::symlink_status(above, ignored));
            if (is_there && !fs::is_directory(above, ignored)) taken.insert(above.string());
        }
    }
    if (taken.empty()) return;
    throw UsageError("{} is there already{}, and is never overwritten. Nothing was written: choose another folder",
                     printable(*taken.begin()),
                     taken.size() > 1 ? fmt::format(" (with {} more)", taken.size() - 1) : "");
}

// Adds each path to `made` as it makes it.
void create(const fs::path& path, const Project::File& file, std::vector<fs::path>& made) {
    std::error_code error;
    fs::path above;
    for (const auto& part : path.parent_path()) {
        above /= part;
        if (!fs::exists(above, error) && fs::create_directory(above, error)) made.push_back(above);
        if (error) throw UsageError("cannot make the folder {}: {}", printable(above.string()), error.message());
    }
    std::FILE* stream = std::fopen(path.string().c_str(), "wbx");
    if (stream != nullptr) made.push_back(path);
    const bool is_whole =
        stream != nullptr && std::fwrite(file.contents.data(), 1, file.contents.size(), stream) == file.contents.size();
    if (stream == nullptr || std::fclose(stream) != 0 || !is_whole) {
        throw UsageError("cannot write {}: {}", printable(path.string()), std::strerror(errno));
    }
    if (file.is_executable) fs::permissions(path, fs::perms::owner_exec, fs::perm_options::add, error);
}

void write_project(const Project& project, const fs::path& folder) {
    require_free(project, folder);
    std::vector<fs::path> made;
    try {
        for (const auto& [name, file] : project.files) create(folder / name, file, made);
    } catch (const Error&) {
        // Half a project would be in the way of the next try.
        for (std::error_code ignored; !made.empty(); made.pop_back()) fs::remove(made.back(), ignored);
        throw;
    }
}

Exit start_project(const Arguments& arguments) {
    if (arguments.operands().size() != 1 || trim(arguments.operands()[0]).empty()) {
        throw UsageError("name one folder for the project: clkit new DIR [--from SAMPLE]");
    }
    const std::string& folder = arguments.operands()[0];
    const auto name = (fs::absolute(folder) / "file").lexically_normal().parent_path().filename().string();
    const Project project = make_project(arguments.value("from").value_or("vector_add"), name);
    write_project(project, folder);

    std::vector<std::string> all, own;
    for (const auto& [path, file] : project.files) {
        all.push_back(path.generic_string());
        if (!path.has_parent_path() && !all.back().starts_with('.')) own.push_back(all.back());
    }
    if (arguments.has("json")) {
        fmt::print("{}", document_text({{"folder", folder}, {"sample", project.program}, {"files", all}}));
        return Exit::passed;
    }
    fmt::print(
        "Wrote a project from {}: {}, and the harness in clkit/.\n\n"
        "  cd {}\n"
        "  cmake -S . -B build && cmake --build build --parallel\n"
        "  build/bin/{}\n",
        project.program, join(own), printable(quote_for_shell(folder)), project.program);
    return Exit::passed;
}

}  // namespace

Command new_command() {
    return {.name = "new",
            .operands = "DIR",
            .summary = "Start a CMake project of your own",
            .flags = {{"from", "the sample or exercise to start from (default: vector_add)", "SAMPLE"}},
            .run = start_project};
}

}  // namespace clkit
