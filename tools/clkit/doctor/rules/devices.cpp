#include <clkit/text.hpp>

#include <algorithm>

#include "doctor/rules/rules.hpp"

namespace clkit::doctor {
namespace {

bool is_gpu(const Device& device) { return device.type == "gpu"; }

// A driver for it that is there and fails has a finding of its own.
bool has_ailing_driver(const Facts& facts, const HostGpu& gpu) {
    return std::ranges::any_of(facts.registrations, [&](const Registration& driver) {
        const bool is_absent_from_loader = !driver.works_alone() || !facts.together.covers(driver.alone);
        const bool offers_it = std::ranges::any_of(
            driver.alone.devices(), [&](const Device* device) { return device->shares_vendor_with(gpu); });
        return (offers_it || is_meant_for(family_of(driver), gpu.vendor_id)) &&
               (driver.is_read() ? is_absent_from_loader : facts.would_add_device(driver));
    });
}

void gpus_without_driver(const Facts& facts, Findings& findings) {
    if (!facts.together.listing.passed()) return;
    for (const auto& gpu : facts.gpus_without_device()) {
        const std::string subject = gpu.name + " at " + gpu.address;
        const std::string evidence =
            fmt::format("It is on the PCI bus, with {}, and no platform lists it.",
                        gpu.kernel_driver.empty() ? "no kernel driver" : "the kernel driver " + gpu.kernel_driver);
        const Remedy remedy = facts.machine.in_container ? pass_into_container(gpu) : install_gpu_driver(facts, gpu);
        if (facts.is_out_of_reach(gpu)) {
            findings.push_back(
                {"gpu-out-of-reach",
                 subject,
                 evidence,
                 {facts.machine.in_container ? remedy : Remedy{"Nothing: it is kept for a virtual machine."}}});
        } else if (!has_ailing_driver(facts, gpu)) {
            const bool was_passed_in =
                std::ranges::count(facts.machine.nodes, gpu.vendor_id, &Node::vendor_id) > 0 && gpu.vendor_id != nvidia;
            findings.push_back({"gpu-without-driver",
                                subject,
                                evidence + " Programs will run on another device, or not at all.",
                                {was_passed_in ? install_gpu_driver(facts, gpu) : remedy}});
        }
    }
}

void first_platform(const Facts& facts, Findings& findings) {
    const auto& platforms = facts.together.platforms;
    const auto with_gpu = std::ranges::find_if(
        platforms, [](const Platform& platform) { return std::ranges::any_of(platform.devices, is_gpu); });
    if (with_gpu == platforms.begin() || with_gpu == platforms.end()) return;
    findings.push_back(
        {"first-platform-not-gpu",
         platforms.front().name,
         fmt::format("It is platform 0. The GPU is on platform {}, {}.", with_gpu - platforms.begin(), with_gpu->name),
         {{"Nothing for clkit, which finds the GPU. In other programs, choose the platform."}}});
}

void no_compiler(const Facts& facts, Findings& findings) {
    for (const auto& platform : facts.together.platforms) {
        const Registration* driver = facts.owner_of(platform);
        for (const auto& device : platform.devices) {
            if (device.has_compiler) continue;
            // FPGAs and the like never have one.
            const bool is_usual = device.type == "accelerator" || device.type == "custom";
            findings.push_back({"no-compiler",
                                driver != nullptr ? driver->subject() : device.name,
                                "CL_DEVICE_COMPILER_AVAILABLE is false for " + device.name + ".",
                                {{is_usual ? "Build its kernels with the vendor's offline compiler."
                                           : "Reinstall the driver, with the package that holds its compiler."}},
                                is_usual && facts.works()});
        }
    }
}

void early_svm(const Facts& facts, Findings& findings) {
    for (const Device* device : facts.together.devices()) {
        if (!device->claims_svm || device->version >= 200) continue;
        findings.push_back({"svm-on-old-device",
                            device->name,
                            fmt::format("It is OpenCL {}, and SVM came with 2.0. Such a claim may be empty.",
                                        format_version(device->version)),
                            {{"Test the claim:", {"clkit check"}}}});
    }
}

void choice(const Facts& facts, Findings& findings) {
    if (facts.choice_error.empty()) return;
    findings.push_back(
        {"no-such-device",
         facts.chosen,
         "The devices are:\n" + facts.choice_error.substr(0, facts.choice_error.size() - 1),
         {{"Name one of these in --device or CLKIT_DEVICE, or install a driver for the one that you want."}}});
}

}  // namespace

void judge_devices(const Facts& facts, Findings& findings) {
    for (const auto rule : {gpus_without_driver, first_platform, no_compiler, early_svm, choice}) rule(facts, findings);
}

}  // namespace clkit::doctor
