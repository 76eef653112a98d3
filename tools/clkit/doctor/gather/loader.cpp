#include <clkit/text.hpp>

#include <algorithm>

#include "doctor/gather/files.hpp"
#include "doctor/gather/survey.hpp"
#include "support/paths.hpp"
#include "support/process.hpp"

namespace clkit::doctor {
namespace {

std::string usual_name(const Machine& machine) {
    if (machine.is_windows()) return "OpenCL.dll";
    return machine.system == "macos" ? "/System/Library/Frameworks/OpenCL.framework/OpenCL" : "libOpenCL.so.1";
}

// Asks the dynamic linker about a program that links the loader, as ldd does. Only it knows that program's own search
// path. Gives nothing where there is no such linker, or no loader.
std::string linked_loader(Changes changes, Strings& complaints) {
    constexpr std::string_view arrow = " => ";
    changes["LD_TRACE_LOADED_OBJECTS"] = "1";
    const Ending ending =
        run_process({.command = {program_path("clkit-devices-worker").string()}, .environment = changes});
    std::string path;
    for (const auto& line : split(ending.output, "\n")) {
        // "NAME => PATH (0xADDRESS)", or without the name for one that is preloaded.
        const auto start = line.contains(arrow) ? line.find(arrow) + arrow.size() : 0, end = line.rfind(" (0x");
        if (end != std::string::npos && library_stem(line.substr(0, end)) == "libOpenCL") {
            if (path.empty()) path = line.substr(start, end - start);
        } else if (line.contains("libOpenCL") && line.contains("(required by") && !has(complaints, line)) {
            complaints.push_back(line);
        }
    }
    return path;
}

// Loaders cannot be asked how they search, and packagers change it. But the names that they use are in their bytes.
void read_habits(Loader& loader) {
    constexpr std::uint64_t most_bytes = 8 << 20;
    const std::string bytes = head_of(loader.file.path, std::min(loader.file.size, most_bytes));
    loader.family = bytes.contains("OCL Icd free software") ? "ocl-icd"
                    : bytes.contains("OCL_ICD_FILENAMES")   ? "Khronos"
                                                            : "";
    for (const char* variable : {"OCL_ICD_VENDORS", "OCL_ICD_FILENAMES", "OPENCL_VENDOR_PATH", "OPENCL_LAYERS",
                                 "OPENCL_LAYER_PATH", "OCL_ICD_PLATFORM_SORT", "OCL_ICD_DEFAULT_PLATFORM",
                                 "OCL_ICD_ASSUME_ICD_EXTENSION", "OCL_ICD_FORCE_LEGACY_TERMINATION"}) {
        if (bytes.contains(variable)) loader.variables.emplace_back(variable);
    }
    // openSUSE's has a second folder, to which it turns when /etc has no driver.
    Strings folders = split(bytes, std::string_view("\0", 1));
    std::erase_if(folders,
                  [](const std::string& text) { return !text.ends_with("/vendors") && !text.ends_with("/vendors/"); });
    // In CUDA's loader the name follows other data, with no zero byte between.
    for (std::string& text : folders) {
        if (text == printable(text)) continue;
        const auto junk = std::find_if(text.rbegin(), text.rend(), [](char byte) { return byte < ' ' || byte > '~'; });
        text.erase(text.begin(), junk.base());
    }
    std::ranges::stable_partition(folders, [](const std::string& folder) { return folder.starts_with("/etc/"); });
    std::ranges::stable_partition(folders, [](const std::string& folder) { return !entries_of(folder).empty(); });
    if (!folders.empty()) loader.default_folder = folders.front();
}

}  // namespace

Loader survey_loader(const Machine& machine, const std::string& chosen, const Changes& changes) {
    Loader loader{.name = chosen};
    if (loader.name.empty() && machine.system == "linux") loader.name = linked_loader(changes, loader.complaints);
    if (loader.name.empty()) loader.name = usual_name(machine);

    // The system stops at a corrupt file, and passes over one of another architecture.
    loader.others = files_named(file_name(usual_name(machine)), library_folders(machine));
    const auto first = std::ranges::find_if(loader.others, [&](const File& file) {
        return file.exists() && (file.architecture.empty() || file.architecture == machine.architecture);
    });
    const bool is_searched_for = loader.name == file_name(usual_name(machine)) && first != loader.others.end();
    loader.file = is_searched_for ? *first : locate_library(loader.name, machine);
    std::erase_if(loader.others,
                  [&](const File& file) { return file.exists() && file.real_path == loader.file.real_path; });

    read_habits(loader);
    if (loader.default_folder.empty() && machine.system == "linux") {
        // Whatever stands in for a loader here, the user has set the machine up for a usual one.
        loader.default_folder = "/etc/OpenCL/vendors";
        if (!loader.reads("OCL_ICD_VENDORS")) loader.variables.emplace_back("OCL_ICD_VENDORS");
    }
    return loader;
}

}  // namespace clkit::doctor
