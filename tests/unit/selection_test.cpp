#include <clkit/errors.hpp>
#include <clkit/random.hpp>
#include <clkit/selection.hpp>

#include "catch.hpp"

namespace {

using clkit::DeviceInfo;

DeviceInfo device(const char* name, const char* type, const char* platform, bool unified_memory = false) {
    return {.name = name,
            .type = type,
            .platform = platform,
            .version = 300,
            .available = true,
            .has_compiler = true,
            .unified_memory = unified_memory};
}

std::vector<DeviceInfo> numbered(std::vector<DeviceInfo> devices) {
    for (unsigned i = 0; i < devices.size(); ++i) devices[i].index = devices[i].platform_index = i;
    return devices;
}

// From the worst to the best.
const auto machine = numbered({device("Oclgrind Simulator", "simulator", "Oclgrind"),
                               device("pthread-EPYC 7763", "cpu", "Portable Computing Language"),
                               device("Alveo", "accelerator", "Xilinx"),
                               device("Intel UHD 770", "gpu", "Intel(R) OpenCL Graphics", true),
                               device("GeForce RTX 4090", "gpu", "NVIDIA CUDA")});

unsigned chosen(std::string_view spec) { return clkit::chosen_devices(machine, spec).front().index; }

}  // namespace

TEST_CASE("the default is the best device, in whatever order they are listed") {
    clkit::Random random(3);
    for (int round = 0; round < 200; ++round) {
        std::vector<DeviceInfo> some;
        std::size_t best = 0;
        for (const auto pick : random.values<std::size_t>(random.next(1, 5), 0, machine.size() - 1)) {
            some.push_back(machine[pick]);
            best = std::max(best, pick);
        }
        REQUIRE(clkit::chosen_devices(numbered(some), "").front().name == machine[best].name);
    }
}

TEST_CASE("a device is found by type, place or name") {
    CHECK(chosen(" GPU\r\n") == 4);
    CHECK(chosen("cpu") == 1);
    CHECK(chosen("Accelerator") == 2);
    CHECK(chosen("3") == 3);
    CHECK(chosen("2:0") == 2);
    CHECK(chosen("uhd") == 3);
    CHECK(chosen("nvidia") == 4);
    CHECK(chosen("4090") == 4);
    CHECK(chosen("PoCL") == 1);
    CHECK(clkit::chosen_devices(machine, "ALL").size() == machine.size());
}

TEST_CASE("a spec that fits nothing lists the devices and never falls back") {
    for (const char* spec : {"radeon", "7", "0:1", "9:0"}) {
        CAPTURE(spec);
        CHECK_THROWS_AS(chosen(spec), clkit::NoDevice);
        CHECK(message_of([&] { chosen(spec); }).contains("GeForce RTX 4090"));
    }
    CHECK_THROWS_AS(clkit::chosen_devices(std::span(machine).first(2), "gpu"), clkit::NoDevice);
    CHECK(message_of([] { clkit::chosen_devices({}, ""); }).contains("clkit doctor"));
}

TEST_CASE("a name may fit several devices only if they are alike") {
    CHECK(message_of([] { chosen("in"); }).contains("different devices"));
    CHECK(clkit::matching_devices(numbered({machine[4], machine[4]}), "rtx").size() == 2);
}

TEST_CASE("a GPU's own driver comes before Microsoft's layer") {
    const auto devices = numbered({device("Radeon", "gpu", "OpenCLOn12"), device("gfx1100", "gpu", "AMD")});
    CHECK(clkit::chosen_devices(devices, "gpu").front().platform == "AMD");
}
