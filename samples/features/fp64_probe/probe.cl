// OpenCL 1.1 needs this line, and so do some later compilers.
#pragma OPENCL EXTENSION cl_khr_fp64 : enable

// Halves a step until adding it to one changes nothing. `one` is an argument, so the compiler cannot work this out.
kernel void count_bits(double one, global int* bits) {
    int count = 0;
    for (double step = one; count < 200 && one + step != one; step /= 2) ++count;
    *bits = count;
}

// Vectors too: there are compilers that know double and not double2.
kernel void arithmetic(global const double2* pairs, global double4* results) {
    const size_t i = get_global_id(0);
    const double2 pair = pairs[i];
    results[i] = (double4)(pair.x + pair.y, pair.x * pair.y, pair.x / pair.y, sqrt(pair.x));
}
