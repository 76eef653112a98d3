// Kernels that hand their arguments back.

#define ECHO(T)                                                                         \
    kernel void echo_##T(global T* out, T a, T##2 b, T##3 c, T##4 d, T##8 e, T##16 f) { \
        out[0] = a;                                                                     \
        out[1] = b.x, out[2] = b.y;                                                     \
        out[3] = c.x, out[4] = c.y, out[5] = c.z;                                       \
        const T##16 parts[] = {(T##16)(d, e, d), f};                                    \
        for (int i = 0; i < 32; ++i) out[6 + i] = ((const T*)parts)[i];                 \
    }

kernel void pointers(global uint* out, global const uint* maybe, constant uint* table, uint index) {
    out[0] = maybe == 0 ? 0 : maybe[index];
    out[1] = table[index];
}

// section: struct
typedef struct {
    int small;
    long large;
} Pair;
typedef struct {
    uchar bytes[3];
    Pair pair;
    float4 vector;
    short last;
} Nest;

// The device lays the structs out, so that the host need not know how.
kernel void make_structs(global long* layout, global Pair* pair, global Nest* nest, global const long* from) {
    layout[0] = sizeof(Pair);
    layout[1] = sizeof(Nest);
    pair->small = from[0], pair->large = from[1];
    nest->bytes[2] = from[2], nest->pair.large = from[3], nest->vector = (float4)(0, 0, 0, from[4]),
    nest->last = from[5];
}
kernel void echo_structs(global long* out, char before, Pair pair, char between, Nest nest, int after) {
    out[0] = pair.small, out[1] = pair.large;
    out[2] = nest.bytes[2], out[3] = nest.pair.large, out[4] = nest.vector.w, out[5] = nest.last;
    out[6] = before, out[7] = between, out[8] = after;
}

// section: local
kernel void three_locals(global uint* out, local uchar* a, local uint4* b, local ushort* c, uint count) {
    for (uint i = 0; i < count; ++i) a[i] = 1, b[i] = (uint4)(2), c[i] = 3;
    barrier(CLK_LOCAL_MEM_FENCE);
    out[0] = out[1] = out[2] = 0;
    for (uint i = 0; i < count; ++i) out[0] += a[i], out[1] += b[i].x + b[i].w, out[2] += c[i];
    out[3] = (size_t)b % sizeof(uint4);
}

// section: alignment
kernel void alignment(global uint* out, global const char* buffer, uint one) {
    // Through volatile, or the compiler would answer from what it assumes.
    struct {
        char before;
        long16 wide;
    } mine[2];
    local int8 ours[2];
    volatile size_t places[] = {(size_t)&mine[one].wide, (size_t)&ours[one], (size_t)buffer};
    out[0] = places[0] % sizeof(long16);
    out[1] = places[1] % sizeof(int8);
    out[2] = places[2] % sizeof(long16);
    out[3] = sizeof(mine[0]) + sizeof(int3) + sizeof(char3);
}

// section: byte_stores
kernel void byte_stores(global uchar* bytes, global ushort* shorts) {
    const size_t i = get_global_id(0);
    if (i % 3 != 0) bytes[i] = i, shorts[i] = 300 * i;
}

// section: last_triple
kernel void last_triple(global const float* in, global float* out, uint index) {
    const float3 triple = vload3(index, in);
    out[0] = triple.x, out[1] = triple.y, out[2] = triple.z;
}
