// FIPS 180-4, sections 4.1.2, 5.1.1 and 6.2.

constant uint round_constants[64] = {
    0x428a2f98, 0x71374491, 0xb5c0fbcf, 0xe9b5dba5, 0x3956c25b, 0x59f111f1, 0x923f82a4, 0xab1c5ed5,
    0xd807aa98, 0x12835b01, 0x243185be, 0x550c7dc3, 0x72be5d74, 0x80deb1fe, 0x9bdc06a7, 0xc19bf174,
    0xe49b69c1, 0xefbe4786, 0x0fc19dc6, 0x240ca1cc, 0x2de92c6f, 0x4a7484aa, 0x5cb0a9dc, 0x76f988da,
    0x983e5152, 0xa831c66d, 0xb00327c8, 0xbf597fc7, 0xc6e00bf3, 0xd5a79147, 0x06ca6351, 0x14292967,
    0x27b70a85, 0x2e1b2138, 0x4d2c6dfc, 0x53380d13, 0x650a7354, 0x766a0abb, 0x81c2c92e, 0x92722c85,
    0xa2bfe8a1, 0xa81a664b, 0xc24b8b70, 0xc76c51a3, 0xd192e819, 0xd6990624, 0xf40e3585, 0x106aa070,
    0x19a4c116, 0x1e376c08, 0x2748774c, 0x34b0bcb5, 0x391c0cb3, 0x4ed8aa4a, 0x5b9cca4f, 0x682e6ff3,
    0x748f82ee, 0x78a5636f, 0x84c87814, 0x8cc70208, 0x90befffa, 0xa4506ceb, 0xbef9a3f7, 0xc67178f2};

#define RIGHT(x, bits) rotate(x, 32u - bits)

// A message is followed by a one bit, then zeros. Padding as we read saves making a copy.
uint word_at(global const uchar* message, uint length, uint first) {
    uint word = 0;
    for (uint i = first; i < first + 4; ++i) word = word << 8 | (i < length ? message[i] : i == length ? 0x80 : 0);
    return word;
}

// Message i is text[starts[i]] up to text[starts[i + 1]].
kernel void sha256(global const uchar* text, global const uint* starts, global uint8* digests) {
    const uint start = starts[get_global_id(0)], length = starts[get_global_id(0) + 1] - start;
    const uint blocks = (length + 8) / 64 + 1;
    uint8 digest =
        (uint8)(0x6a09e667, 0xbb67ae85, 0x3c6ef372, 0xa54ff53a, 0x510e527f, 0x9b05688c, 0x1f83d9ab, 0x5be0cd19);

    for (uint block = 0; block < blocks; ++block) {
        // Only the last 16 words of the schedule are ever needed. With the loops unrolled, they stay in registers.
        uint w[16];
#pragma unroll
        for (uint t = 0; t < 16; ++t) w[t] = word_at(text + start, length, 64 * block + 4 * t);
        if (block == blocks - 1) w[14] = length >> 29, w[15] = length << 3;  // the length in bits

        uint a = digest.s0, b = digest.s1, c = digest.s2, d = digest.s3;
        uint e = digest.s4, f = digest.s5, g = digest.s6, h = digest.s7;
#pragma unroll
        for (uint t = 0; t < 64; ++t) {
            if (t >= 16) {
                const uint x = w[(t - 15) % 16], y = w[(t - 2) % 16];
                w[t % 16] +=
                    (RIGHT(x, 7) ^ RIGHT(x, 18) ^ x >> 3) + w[(t - 7) % 16] + (RIGHT(y, 17) ^ RIGHT(y, 19) ^ y >> 10);
            }
            const uint t1 =
                h + (RIGHT(e, 6) ^ RIGHT(e, 11) ^ RIGHT(e, 25)) + bitselect(g, f, e) + round_constants[t] + w[t % 16];
            const uint t2 = (RIGHT(a, 2) ^ RIGHT(a, 13) ^ RIGHT(a, 22)) + bitselect(a, b, a ^ c);
            h = g, g = f, f = e, e = d + t1, d = c, c = b, b = a, a = t1 + t2;
        }
        digest += (uint8)(a, b, c, d, e, f, g, h);
    }
    digests[get_global_id(0)] = digest;
}
