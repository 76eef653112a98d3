#pragma once

#include <clkit/device_info.hpp>
#include <clkit/host_gpus.hpp>

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// What the doctor learned about a machine: plain data, with no judgement in it, that can be saved and judged elsewhere.
namespace clkit::doctor {

using Strings = std::vector<std::string>;
using Variables = std::map<std::string, std::string>;
using Changes = std::map<std::string, std::optional<std::string>>;  // to variables; no value unsets

struct File {
    enum class Kind { missing, regular, folder, special };
    std::string path;
    Strings links;  // where each link on the way points
    std::string real_path;
    Kind kind = Kind::missing;
    bool readable = false;
    bool changeable = false;   // without root
    std::string architecture;  // of a library: "64-bit x86"
    std::uint64_t size = 0;

    [[nodiscard]] bool exists() const { return kind != Kind::missing; }
    [[nodiscard]] bool is_folder() const { return kind == Kind::folder; }

    // "a.so -> b.so: does not exist"
    [[nodiscard]] std::string describe() const;
};

// How one part of a probe's work ended.
struct Outcome {
    enum class State { untried, running, passed, failed, died, hung };
    static constexpr const char* loading = "loading";
    static constexpr const char* exiting = "exit";

    State state = State::untried;
    std::string step;    // the last call that was begun, or one of the two above
    int code = 0;        // its OpenCL error
    std::string text;    // the system's error, the build log, or how the process ended
    std::string output;  // the last lines that the process wrote

    [[nodiscard]] bool passed() const { return state == State::passed; }
    [[nodiscard]] bool is_fatal() const { return state == State::died || state == State::hung; }
    [[nodiscard]] bool is_bad() const { return state == State::failed || is_fatal(); }
    [[nodiscard]] std::string describe() const;
};

struct Device {
    std::string name;
    std::string board;
    std::string vendor;
    std::string type;
    std::string driver;
    std::string address;  // on the PCI bus, if the driver tells
    unsigned vendor_id = 0;
    int version = 0;
    bool available = true;
    bool has_compiler = true;
    bool claims_svm = false;
    Outcome kernel;

    [[nodiscard]] bool shares_vendor_with(const HostGpu& gpu) const;
};

struct Platform {
    std::string name;
    std::string vendor;
    std::string version;
    bool declares_icd = true;  // cl_khr_icd and its suffix, without which loaders pass a platform over
    Outcome listing;
    std::vector<Device> devices;

    [[nodiscard]] bool is_same_as(const Platform& other) const;
};

// One run of the probe, on a loader or on a driver by itself.
struct Trial {
    Outcome listing;
    Outcome exit;
    std::string library;  // the file that the system chose
    std::string title;    // a loader's name and version
    int api = 0;          // the newest version whose calls a loader has
    std::vector<Platform> platforms;
    Strings compilers;  // the LLVM libraries in the process

    [[nodiscard]] bool was_tried() const { return listing.state != Outcome::State::untried; }
    [[nodiscard]] bool loaded() const { return was_tried() && (listing.passed() || listing.step != Outcome::loading); }
    [[nodiscard]] std::vector<const Device*> devices() const;
    [[nodiscard]] std::vector<DeviceInfo> device_infos() const;

    // The first thing that went wrong, in the listing, in a kernel or at the exit. Null if nothing did.
    [[nodiscard]] const Outcome* fault() const;

    // Whether the devices that `other` had are all here, and no kernel failed on them.
    [[nodiscard]] bool covers(const Trial& other) const;
};

struct Loader {
    std::string name;  // as programs ask for it
    File file;
    std::vector<File> others;  // of the same name, further along the search path
    Strings complaints;        // of the dynamic linker, about a program that is linked with it

    // Read from the loader's own bytes.
    std::string family;  // ocl-icd, Khronos, or empty
    Strings variables;
    std::string default_folder;  // a loader that ends it in a slash adds none to a folder that it is given

    [[nodiscard]] bool reads(std::string_view variable) const;
    [[nodiscard]] bool is_ocl_icd() const { return family == "ocl-icd"; }
};

// Where the loader looks for .icd files.
struct Vendors {
    std::string variable;  // that chose the place; empty for the loader's default
    File place;
    bool understood = true;   // the loader can use a value of that form
    std::vector<File> parts;  // of a value that it cannot use, tidied
};

// A value in the Windows registry that names a driver.
struct RegistryValue {
    std::string key;
    std::string name;
    std::string type;  // REG_DWORD, REG_SZ...
    std::string text;
    unsigned number = 0;
    unsigned bits = 0;  // of the programs that it is for
    bool of_adapter = false;
};

// One mention of a driver, whether or not the loader heeds it.
struct Registration {
    enum class Origin { file, variable, registry, none };
    enum class Standing {
        read,
        misnamed,
        set_aside,
        other_folder,
        ignored_variable,
        mistyped,
        other_bits,
        unregistered
    };

