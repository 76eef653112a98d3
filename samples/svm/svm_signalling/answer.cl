// One work-item squares each number that the host posts. `asked` and `answered` count the slots that are ready.
kernel void answer(global atomic_uint* asked, global atomic_uint* answered, global uint* slots, uint count) {
    uint next = atomic_load_explicit(answered, memory_order_relaxed, WITH_HOST);
    // A kernel cannot be interrupted, so it must not wait for ever. If it gives up, the host starts it again.
    for (uint patience = 1 << 20; next < count && patience > 0; --patience) {
        // Acquire: having seen the count, we also see what the host wrote before it.
        if (atomic_load_explicit(asked, memory_order_acquire, WITH_HOST) <= next) continue;
        slots[next] *= slots[next];
        // Release: whoever sees the new count also sees the answer.
        atomic_store_explicit(answered, ++next, memory_order_release, WITH_HOST);
    }
}
