#include <clkit/sample.hpp>

#include <memory>

#include "kernels.hpp"

namespace {

struct Node {
    cl_uint key;
    cl_int value;  // the key's rank
    const Node* left;
    const Node* right;
};

// A balanced tree of keys[first, last), in nodes taken from `unused`. The pointers are the host's own.
const Node* build_tree(const std::vector<cl_uint>& keys, std::size_t first, std::size_t last, Node*& unused) {
    if (first == last) return nullptr;
    const std::size_t middle = first + (last - first) / 2;
    Node* node = unused++;
    *node = {keys[middle], static_cast<cl_int>(middle), build_tree(keys, first, middle, unused),
             build_tree(keys, middle + 1, last, unused)};
    return node;
}

}  // namespace

void run(clkit::Sample& sample) {
    const auto size = sample.size(1 << 16);
    const auto node_count = sample.option("nodes", size), key_count = sample.option("keys", size);
    const auto largest_key = sample.option("largest-key", INT32_MAX, node_count - 1);
    sample.require_room<Node>({node_count, key_count});

    // One key from each stretch of the range, which makes them distinct and sorted.
    const auto stretch = static_cast<cl_uint>((largest_key + 1) / node_count);
    auto tree_keys = sample.random<cl_uint>(node_count, 0, stretch - 1);
    for (cl_uint i = 0; i < node_count; ++i) tree_keys[i] += i * stretch;

    // Every other key is in the tree. Random keys alone would nearly all miss, and a kernel that finds nothing would
    // pass.
    auto keys = sample.random<cl_uint>(key_count, 0, largest_key + 1);
    for (std::size_t i = 0; i < key_count; i += 2) keys[i] = tree_keys[keys[i] % node_count];
    const auto expected = clkit::tabulate(key_count, [&](std::size_t i) {
        const auto found = std::ranges::lower_bound(tree_keys, keys[i]);
        return found != tree_keys.end() && *found == keys[i] ? static_cast<cl_int>(found - tree_keys.begin()) : -1;
    });
    const auto misses = std::ranges::count(expected, -1);
    sample.note("{} nodes; {} keys hit and {} miss", node_count, key_count - misses, misses);

    const cl::Buffer device_keys = sample.upload(keys), values = sample.output<cl_int>(key_count);
    cl::KernelFunctor<const Node*, cl::Buffer, cl::Buffer> search(sample.build(kernels::search), "search");

    sample.for_each_variant([&](const std::string& grain) {
        const bool is_fine = grain == "fine";
        if (is_fine) sample.require(clkit::Feature::svm_fine);

        // All nodes are in one allocation. Others would have to be declared with clSetKernelExecInfo.
        const std::size_t bytes = node_count * sizeof(Node);
        const cl_svm_mem_flags flags = CL_MEM_READ_WRITE | (is_fine ? CL_MEM_SVM_FINE_GRAIN_BUFFER : 0);
        auto* nodes = static_cast<Node*>(clSVMAlloc(sample.context(), flags, bytes, 0));
        if (nodes == nullptr)
            throw clkit::Failure("SVM is advertised, but clSVMAlloc gave no memory for {} bytes", bytes);
        const std::shared_ptr<void> owner(nodes, [&](void* memory) { clSVMFree(sample.context(), memory); });

        // Fine-grained memory needs no map: a launch sees all that the host wrote before it.
        if (!is_fine) sample.queue.enqueueMapSVM(nodes, CL_TRUE, CL_MAP_WRITE, bytes);
        Node* unused = nodes;
        const Node* root = build_tree(tree_keys, 0, node_count, unused);
        if (!is_fine) sample.queue.enqueueUnmapSVM(nodes);

        sample.time(grain, clkit::items(key_count, "key"),
                    [&] { search(cl::EnqueueArgs(sample.queue, cl::NDRange(key_count)), root, device_keys, values); });
        sample.verify<cl_int>(values, expected);
    });
}
