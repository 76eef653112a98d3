// FIPS 197, step by step. A block is four columns of four bytes, and each step works on all 16 at once.

// The look-ups are scattered, which local memory takes better than constant memory.
void fetch_box(global const uchar* from, local uchar* box) {
    for (uint i = get_local_id(0); i < 256; i += get_local_size(0)) box[i] = from[i];
    barrier(CLK_LOCAL_MEM_FENCE);
}

uchar16 substitute(uchar16 s, local const uchar* box) {
    return (uchar16)(box[s.s0], box[s.s1], box[s.s2], box[s.s3], box[s.s4], box[s.s5], box[s.s6], box[s.s7], box[s.s8],
                     box[s.s9], box[s.sa], box[s.sb], box[s.sc], box[s.sd], box[s.se], box[s.sf]);
}

// Times two, in the field of 256 elements, where addition is ^.
uchar16 twice(uchar16 s) { return (s + s) ^ ((s >> 7) * (uchar)0x1B); }

// Each byte becomes 2a + 3b + c + d, of itself and the bytes below it in its column.
uchar16 mix_columns(uchar16 a) {
    const uchar16 b = a.s123056749ab8defc, c = a.s23016745ab89efcd, d = a.s30127456b89afcde;
    return twice(a ^ b) ^ b ^ c ^ d;
}

// The inverse is the same mixing, after each byte has become 5a + 4c.
uchar16 unmix_columns(uchar16 a) { return mix_columns(a ^ twice(twice(a ^ a.s23016745ab89efcd))); }

kernel void encrypt(global const uchar16* in, global uchar16* out, uint n, constant uchar16* keys,
                    global const uchar* table) {
    local uchar box[256];
    fetch_box(table, box);
    if (get_global_id(0) >= n) return;
    uchar16 state = in[get_global_id(0)] ^ keys[0];
    for (int round = 1; round <= 10; ++round) {
        state = substitute(state, box).s05af49e38d27c16b;  // the swizzle shifts the rows
        state = (round < 10 ? mix_columns(state) : state) ^ keys[round];
    }
    out[get_global_id(0)] = state;
}

kernel void decrypt(global const uchar16* in, global uchar16* out, uint n, constant uchar16* keys,
                    global const uchar* table) {
    local uchar box[256];
    fetch_box(table, box);
    if (get_global_id(0) >= n) return;
    uchar16 state = in[get_global_id(0)] ^ keys[10];
    for (int round = 9; round >= 0; --round) {
        state = substitute(state.s0da741eb852fc963, box) ^ keys[round];
        if (round > 0) state = unmix_columns(state);
    }
    out[get_global_id(0)] = state;
}
