// OpenCL C has no assert, and a kernel cannot stop the program. This one costs nothing unless it is built with -DDEBUG.
#ifdef DEBUG
#define CHECK(condition) \
    if (!(condition)) printf("  line %d: a check failed in work-item %u\n", __LINE__, (uint)get_global_id(0))
#else
#define CHECK(condition)
#endif

// Euclid's algorithm for the greatest common divisor.
kernel void gcd(global const uint* a, global const uint* b, global uint* divisors, uint watched) {
    const uint i = get_global_id(0);
    uint2 pair = (uint2)(a[i], b[i]);
    while (pair.y != 0) {
        // v2 is the vector's length, and hl says that its elements have 32 bits. Not every driver can do without hl.
        if (i == watched) printf("  work-item %u has %v2hlu\n", i, pair);
        pair = (uint2)(pair.y, pair.x % pair.y);
    }
    CHECK(a[i] % pair.x == 0 && b[i] % pair.x == 0);
    divisors[i] = pair.x;
}
