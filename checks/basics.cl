// The kernels of basics.cpp.

// section: kernel
kernel void add(global const int* a, global const int* b, global int* sum) {
    const size_t i = get_global_id(0);
    sum[i] = a[i] + b[i];
}

// section: fp64
kernel void multiply(global const int* whole, global const double2* pairs, global double* products) {
    const size_t i = get_global_id(0);
    const double2 scaled = pairs[i] * (double)whole[i];
    products[i] = fmax(scaled.x, scaled.y);
}

// section: atomics
kernel void count(global const int* amounts, volatile global int* total, volatile global int* float_total) {
    const int amount = amounts[get_global_id(0)];
    atomic_add(total, amount);
    // The usual way to add floats.
    int seen = *float_total, before;
    do {
        before = seen;
        seen = atomic_cmpxchg(float_total, before, as_int(as_float(before) + amount));
    } while (seen != before);
}

// section: svm
kernel void negate(global int* values) { values[get_global_id(0)] *= -1; }
