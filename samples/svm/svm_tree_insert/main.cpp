#include <clkit/sample.hpp>
#include <clkit/svm_array.hpp>

#include <atomic>

#include "kernels.hpp"

namespace {

struct Node {
    alignas(8) cl_ulong children[2];
    cl_ulong key;
};
using Tree = clkit::SvmArray<Node>;

// The kernel's algorithm, in the host's words.
void insert(const Tree& tree, Node& node) {
    Node* parent = tree.data();
    for (std::size_t depth = 0; depth < tree.size(); ++depth) {
        const std::atomic_ref link(parent->children[node.key < parent->key ? 0 : 1]);
        cl_ulong child = link.load(std::memory_order_acquire);
        if (child == 0 && link.compare_exchange_strong(child, reinterpret_cast<std::uintptr_t>(&node))) return;
        parent = &tree.at_address(child);
    }
    throw clkit::WrongResult("the tree has a cycle");
}

// From left to right. It stops once there are more keys than nodes, so that a cycle cannot trap it.
std::vector<cl_ulong> keys_in_order(const Tree& tree) {
    std::vector<cl_ulong> keys;
    std::vector<const Node*> path;
    cl_ulong address = reinterpret_cast<std::uintptr_t>(tree.data());
    while ((address != 0 || !path.empty()) && keys.size() + path.size() <= tree.size()) {
        if (address != 0) {
            address = path.emplace_back(&tree.at_address(address))->children[0];
        } else {
            keys.push_back(path.back()->key);
            address = path.back()->children[1];
            path.pop_back();
        }
    }
    return keys;
}

}  // namespace

void run(clkit::Sample& sample) {
    const auto n = sample.size(1 << 15), device_share = clkit::divide_up(n, 2);
    const Tree tree(sample, 1 + n, clkit::svm_with_atomics);
    auto keys = sample.random<cl_ulong>(1 + n, 0, 4 * cl_ulong{n});  // some come twice
    cl::KernelFunctor<Node*> insert_on_device(sample.build({kernels::svm_scope, kernels::insert}), "insert");

    const auto insert_from_both_sides = [&] {
        insert_on_device(cl::EnqueueArgs(sample.queue, cl::NDRange(device_share)), tree.data());
        sample.queue.flush();
        for (Node& node : tree.subspan(1 + device_share)) insert(tree, node);
    };
    sample.time("insert", clkit::items(n, "key"), insert_from_both_sides, [&] {
        for (std::size_t i = 0; i < tree.size(); ++i) tree[i] = {{0, 0}, keys[i]};
    });

    // The tree's shape depends on who came first. Its keys, read in order, do not.
    std::ranges::sort(keys);
    sample.verify(keys_in_order(tree), keys);
}
