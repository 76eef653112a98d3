#include "new/project.hpp"

#include <clkit/errors.hpp>
#include <clkit/files.hpp>
#include <clkit/text.hpp>

#include <algorithm>

#include "samples/catalogue.hpp"
#include "support/paths.hpp"

namespace clkit {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t most_bytes = 16 << 20;

constexpr std::string_view build_file = R"(cmake_minimum_required(VERSION 4.4)
project({name} LANGUAGES C CXX)

# The harness: main(), the flags, the choice of a device, timing and verification.
set(CLKIT_UNITY_BUILD ON)
include(clkit/common/cmake/Clkit.cmake)
{ladders}
# Every .cl file in this folder is built into the program. clkit/common/cmake/ClkitSample.cmake explains the keywords.
{declaration}
enable_testing()
add_test(NAME {program} COMMAND {program})
set_tests_properties({program} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 300)
)";

constexpr std::string_view introduction = R"(# {name}

An OpenCL program that started as clkit's `{program}`. It needs a C++23 compiler, CMake 4.4 and an OpenCL driver. CMake
downloads the libraries that the system lacks. `clkit/` holds the harness, under the MIT licence.

```sh
cmake -S . -B build && cmake --build build --parallel
ctest --test-dir build --output-on-failure
build/bin/{program} --help
```

#)";

// The folder that holds common/, samples/ and exercises/.
fs::path sources_folder() {
    const fs::path above = programs_folder().parent_path(), pointer = above / "clkit-sources.txt";
    const fs::path folder = fs::exists(pointer) ? fs::path(read_file(pointer.string(), most_bytes))
                                                : above.parent_path() / "share" / "clkit";
    if (!fs::is_directory(folder / "common")) {
        throw Failure("clkit's sources are not in {}. Install clkit again, or restore its checkout", folder.string());
    }
    return folder;
}

std::string replace_all(std::string text, std::string_view old, std::string_view replacement) {
    for (auto at = text.find(old); at != std::string::npos; at = text.find(old, at + replacement.size())) {
        text.replace(at, old.size(), replacement);
    }
    return text;
}

// "[scan](../scan)" as "scan": the other samples are not there.
std::string without_outward_links(std::string text) {
    for (auto middle = text.find("](../"); middle != std::string::npos; middle = text.find("](../", middle)) {
        const auto start = text.rfind('[', middle), end = text.find(')', middle);
        if (start == std::string::npos || end == std::string::npos) break;
        text.erase(middle, end + 1 - middle).erase(start, 1);
    }
    return text;
}

std::string as_identifier(std::string name) {
    constexpr std::string_view allowed = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-";
    std::ranges::replace_if(name, [&](char letter) { return !allowed.contains(letter); }, '_');
    // CMake would take a name such as VERSION for a keyword.
    return name.empty() ? "project" : lower(name);
}

class Gatherer {
public:
    Project project;
    const fs::path sources = sources_folder();

    void copy_file(const fs::path& from, const fs::path& to) {
        const bool is_executable = from.extension() == ".sh";
        project.files[to] = {read_file((sources / from).string(), most_bytes), is_executable};
    }

    // Leaves out what an editor or a run of CMake in that folder has left.
    void copy_folder(const fs::path& from, const fs::path& to) {
        for (const auto& entry : fs::directory_iterator(sources / from)) {
            const std::string name = entry.path().filename().string();
            const bool is_build = name == "CMakeCache.txt" || name == "CMakeFiles" ||
                                  (entry.is_directory() && fs::exists(entry.path() / "CMakeCache.txt"));
            if (name.starts_with('.') || is_build) continue;
            entry.is_directory() ? copy_folder(from / name, to / name) : copy_file(from / name, to / name);
        }
    }

    // Copies the ladders that a CMakeLists.txt links, and theirs. Returns the lines that add them to the build.
    std::string copy_ladders(const std::string& linker) {
        const auto words = split(linker, " \t\r\n()");
        std::string lines;
        for (const auto& sample : catalogue()) {
            const fs::path copy = fs::path("clkit") / sample.path;
            if (sample.name == project.program || std::ranges::count(words, sample.name + "_ladder") == 0 ||
                project.files.contains(copy / "CMakeLists.txt")) {
                continue;
            }
            copy_file("samples/from_root.cmake", "clkit/samples/from_root.cmake");
            copy_folder(sample.path, copy);
            lines += copy_ladders(project.files.at(copy / "CMakeLists.txt").contents);
            lines += fmt::format("add_subdirectory({} EXCLUDE_FROM_ALL)\n", copy.generic_string());
        }
        return lines;
    }

    // Pictures bring a library of their own, which most projects can do without.
    void copy_harness() {
        const bool needs_pictures = std::ranges::any_of(project.files, [](const auto& file) {
            return file.first.filename() == "CMakeLists.txt" && file.second.contents.contains("clkit::pictures");
        });
        copy_folder("common", "clkit/common");
        copy_file("LICENSE", "clkit/LICENSE");
        if (needs_pictures) return;
        std::erase_if(project.files,
                      [](const auto& file) { return file.first.parent_path() == "clkit/common/src/pictures"; });
    }
};

// The folder of an exercise or a sample, from the top of the sources.
fs::path folder_of(std::string_view sample, const fs::path& sources) {
    const std::string wanted = replace_all(lower(trim(sample)), "-", "_");
    std::error_code no_exercises;
    for (const auto& entry : fs::directory_iterator(sources / "exercises", no_exercises)) {
        if (entry.path().filename() == wanted) return fs::path("exercises") / wanted;
    }
    return find_sample(sample).sample.path;
}

}  // namespace

Project make_project(std::string_view sample, const std::string& name) {
    Gatherer gatherer;
    auto& [program, files] = gatherer.project;
    const fs::path folder = folder_of(sample, gatherer.sources);
    program = folder.filename().string();
    gatherer.copy_folder(folder, "");

    std::string& declaration = files.at("CMakeLists.txt").contents;
    const std::string ladders = gatherer.copy_ladders(declaration);
    gatherer.copy_harness();
    if (declaration.starts_with("include(")) declaration.erase(0, declaration.find('\n') + 1);  // from_root.cmake
    declaration = fmt::format(build_file, fmt::arg("name", as_identifier(name)), fmt::arg("program", program),
                              fmt::arg("ladders", ladders), fmt::arg("declaration", declaration));

    std::string& readme = files["README.md"].contents;
    readme = replace_all(without_outward_links(readme), "clkit run " + program, "build/bin/" + program);
    readme = fmt::format(introduction, fmt::arg("name", printable(name)), fmt::arg("program", program)) +
             replace_all(replace_all(readme, folder.generic_string(), "."), "\n## ", "\n### ");
    files[".gitignore"] = {"/build/\n"};
    return gatherer.project;
}

}  // namespace clkit
