#include <clkit/text.hpp>

#include <algorithm>

#include "doctor/rules/rules.hpp"

namespace clkit::doctor {
namespace {

const Outcome* refusal_of(const Registration& driver) {
    if (const Outcome* fault = driver.alone.fault()) return fault;
    const auto failed = std::ranges::find_if(driver.alone.platforms, &Outcome::is_bad, &Platform::listing);
    return failed == driver.alone.platforms.end() ? nullptr : &failed->listing;
}

std::string symptom(const Registration& driver) {
    if (const Outcome* refusal = refusal_of(driver)) return driver.library + " loads. " + refusal->describe();
    const std::string text = driver.alone.platforms.empty()
                                 ? driver.library + " loads, and offers no platform."
                                 : fmt::format("Its platform, {}, has no device.", driver.alone.platforms.front().name);
    const std::string& output = driver.alone.listing.output;
    return output.empty() ? text : text + "\nIts last words:\n" + indent(output);
}

// The GPUs that this driver is for, and that no driver offers.
std::vector<HostGpu> gpus_in_need(const Facts& facts, const Registration& driver) {
    auto gpus = facts.gpus_without_device();
    std::erase_if(gpus, [&](const HostGpu& gpu) {
        return !is_meant_for(family_of(driver), gpu.vendor_id) || facts.is_out_of_reach(gpu);
    });
    return gpus;
}

// Distributions install GPU drivers by the handful.
bool is_spare(const Facts& facts, const Registration& driver) {
    const Family family = family_of(driver);
    return family != Family::unknown && family != Family::pocl && gpus_in_need(facts, driver).empty() &&
           std::ranges::any_of(facts.registrations,
                               [](const auto& other) { return other.is_read() && !other.alone.devices().empty(); });
}

bool has_node(const Facts& facts, std::string_view name) {
    return std::ranges::any_of(facts.machine.nodes,
                               [&](const Node& node) { return file_name(node.path).starts_with(name); });
}

Verdict nvidia_mismatch(const Facts& facts, const Registration& driver) {
    constexpr std::string_view prefix = "libnvidia-opencl.so.";
    const std::string name = file_name(driver.library_file.real_path), &module = facts.machine.nvidia_module;
    const std::string version = name.starts_with(prefix) ? name.substr(prefix.size()) : "";
    if (module.empty() || !version.contains('.') || version == module) return {};
    return Finding{
        "nvidia-version-mismatch",
        driver.subject(),
        fmt::format("The kernel module is {}, and the library is {}.\n{}", module, version, symptom(driver)),
        {facts.machine.in_container
             ? Remedy{"Remove NVIDIA's driver packages from the image: --gpus all brings the host's libraries."}
             : Remedy{"After an update, the old module stays until a restart. If that does not help, reinstall the "
                      "driver.",
                      {as_root(facts, "reboot")}}}};
}

Remedy grant_access(const Facts& facts, const Node& node) {
    constexpr unsigned for_group = 0060;
    if ((node.mode & for_group) != for_group || node.group_id == 0) {
        const std::string rule = fmt::format(R"(KERNEL=="{}", GROUP="video", MODE="0660")", file_name(node.path));
        return {
            "No group may open it. Open it until the next restart, and add a rule that gives it to the group video:",
            {as_root(facts, "chmod a+rw " + quote(facts, node.path)),
             fmt::format("echo {} | {}", quote(facts, rule),
                         as_root(facts, "tee -a /etc/udev/rules.d/70-opencl.rules"))}};
    }
    if (facts.machine.in_container) return {fmt::format("Start the container with --group-add {}.", node.group_id)};
    if (node.user_in_group) {
        return {"You joined its group after this session began. Log in again, or for this shell:",
                {"newgrp " + quote(facts, node.group)}};
    }
    return {
        "Join its group, and then log in again:",
        {as_root(facts, fmt::format("usermod -aG {} {}", quote(facts, node.group), quote(facts, facts.machine.user)))}};
}

Verdict no_permission(const Facts& facts, const Registration& driver) {
    const Family family = family_of(driver);
    if (family == Family::pocl || is_spare(facts, driver)) return {};
    for (const auto& node : facts.machine.nodes) {
        const bool is_its_own = family == Family::unknown || is_meant_for(family, node.vendor_id) ||
                                (node.vendor_id == 0 && family != Family::nvidia_gpu);
        if (node.accessible || !is_its_own) continue;
        return Finding{
            "device-permission",
            node.path,
            fmt::format("It has mode {:03o} and group {}, and this process may not read and write it.\n{}: {}",
                        node.mode, node.group, driver.subject(), symptom(driver)),
            {grant_access(facts, node)}};
    }
    return {};
}

Verdict no_kernel_driver(const Facts& facts, const Registration& driver) {
    const auto gpus = gpus_in_need(facts, driver);
    const Family family = family_of(driver);
    const std::string node = family == Family::nvidia_gpu ? "nvidiactl" : family == Family::amd_gpu ? "kfd" : "renderD";
    if (gpus.empty() || has_node(facts, node)) return {};
    const HostGpu& gpu = gpus.front();
    const std::string module = gpu.vendor_id == nvidia ? "nvidia" : gpu.vendor_id == amd ? "amdgpu" : "i915";
    Remedy remedy{"Load the module. If that fails, dmesg says why: Secure Boot, or no build for this kernel.",
                  {as_root(facts, "modprobe " + module)}};
    if (gpu.kernel_driver == "nouveau") remedy = install_gpu_driver(facts, gpu);
    if (facts.machine.in_container) remedy = pass_into_container(gpu);
    return Finding{"kernel-driver-missing",
                   driver.subject(),
                   fmt::format("{}\nThere is no {} in /dev. The kernel driver of the {} is {}.", symptom(driver), node,
                               gpu.name, gpu.kernel_driver.empty() ? "not loaded" : gpu.kernel_driver),
                   {remedy}};
}

Verdict nvidia_uvm(const Facts& facts, const Registration& driver) {
    if (family_of(driver) != Family::nvidia_gpu || facts.machine.nvidia_module.empty() || is_spare(facts, driver))
        return {};
    if (!has_node(facts, "nvidia-uvm")) {
        return Finding{"nvidia-uvm",
                       driver.subject(),
                       symptom(driver) + "\nThere is no /dev/nvidia-uvm, which graphics can do without.",
                       {{"Load the module and make its device file:", {as_root(facts, "nvidia-modprobe -u -c 0")}}}};
    }
    const Remedy reload{
        "The module often fails after a suspend. Close the programs that use the GPU, and load it anew:",
        {as_root(facts, "rmmod nvidia_uvm"), as_root(facts, "modprobe nvidia_uvm")}};
    return Finding{"nvidia-uvm", driver.subject(),
                   symptom(driver) + "\nNVIDIA's kernel module is loaded, and its device files can be opened.",
                   suspect_variables(facts, driver) + Remedies{reload}};
}

Verdict rusticl_not_enabled(const Facts& facts, const Registration& driver) {
    if (family_of(driver) != Family::rusticl || refusal_of(driver) != nullptr) return {};
    const std::string value = facts.machine.variable("RUSTICL_ENABLE");
    Strings names;
    for (const auto& gpu : gpus_in_need(facts, driver)) {
        const std::string name = gpu.vendor_id == intel ? "iris" : gpu.kernel_driver == "radeon" ? "r600" : "radeonsi";
        if (!has(names, name)) names.push_back(name);
    }
    const std::string wanted = names.empty() ? "llvmpipe" : join(names, ",");
    if (value == wanted) return {};

    const auto enable = [&](const std::string& name) {
        return change_variable(
            facts, "RUSTICL_ENABLE", name,
            "Name the Mesa driver, in the environment of each program or service that needs it:", &driver);
    };
    // GPUs that are not on the PCI bus, as on Arm boards, can only be found by trying.
    Remedies remedies;
    for (const char* name : {"radeonsi", "iris", "panfrost", "freedreno", "asahi"}) {
        if (names.empty()) remedies.push_back(enable(name));
    }
    remedies.push_back(enable(wanted));
    const std::string state = value.empty()
                                  ? "RUSTICL_ENABLE is not set."
                                  : "RUSTICL_ENABLE is " + value + ", which names no Mesa driver with a device here.";
    return Finding{"rusticl-not-enabled", driver.subject(), symptom(driver) + " " + state, remedies,
                   value.empty() && is_spare(facts, driver)};
}

Verdict idle(const Facts& facts, const Registration& driver) {
    if (!is_spare(facts, driver)) return {};
    return Finding{
        "driver-idle",
        driver.subject(),
        symptom(driver) + "\nNo GPU of its kind was seen to lack a device.",
        {disable(facts, driver, "Nothing, unless a program takes the first platform without looking. Then:")}};
}

Verdict gpu_unsupported(const Facts& facts, const Registration& driver) {
    const auto gpus = gpus_in_need(facts, driver);
    if (gpus.empty()) return {};
    const HostGpu& gpu = gpus.front();
    const std::string older = gpu.vendor_id == intel ? "Gen8 to Gen11 graphics need Intel's legacy1 packages"
                              : gpu.vendor_id == amd ? "cards that ROCm has dropped work with Mesa's rusticl"
                                                     : "old cards need one of NVIDIA's legacy branches";
    return Finding{
        "gpu-unsupported", driver.subject(),
        fmt::format("{}\nThe machine has an {}, on Linux {} with the kernel driver {}.\nThe library is {}.",
                    symptom(driver), gpu.name, facts.machine.kernel, gpu.kernel_driver, driver.library_file.real_path),
        suspect_variables(facts, driver) +
            Remedies{{"Match the driver to the GPU and the kernel: a new GPU or kernel needs a newer driver, and " +
                      older + "."}}};
}

Verdict offers_nothing(const Facts& facts, const Registration& driver) {
    const Remedy last =
        facts.works()
            ? disable(facts, driver, "If the machine has the hardware, update the driver. If not, take it out of use:")
            : install(facts, Package::pocl,
                      "If the machine has the hardware, update the driver. PoCL runs on any CPU:");
    const Remedy reinstall{"Reinstall PoCL. This shows why it finds no device:", {"POCL_DEBUG=all clkit devices"}};
    return Finding{"driver-offers-nothing", driver.subject(), symptom(driver),
                   suspect_variables(facts, driver) + Remedies{family_of(driver) == Family::pocl ? reinstall : last}};
}

}  // namespace

Verdict nvidia_in_wsl(const Facts& facts, const Registration& driver) {
    if (!facts.machine.is_wsl || family_of(driver) != Family::nvidia_gpu) return {};
    return Finding{
        "wsl-nvidia",
        driver.subject(),
        fmt::format("The kernel is {}. Under WSL, NVIDIA offers CUDA but not OpenCL.", facts.machine.kernel),
        {disable(facts, driver,
                 "Run the program on Windows itself, or on the CPU with PoCL. This registration is of no use:")}};
}

Verdict pocl_cache_unusable(const Facts& facts, const Registration& driver) {
    const Machine& machine = facts.machine;
    if (family_of(driver) != Family::pocl || machine.pocl_cache_problem.empty()) return {};
    Remedies remedies;
    if (machine.variables.contains("POCL_CACHE_DIR")) {
        remedies.push_back(
            change_variable(facts, "POCL_CACHE_DIR", std::nullopt, "Let PoCL use its usual folder:", &driver));
    }
    Remedy fresh = change_variable(facts, "POCL_CACHE_DIR", machine.temporary_folder,
                                   "Give PoCL a folder that it can write to:", &driver);
    if (!machine.is_windows()) {
        fresh.commands = {fmt::format("export POCL_CACHE_DIR=\"$(mktemp -d {})\"",
                                      quote(facts, machine.temporary_folder + "/pocl.XXXXXX"))};
    }
    remedies.push_back(fresh);
    return Finding{"pocl-cache-unusable", driver.subject(),
                   fmt::format("Its cache, which follows POCL_CACHE_DIR, XDG_CACHE_HOME or HOME, is {}: {}.\n{}",
                               machine.pocl_cache, machine.pocl_cache_problem, symptom(driver)),
                   remedies};
}

Verdict judge_absent_devices(const Facts& facts, const Registration& driver) {
    const bool has_failed_platform = std::ranges::any_of(driver.alone.platforms, &Outcome::is_bad, &Platform::listing);
    if (!driver.alone.loaded() || (!driver.alone.devices().empty() && !has_failed_platform)) return {};
    constexpr Verdict (*rules[])(const Facts&, const Registration&) = {
        nvidia_in_wsl,    pocl_cache_unusable, nvidia_mismatch,     no_permission,
        no_kernel_driver, nvidia_uvm,          rusticl_not_enabled, idle,
        gpu_unsupported,  offers_nothing};
    return first_verdict(rules, facts, driver);
}

}  // namespace clkit::doctor