    Origin origin = Origin::file;
    Standing standing = Standing::read;
    File file;
    std::string variable;  // that names the library or the file's folder
    RegistryValue value;
    std::string contents;  // of the file

    std::string library;  // the name that was meant, without any stray bytes
    File library_file;
    Strings copies;  // of the library, or of the dependency, that could not be loaded

    Trial alone;
    Trial with_loader;  // these two only if it works alone but not as installed
    Trial bound_now;

    [[nodiscard]] bool is_read() const { return standing == Standing::read; }
    [[nodiscard]] bool works_alone() const { return alone.fault() == nullptr && !alone.devices().empty(); }
    [[nodiscard]] std::string subject() const;

    // The name that `loader` passes to the system.
    [[nodiscard]] std::string library_as_read(const Loader& loader) const;

    // The file that the system blamed when the library did not load, unless that is the library itself.
    [[nodiscard]] std::string failed_dependency() const;
};

struct Layer {
    std::string file;  // the .lay file; empty for one in OPENCL_LAYERS
    std::string library;
    Trial alone;
};

struct Pair {
    std::size_t first = 0;  // indices of registrations
    std::size_t second = 0;
    Trial trial;
};

// A file in /dev through which a driver reaches a GPU.
struct Node {
    std::string path;
    std::string group;
    unsigned group_id = 0;
    unsigned mode = 0;
    unsigned vendor_id = 0;
    bool accessible = true;
    bool user_in_group = false;  // by the group database, which a running session may be behind
};

struct Machine {
    std::string system;    // linux, windows or macos
    Strings distribution;  // its id, then those that it is like
    std::string kernel;
    std::string architecture;  // of this program
    unsigned bits = 0;
    int api = 0;  // the newest that the samples call
    std::string user;
    bool is_root = false;
    bool in_container = false;
    bool is_wsl = false;
    Variables variables;  // only those that bear on OpenCL
    std::string temporary_folder;

    std::vector<HostGpu> gpus;
    std::vector<Node> nodes;
    std::string nvidia_module;  // its version, if it is loaded
    bool has_nvvm = false;
    std::string pocl_cache;
    std::string pocl_cache_problem;

    std::string header;
    std::vector<File> link_libraries;

    [[nodiscard]] bool is_windows() const { return system == "windows"; }
    [[nodiscard]] std::string variable(const std::string& name) const;  // empty if it is not set
    [[nodiscard]] Strings list_in(const std::string& name) const;
    [[nodiscard]] std::string_view list_separator() const { return is_windows() ? ";" : ":"; }
};

struct Facts {
    Machine machine;
    Loader loader;
    Vendors vendors;
    std::vector<Registration> registrations;
    std::vector<Layer> layers;
    Trial together;  // the installation as programs meet it

    std::string chosen;        // by --device
    std::string choice_error;  // if that matches nothing

    // Tried only if has_interference().
    Trial without_drivers;
    Trial without_layers;
    Trial unsorted;
    std::vector<Pair> pairs;

    // Whether programs find a device that builds kernels, and on which none failed.
    [[nodiscard]] bool works() const;

    // Whether the loader hands the registration's library to the system under its right name.
    [[nodiscard]] bool is_active(const Registration& registration) const;

    // Whether a library in LD_PRELOAD takes the calls that are meant for the loader.
    [[nodiscard]] bool is_intercepted() const;

    // Whether something goes wrong as installed that goes wrong in no driver by itself.
    [[nodiscard]] bool has_interference() const;

    [[nodiscard]] const Registration* owner_of(const Platform& platform) const;

    // Whether a driver that the loader does not read has a device that no driver that it reads has.
    [[nodiscard]] bool would_add_device(const Registration& unread) const;

    [[nodiscard]] std::vector<HostGpu> gpus_without_device() const;

    // Whether a GPU is kept for a virtual machine, or from a container that was given another.
    [[nodiscard]] bool is_out_of_reach(const HostGpu& gpu) const;
};

std::string file_name(std::string_view path);
std::string folder_of(std::string_view path);

// "libpocl" for /usr/lib/libpocl.so.2.
std::string library_stem(std::string_view path);

// The library that the author of an .icd file meant, whatever an editor added.
std::string library_meant(std::string_view contents);

Registration registration_of(const RegistryValue& value, unsigned process_bits);

bool has(const Strings& list, std::string_view item);

}  // namespace clkit::doctor
