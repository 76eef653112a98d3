// `++*count` is a read and a write, and another work-item may come between them. atomic_inc is one step.
kernel void count(global const uchar* values, uint n, uchar wanted, global uint* count) {
    const uint i = get_global_id(0);
    if (i < n && values[i] == wanted) atomic_inc(count);
}
