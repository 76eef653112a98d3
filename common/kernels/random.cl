// Random numbers with no state: each is a function of a seed and a counter, so work-items need share nothing.
// <clkit/philox.hpp> gives the host the same numbers.

#ifndef REAL
#define REAL float
#define REAL4 float4
#endif

// Philox4x32-10, from Salmon, Moraes, Dror and Shaw, "Parallel random numbers: as easy as 1, 2, 3" (2011).
uint4 philox(uint4 counter, uint2 key) {
#pragma unroll
    for (int round = 0; round < 10; ++round) {
        counter = (uint4)(mul_hi(0xCD9E8D57U, counter.z) ^ counter.y ^ key.x, 0xCD9E8D57U * counter.z,
                          mul_hi(0xD2511F53U, counter.x) ^ counter.w ^ key.y, 0xD2511F53U * counter.x);
        key += (uint2)(0x9E3779B9U, 0xBB67AE85U);
    }
    return counter;
}

// 128 random bits, which are others for each choice of the arguments.
uint4 random_bits(uint seed, uint item, uint trial, uint draw) {
    return philox((uint4)(item, trial, draw, 0), (uint2)(seed, 0));
}

// Between 0 and 1, and never either. A float has room for 23 of the bits and the half step.
REAL4 uniform4(uint4 bits) {
    const uint dropped = sizeof(REAL) == sizeof(float) ? 9 : 0;
    bits >>= dropped;
    return ((REAL4)(bits.x, bits.y, bits.z, bits.w) + (REAL)0.5f) * (REAL)(0x1p-32f * (1 << dropped));
}

// The Box-Muller transform: a random radius and a random angle give two numbers of mean 0 and deviation 1.
REAL4 normal4(uint4 bits) {
    const REAL4 u = uniform4(bits);
    const REAL4 radius = sqrt(-2 * log(u.xz)).xxyy;
    return radius * (REAL4)(cospi(2 * u.yw), sinpi(2 * u.yw)).xzyw;
}
