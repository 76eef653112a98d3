#include <clkit/files.hpp>
#include <clkit/text.hpp>

#include <algorithm>

#include "catch.hpp"
#include "doctor/findings.hpp"
#include "doctor/record.hpp"
#include "doctor/report.hpp"

using namespace clkit::doctor;
using clkit::Exit;

namespace {

const std::string this_folder = CLKIT_SOURCE_DIR "/tests/unit";

Facts recorded(const std::string& name) { return read_record(this_folder + "/doctor_facts/" + name + ".json"); }

// The ids of the warnings and errors.
std::string alarms(const Facts& facts) {
    Strings ids;
    for (const auto& finding : judge(facts)) {
        if (finding.severity != Severity::note) ids.emplace_back(finding.id.kind->id);
    }
    return clkit::join(ids, " ");
}

Finding finding(const Facts& facts, std::string_view id) {
    const Findings findings = judge(facts);
    const auto found = std::ranges::find(findings, id, [](const Finding& one) { return one.id.kind->id; });
    REQUIRE(found != findings.end());
    return *found;
}

Registration& driver_named(Facts& facts, std::string_view part) {
    const auto found =
        std::ranges::find_if(facts.registrations, [&](const auto& one) { return one.library.contains(part); });
    REQUIRE(found != facts.registrations.end());
    return *found;
}

// The recorded machine with a GPU, if its driver loaded and offered nothing.
Facts gpu_lost() {
    Facts facts = recorded("cuda_loader_mock_gpu");
    driver_named(facts, "nvidia").alone.platforms.clear();
    std::erase_if(facts.together.platforms, [](const Platform& platform) { return platform.name == "NVIDIA CUDA"; });
    return facts;
}

constexpr Outcome::State passed = Outcome::State::passed;

// A made-up 64-bit Windows machine. Libraries with "good" in their names work, and the others do not exist.
Facts windows_with(const std::vector<RegistryValue>& values) {
    Facts facts{.machine = {.system = "windows", .architecture = "64-bit x86 Windows", .bits = 64},
                .loader = {.file = {.path = R"(C:\Windows\System32\OpenCL.dll)", .kind = File::Kind::regular}},
                .together = {.listing = {passed}, .api = 300}};
    for (const auto& value : values) {
        Registration& driver = facts.registrations.emplace_back(registration_of(value, 64));
        driver.library_file.path = driver.library;
        if (!driver.library.contains("good")) {
            driver.alone.listing = {Outcome::State::failed, Outcome::loading, 0,
                                    "The specified module could not be found."};
            continue;
        }
        driver.library_file.real_path = driver.library;
        driver.alone = {.listing = {passed},
                        .platforms = {{.name = "Good", .devices = {{.name = "Card", .type = "gpu"}}}}};
        if (driver.is_read()) facts.together.platforms = driver.alone.platforms;
    }
    return facts;
}

RegistryValue of_adapter(const std::string& library, const std::string& type = "REG_SZ", unsigned bits = 64) {
    return {"the driver key of a card",
            bits == 64 ? "OpenCLDriverName" : "OpenCLDriverNameWow",
            type,
            library,
            0,
            bits,
            true};
}

RegistryValue of_vendors(const std::string& library, const std::string& type = "REG_DWORD", unsigned number = 0) {
    return {R"(HKLM\SOFTWARE\Khronos\OpenCL\Vendors)", library, type, "", number, 64, false};
}

}  // namespace

TEST_CASE("every kind of finding has one entry in the manual, and every entry a kind") {
    const auto lines = clkit::split(clkit::read_text_file(CLKIT_SOURCE_DIR "/docs/troubleshooting.md", 1 << 20), "\n");
    Strings entries, ids;
    for (std::size_t i = 1; i < lines.size(); ++i) {
        if (lines[i - 1].starts_with("### ")) entries.push_back(clkit::split(lines[i], "`").front());
    }
    for (const Kind& kind : kinds) ids.emplace_back(kind.id);
    std::ranges::sort(entries);
    std::ranges::sort(ids);
    CHECK(entries == ids);
    CHECK(std::ranges::adjacent_find(ids) == ids.end());
}

TEST_CASE("a record survives being written and read") {
    for (const char* name : {"cuda_loader_mock_gpu", "two_pocls", "intel_old_libstdcxx"}) {
        const std::string saved = clkit::read_text_file(this_folder + "/doctor_facts/" + name + ".json", 1 << 20);
        const std::string again = record_of(recorded(name));
        CHECK(again.substr(0, again.rfind("\"schema\"")) == saved.substr(0, saved.rfind("\"schema\"")));
    }
}

TEST_CASE("CUDA's loader in front of ocl-icd, with no nvidia.icd, is healthy") {
    const Facts facts = recorded("cuda_loader_mock_gpu");
    CHECK(alarms(facts).empty());
    CHECK(exit_code(facts, judge(facts)) == Exit::passed);
    CHECK(finding(facts, "loader-shadows").subject.contains("cuda"));
    CHECK(finding(facts, "first-platform-not-gpu").evidence.contains("NVIDIA CUDA"));
}

TEST_CASE("a GPU that goes missing is traced to its cause") {
    Facts facts = gpu_lost();
    CHECK(alarms(facts) == "nvidia-uvm");
    CHECK(exit_code(facts, judge(facts)) == Exit::failed);
    facts.chosen = "cpu";
    CHECK(exit_code(facts, judge(facts)) == Exit::passed);
    facts.machine.nvidia_module = "470.1";
    CHECK(alarms(facts) == "nvidia-version-mismatch");
}

