#include <clkit/text.hpp>

#include <algorithm>
#include <utility>

#include "doctor/gather/files.hpp"
#include "doctor/gather/survey.hpp"

namespace clkit::doctor {
namespace {

using Origin = Registration::Origin;
using Standing = Registration::Standing;

Registration from_file(const std::string& path, Standing standing, const std::string& variable) {
    Registration registration{
        .standing = standing, .file = inspect(path), .variable = variable, .contents = head_of(path)};
    if (registration.file.architecture.empty()) {
        registration.library = library_meant(registration.contents);
    } else if (!registration.file.links.empty()) {
        registration.library = registration.file.real_path;  // a link to the library, in place of its name
    }
    return registration;
}

// x.icd.bak was put aside on purpose. x.ICD and x.icd.txt are slips.
Standing standing_of_other_name(const std::string& path) {
    const std::string name = lower(trim(file_name(path)));
    const bool is_slip = name.ends_with(".icd") || name.ends_with(".txt") || name.ends_with(".conf") ||
                         !name.contains('.') || name.ends_with(".idc");
    return is_slip ? Standing::misnamed : Standing::set_aside;
}

void add_folder(Facts& facts, const std::string& folder, Standing standing, const std::string& variable) {
    for (const auto& path : entries_of(folder)) {
        if (path.ends_with(".icd")) {
            facts.registrations.push_back(from_file(path, standing, variable));
        } else if (standing == Standing::read && !path.ends_with(".disabled")) {
            const Registration other = from_file(path, standing_of_other_name(path), variable);
            const bool names_library = other.library.contains(".so") && split(other.contents, "\n").size() == 1;
            if (names_library) facts.registrations.push_back(other);
        }
    }
}

// ocl-icd also takes one .icd file, or a library. Returns whether the value is either.
bool add_single_driver(Facts& facts, const std::string& value, const std::string& usual_folder) {
    if (value.ends_with(".icd")) {
        const std::string in_usual = usual_folder + "/" + value;
        const std::string path = !value.contains('/') && inspect(in_usual).exists() ? in_usual : value;
        if (!inspect(path).exists()) return false;
        facts.registrations.push_back(from_file(path, Standing::read, "OCL_ICD_VENDORS"));
        return true;
    }
    if (!inspect(value).exists() && (!file_name(value).contains(".so") || value.contains(':'))) return false;
    facts.registrations.push_back({.origin = Origin::variable, .variable = "OCL_ICD_VENDORS", .library = value});
    return true;
}

void add_chosen_place(Facts& facts) {
    const Machine& machine = facts.machine;
    const Loader& loader = facts.loader;
    Vendors& vendors = facts.vendors;
    std::string value = loader.default_folder, usual_folder = value;
    for (const std::string name : {"OPENCL_VENDOR_PATH", "OCL_ICD_VENDORS"}) {
        // Only ocl-icd takes an empty value for none.
        const bool is_set = loader.is_ocl_icd() ? !machine.variable(name).empty() : machine.variables.contains(name);
        if (!is_set || !loader.reads(name)) continue;
        usual_folder = std::exchange(value, machine.variable(name));
        vendors.variable = name;
    }
    vendors.place = inspect(value);
    const bool lacks_slash = loader.default_folder.ends_with('/') && !value.ends_with('/');
    if (vendors.place.is_folder() && !lacks_slash) {
        add_folder(facts, value, Standing::read, vendors.variable);
    } else if (!vendors.variable.empty()) {
        const bool takes_drivers = loader.is_ocl_icd() && vendors.variable == "OCL_ICD_VENDORS";
        vendors.understood = takes_drivers && add_single_driver(facts, value, usual_folder);
    }
    for (auto part : split(vendors.understood ? "" : value, ":;,\"'")) {
        if (part.starts_with("~/")) part.replace(0, 1, machine.variable("HOME"));
        vendors.parts.push_back(inspect(part));
    }
}

void add_other_folders(Facts& facts) {
    Strings seen{"", facts.vendors.understood ? facts.vendors.place.real_path : ""};
    const auto add_once = [&](const std::string& folder, Standing standing, const std::string& variable) {
        const std::string real_path = inspect(folder).real_path;
        if (has(seen, real_path)) return;
        seen.push_back(real_path);
        add_folder(facts, folder, standing, variable);
    };
    if (facts.vendors.variable != "OPENCL_VENDOR_PATH") {
        add_once(facts.machine.variable("OPENCL_VENDOR_PATH"), Standing::ignored_variable, "OPENCL_VENDOR_PATH");
    }
    // The variable may stop one folder short.
    for (const auto& path : entries_of(facts.vendors.place.path)) add_once(path, Standing::other_folder, "");
    add_once(system_root() + facts.loader.default_folder, Standing::other_folder, "");
    for (const char* prefix :
         {"/etc", "/usr/share", "/usr/etc", "/usr/local/etc", "/run/opengl-driver/etc", "/opt/rocm/etc"}) {
        add_once(system_root() + prefix + "/OpenCL/vendors", Standing::other_folder, "");
    }
    if (facts.machine.variables.contains("CONDA_PREFIX")) {
        add_once(facts.machine.variable("CONDA_PREFIX") + "/etc/OpenCL/vendors", Standing::other_folder, "");
    }
}

// Drivers that are installed where their vendors put them, and that nothing mentions.
void add_unregistered(Facts& facts) {
    Strings folders;
    for (const auto& folder : library_folders(facts.machine))
        folders.insert(folders.end(), {folder, folder + "/intel-opencl"});
    for (const char* folder : {"/opt/rocm/lib", "/usr/local/nvidia/lib64"}) folders.push_back(system_root() + folder);
    for (const char* name :
         {"libnvidia-opencl.so.1", "libamdocl64.so", "libigdrcl.so", "libintelocl.so", "libpocl.so.2"}) {
        const auto mentions = [&](const Registration& other) {
            return library_stem(other.library) == library_stem(name);
        };
        if (std::ranges::any_of(facts.registrations, mentions)) continue;
        for (const auto& file : files_named(name, folders)) {
            if (file.architecture != facts.machine.architecture) continue;
            facts.registrations.push_back(
                {.origin = Origin::none, .standing = Standing::unregistered, .library = file.path});
            break;
        }
    }
}

void add_layers(Facts& facts) {
    if (facts.loader.reads("OPENCL_LAYER_PATH")) {
        const std::string chosen = facts.machine.variable("OPENCL_LAYER_PATH");
        for (const auto& path : entries_of(chosen.empty() ? "/etc/OpenCL/layers" : chosen)) {
            if (path.ends_with(".lay")) facts.layers.push_back({.file = path, .library = library_meant(head_of(path))});
        }
    }
    if (!facts.loader.reads("OPENCL_LAYERS")) return;
    for (const auto& library : facts.machine.list_in("OPENCL_LAYERS")) facts.layers.push_back({.library = library});
}

}  // namespace

void survey_registrations(Facts& facts) {
    for (const auto& library : facts.machine.list_in("OCL_ICD_FILENAMES")) {
        facts.registrations.push_back(
            {.origin = Origin::variable,
             .standing = facts.loader.reads("OCL_ICD_FILENAMES") ? Standing::read : Standing::ignored_variable,
             .variable = "OCL_ICD_FILENAMES",
             .library = library});
    }
    for (const auto& value : survey_registry())
        facts.registrations.push_back(registration_of(value, facts.machine.bits));
    if (facts.machine.system == "linux") {
        add_chosen_place(facts);
        add_other_folders(facts);
        add_unregistered(facts);
    }
    for (auto& registration : facts.registrations) {
        if (!registration.library.empty())
            registration.library_file = locate_library(registration.library, facts.machine);
    }
    add_layers(facts);
}

}  // namespace clkit::doctor
