typedef struct {
    atomic_ulong children[2];  // addresses: of the smaller keys, and of the rest
    ulong key;
} Node;

// nodes[0] is the root. Each work-item hangs one more node below it.
kernel void insert(global Node* nodes) {
    global Node* node = &nodes[1 + get_global_id(0)];
    for (global Node* parent = nodes;;) {
        global atomic_ulong* link = &parent->children[node->key < parent->key ? 0 : 1];
        ulong child = atomic_load_explicit(link, memory_order_acquire, WITH_HOST);
        if (child == 0 && atomic_compare_exchange_strong_explicit(link, &child, (uintptr_t)node, memory_order_acq_rel,
                                                                  memory_order_acquire, WITH_HOST)) {
            return;
        }
        parent = (global Node*)(uintptr_t)child;  // if another was quicker, we go on below its node
    }
}