TEST_CASE("the fix for a device file follows from its group and the session") {
    Facts facts = gpu_lost();
    Machine& machine = facts.machine;
    machine.is_root = machine.in_container = false;
    machine.user = "a user";
    machine.nodes = {{.path = "/dev/nvidiactl",
                      .group = "render",
                      .group_id = 110,
                      .mode = 0660,
                      .vendor_id = 0x10de,
                      .accessible = false}};
    const auto fix = [&] { return pasteable(facts, finding(facts, "device-permission")); };
    CHECK(fix().ends_with("\nsudo usermod -aG render 'a user'"));
    machine.nodes[0].user_in_group = true;
    CHECK(fix().ends_with("\nnewgrp render"));
    machine.in_container = true;
    CHECK(fix().contains("--group-add 110"));
}

TEST_CASE("two PoCLs are found to be in each other's way") {
    const Facts facts = recorded("two_pocls");
    const Finding conflict = finding(facts, "drivers-conflict");
    CHECK(conflict.severity == Severity::warning);
    CHECK(conflict.subject.contains("pocl3.icd"));
    CHECK(conflict.subject.contains("pocl7.icd"));
}

TEST_CASE("an old libstdc++ is blamed, not Intel's runtime") {
    const Facts facts = recorded("intel_old_libstdcxx");
    CHECK(alarms(facts) == "dependency-outdated");
    CHECK(exit_code(facts, judge(facts)) == Exit::no_device);
    CHECK(finding(facts, "dependency-outdated").remedies.front().commands == Strings{"unset LD_PRELOAD"});
}

TEST_CASE("an installation that fails in a way that no rule knows is never called healthy") {
    Facts facts = recorded("two_pocls");
    for (auto& driver : facts.registrations) driver.alone = {};
    facts.together.platforms.clear();
    facts.together.listing = {Outcome::State::failed, "clGetPlatformIDs", -6};
    CHECK(finding(facts, "no-device").evidence.contains("CL_OUT_OF_HOST_MEMORY"));
    CHECK(exit_code(facts, judge(facts)) == Exit::no_device);
}

TEST_CASE("packages are named for the distribution") {
    Facts facts{.machine = {.system = "linux"}, .loader = {.file = {.path = "libOpenCL.so.1"}}};
    const auto fix_on = [&](const Strings& distribution) {
        facts.machine.distribution = distribution;
        return pasteable(facts, finding(facts, "loader-missing"));
    };
    CHECK(fix_on({"ubuntu", "debian"}).ends_with("\nsudo apt-get install ocl-icd-libopencl1"));
    CHECK(fix_on({"rocky", "rhel", "fedora"}).ends_with("\nsudo dnf install ocl-icd"));
    CHECK(fix_on({"gentoo"}) == "# Install the loader: what Debian calls ocl-icd-libopencl1.");
}

TEST_CASE("on Windows, adapters' values with an empty Vendors key are healthy") {
    CHECK(judge(windows_with({of_adapter("good64.dll"), of_adapter("other32.dll", "REG_SZ", 32)})).empty());
    CHECK(judge(windows_with({of_adapter("good.dll", "REG_MULTI_SZ"), of_adapter("good.dll"), of_vendors("good.dll")}))
              .empty());
    CHECK(judge(windows_with({of_adapter("good.dll"), of_vendors("gone.dll", "REG_DWORD", 1)})).empty());
}

TEST_CASE("on Windows, stale, doubled, mistyped and 32-bit values are each named") {
    const Facts stale = windows_with({of_adapter("good.dll"), of_vendors(R"(C:\50% off\gone.dll)")});
    CHECK(alarms(stale) == "driver-missing");
    CHECK(
        finding(stale, "driver-missing").fix().commands ==
        Strings{
            R"(reg add HKLM\SOFTWARE\Khronos\OpenCL\Vendors /v "C:\50"^%" off\gone.dll" /t REG_DWORD /d 1 /f /reg:64)"});

    const Facts doubled =
        windows_with({of_adapter(R"(C:\Windows\System32\DriverStore\good.dll)"), of_vendors("good.dll")});
    CHECK(finding(doubled, "duplicate-driver").subject.contains("Vendors"));

    const Facts mistyped = windows_with({of_vendors("good.dll", "REG_SZ")});
    CHECK(alarms(mistyped) == "registry-value-ignored");
    CHECK(pasteable(mistyped, judge(mistyped).front()).starts_with("rem "));

    CHECK(alarms(windows_with({of_vendors("good.dll", "REG_DWORD", 1)})) == "registry-value-ignored");
    CHECK(alarms(windows_with({of_adapter("good32.dll", "REG_SZ", 32)})) == "wrong-architecture");
    CHECK(alarms(windows_with({})) == "no-driver-registered");
}

TEST_CASE("the library that an .icd file means is found among stray bytes") {
    using namespace std::string_literals;
    for (const auto& contents : {"/a b/x.so"s, " /a b/x.so \r\n"s, "\xEF\xBB\xBF/a b/x.so\n\n"s,
                                 "# x\n'/a b/x.so'\nmore"s, "\xFF\xFE/\0a\0 \0b\0/\0x\0.\0s\0o\0\r\0\n\0"s}) {
        CHECK(library_meant(contents) == "/a b/x.so");
    }
    CHECK(library_meant(" \n# nothing\n").empty());
}
