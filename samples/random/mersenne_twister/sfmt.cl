// Saito and Matsumoto's SIMD-oriented Fast Mersenne Twister (2008). Its state is 156 words of 128 bits, here uint4.
// Each word depends on the two before it, so one generator cannot be shared out: every work-item runs its own.
enum { words = 156, lag = 122 };

void seed_state(uint4* state, uint seed) {
    for (uint i = 0; i < words; ++i) {
        uint four[4];
        for (uint lane = 0; lane < 4; ++lane) {
            four[lane] = seed;
            seed = 1812433253 * (seed ^ seed >> 30) + 4 * i + lane + 1;
        }
        state[i] = (uint4)(four[0], four[1], four[2], four[3]);
    }
    // The full period is certain only if these bits have odd parity.
    uint parity = (state[0].x & 1) ^ (state[0].w & 0x13C9E684);
    for (int shift = 16; shift > 0; shift /= 2) parity ^= parity >> shift;
    state[0].x ^= ~parity & 1;
}

// The generators' outputs are interleaved, so that neighbours write neighbouring addresses.
kernel void twist(global uint4* out, uint count, uint first_seed) {
    uint4 state[words];
    seed_state(state, first_seed + get_global_id(0));

    uint4 c = state[words - 2], d = state[words - 1];
    for (uint position = get_global_id(0), i = 0; position < count;
         position += get_global_size(0), i = (i + 1) % words) {
        const uint4 a = state[i], b = state[(i + lag) % words];
        // a and c are shifted by a byte as whole 128-bit numbers, and b and d lane by lane.
        const uint4 shifted = a << 8 ^ c >> 8, carries = (uint4)(0, a.xyz) >> 24 ^ (uint4)(c.yzw, 0) << 24;
        c = d;
        d = a ^ shifted ^ (b >> 11 & (uint4)(0xDFFFFFEF, 0xDDFECB7F, 0xBFFAFFFF, 0xBFFFFFF6)) ^ carries ^ d << 18;
        out[position] = state[i] = d;
    }
}

// normal4() is in common/kernels/random.cl.
kernel void box_muller(global const uint4* bits, global float4* normals) {
    normals[get_global_id(0)] = normal4(bits[get_global_id(0)]);
}
