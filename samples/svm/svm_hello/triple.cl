// Nothing here is special: a kernel cannot tell shared memory from a buffer.
kernel void triple_plus_one(global uint* numbers) {
    const size_t i = get_global_id(0);
    numbers[i] = 3 * numbers[i] + 1;
}
