// A launch for each prime factor of the length, and a work-item for each point of its output. With radix 2, all the
// data go through global memory log2(length) times.
kernel void transform(PASS_ARGUMENTS, Pass pass) {
    const uint column = get_global_id(0), k = get_global_id(1);
    if (column >= columns) return;
    float2 sum = 0;
    for (uint row = 0; row < pass.radix; ++row)
        sum += product(load(pass, in, twiddles, chirp, column, row), root(row * k, pass.radix));
    store(pass, out, chirp, spectrum, column, k, sum);
}
