// A work-item owns the two values that it reads and writes, so a pass needs no second buffer.
kernel void butterflies(global int* values, uint reach) {
    const uint item = get_global_id(0), low = 2 * item - (item & (reach - 1));
    const int a = values[low], b = values[low + reach];
    values[low] = a + b;
    values[low + reach] = a - b;
}
