#include <clkit/sample.hpp>
#include <clkit/svm_array.hpp>

#include <atomic>

#include "kernels.hpp"

namespace {

struct Node {
    cl_ulong next;
    cl_ulong owner;
};
constexpr cl_ulong of_device = 1, of_host = 2;

}  // namespace

void run(clkit::Sample& sample) {
    const auto n = sample.size(1 << 16), device_share = clkit::divide_up(n, 2);
    const clkit::SvmArray<Node> nodes(sample, n, clkit::svm_with_atomics);
    const clkit::SvmArray<cl_ulong> head_cell(sample, 1, clkit::svm_with_atomics);
    const std::atomic_ref head(head_cell[0]);
    cl::KernelFunctor<Node*, cl_ulong*> push(sample.build({kernels::svm_scope, kernels::push}), "push");

    const auto push_from_both_sides = [&] {
        push(cl::EnqueueArgs(sample.queue, cl::NDRange(device_share)), nodes.data(), head_cell.data());
        sample.queue.flush();
        for (Node& node : nodes.subspan(device_share)) {
            node = {head.load(std::memory_order_relaxed), of_host};
            const auto address = reinterpret_cast<std::uintptr_t>(&node);
            while (
                !head.compare_exchange_weak(node.next, address, std::memory_order_release, std::memory_order_relaxed)) {
            }
        }
    };
    sample.time("push", clkit::items(n, "node"), push_from_both_sides, [&] {
        head = 0;
        clkit::poison(nodes.data(), nodes.size_bytes());
    });

    // Any order is right. A lost update drops nodes, and a list that ends after n steps has no node twice.
    std::size_t length = 0, turns = 0;
    cl_ulong address = head;
    for (cl_ulong owner = 0; address != 0 && length < n; ++length) {
        const Node& node = nodes.at_address(address);
        turns += std::exchange(owner, node.owner) != node.owner ? 1 : 0;
        address = node.next;
    }
    sample.expect(address == 0 && length == n, "the list holds every node once");
    sample.verify(clkit::tabulate(n, [&](std::size_t i) { return nodes[i].owner; }),
                  [&](std::size_t i) { return i < device_share ? of_device : of_host; });
    sample.note("the list changes {} times between the host's nodes and the device's", turns - 1);
}
