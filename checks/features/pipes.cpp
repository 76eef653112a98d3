// Pipes: every way to write and read one, and what happens when it is full or empty.

#include <algorithm>

#include "checks/api.hpp"

namespace clkit::checks {
namespace {

#if CL_TARGET_OPENCL_VERSION >= 200

using Packet = std::array<cl_uint, 4>;
using Packets = std::vector<Packet>;
constexpr cl_uint capacity = 64;

Packets random_packets(Run& run, std::size_t count) {
    Packets packets(count);
    for (Packet& packet : packets) std::ranges::generate(packet, [&] { return run.random.next<cl_uint>(); });
    return packets;
}

// Returns the packets of the work-items whose call succeeded.
Packets move_packets(Run& run, const std::string& name, const cl::Pipe& pipe, const Packets& given) {
    const cl::Kernel kernel = run.kernel(name);
    const cl::Buffer packets = run.in_out(given), results = run.output<cl_int>(given.size());
    run.launch(kernel, given.size(), run.group_size(kernel, std::min<std::size_t>(given.size(), 16)), pipe, packets,
               results);
    const auto returned = run.read<cl_int>(results);
    const auto after = run.read<Packet>(packets);
    Packets moved;
    for (std::size_t i = 0; i < given.size(); ++i) {
        if (returned[i] == 0) moved.push_back(after[i]);
    }
    return moved;
}

void expect_packets(Run& run, const Packets& read, const Packets& written) {
    run.expect_equal("the number of packets read", read.size(), written.size());
    if (!std::ranges::is_permutation(read, written)) run.fail("the packets that were written", "others");
}

// The second round goes past the end of the pipe's memory. Packets that were reserved together stay in order.
void check_round_trip(Run& run, const std::string& way, int rounds) {
    const cl::Pipe pipe(run.context, sizeof(Packet), capacity);
    for (int round = 0; round < rounds; ++round) {
        const Packets written = random_packets(run, 48);
        run.expect_equal("the number of packets written", move_packets(run, "write_" + way, pipe, written).size(), 48);
        const Packets read = move_packets(run, "read_" + way, pipe, Packets(48));
        expect_packets(run, read, written);
        for (std::size_t i = 0; (way == "reserved" || way == "work_group") && i < read.size(); i += 4) {
            if (!std::ranges::search(written, std::span(read).subspan(i, 4)).empty()) continue;
            run.fail("a reservation's packets in their order", "another order");
        }
    }
}

void check_limits(Run& run) {
    const cl::Pipe pipe(run.context, sizeof(Packet), capacity);
    cl_mem handle = pipe();
    expect_answer<cl_uint>(run, CLKIT_QUERY(clGetPipeInfo, CL_PIPE_PACKET_SIZE, handle), sizeof(Packet));
    expect_answer<cl_uint>(run, CLKIT_QUERY(clGetPipeInfo, CL_PIPE_MAX_PACKETS, handle), capacity);
    run.expect_equal("packets read from an empty pipe", move_packets(run, "read_single", pipe, Packets(16)).size(), 0);

    const Packets written = move_packets(run, "write_single", pipe, random_packets(run, 2 * capacity));
    run.expect_equal("packets that fit", written.size(), capacity);
    const cl::Buffer counts = run.output<cl_uint>(2);
    run.launch(run.kernel("count_packets"), 1, 1, pipe, counts);
    run.compare("get_pipe_num_packets and get_pipe_max_packets", run.read<cl_uint>(counts),
                std::array{capacity, capacity});
    expect_packets(run, move_packets(run, "read_single", pipe, Packets(2 * capacity)), written);
}

void check_order(Run& run) {
    const cl::Pipe pipe(run.context, sizeof(Packet), capacity);
    const Packets written = random_packets(run, 4);
    for (const Packet& packet : written) move_packets(run, "write_single", pipe, {packet});
    for (const Packet& packet : written)
        expect_packets(run, move_packets(run, "read_single", pipe, Packets(1)), {packet});
}

#else

void check_round_trip(Run& /*run*/, const std::string& /*way*/, int /*rounds*/) {}
constexpr void (*check_limits)(Run&) = nullptr;
constexpr void (*check_order)(Run&) = nullptr;

#endif

void add_checks(Registry& registry) {
    // Several checks use the simplest kernels.
    const Batch* batch = registry.batch({"pipes", kernel_text("pipes.cl") + kernel_text("pipes.cl", "single")});
    const Needs pipes{{Feature::pipes}};
    for (const std::string way : {"single", "reserved", "work_group", "sub_group"}) {
        registry.add({"features/pipes/" + way, "pass packets from one kernel to another",
                      way == "sub_group" ? Needs{{Feature::pipes, Feature::subgroups}} : pipes, batch,
                      way == "single" ? "" : kernel_text("pipes.cl", way),
                      [way](Run& run) { check_round_trip(run, way, 1); }});
    }
    registry.add({"features/pipes/wrap_around", "pass more packets in all than the pipe holds", pipes, batch, "",
                  [](Run& run) { check_round_trip(run, "single", 3); }});
    registry.add(
        {"features/pipes/limits", "a pipe's queries, and a full and an empty pipe", pipes, batch, "", check_limits});
    registry.add(
        {"features/pipes/order", "packets leave a pipe in the order they came", pipes, batch, "", check_order});
}

const Area area(add_checks);

}  // namespace
}  // namespace clkit::checks
