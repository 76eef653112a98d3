kernel void add_one_array(global const uint* in, global uint* out) { out[get_global_id(0)] += in[get_global_id(0)]; }

typedef struct Node {
    global struct Node* next;
    uint value;
} Node;

// The host made the links, and the last work of the kernel is to make one for the host.
kernel void walk(global Node* first, uint most) {
    global Node* last = first;
    for (uint i = 0; i < most && last->next != 0; ++i) {
        last->next->value += last->value;
        last = last->next;
    }
    last->next = first;
}

// section: atomics
#if __OPENCL_C_VERSION__ < 300 || defined(__opencl_c_atomic_scope_all_devices)
#define WIDEST_SCOPE memory_scope_all_svm_devices
#else
#define WIDEST_SCOPE memory_scope_device
#endif

kernel void count_with_host(global atomic_uint* counter, uint rounds) {
    for (uint i = 0; i < rounds; ++i) atomic_fetch_add_explicit(counter, 1, memory_order_relaxed, WIDEST_SCOPE);
}
