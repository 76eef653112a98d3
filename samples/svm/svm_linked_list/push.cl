typedef struct {
    ulong next;   // an address
    ulong owner;  // 1 for the device, 2 for the host
} Node;

kernel void push(global Node* nodes, global atomic_ulong* head) {
    global Node* node = &nodes[get_global_id(0)];
    node->owner = 1;
    // A failed exchange puts the present head in `first`. It fails only if another succeeded, so nobody waits for
    // anyone.
    ulong first = atomic_load_explicit(head, memory_order_relaxed, WITH_HOST);
    do {
        node->next = first;
    } while (!atomic_compare_exchange_strong_explicit(head, &first, (uintptr_t)node, memory_order_release,
                                                      memory_order_relaxed, WITH_HOST));
}
