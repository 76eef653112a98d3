// One pass of Stockham's algorithm, which needs no reordering at the end. A pass sees each sequence as a matrix with
// `radix` rows. It multiplies the columns by twiddle factors, transforms each, and writes it where the next pass wants
// it.

typedef struct {
    uint length;  // of a sequence
    uint radix;
    uint done;  // the product of the earlier passes' radices
    // Bluestein's algorithm makes a transform of `given` points from two of a greater length that factors well.
    uint given;
    uint starts;  // multiply the input by the chirp, and pad it with zeros
    uint turns;   // multiply the output by the chirp's spectrum, and conjugate it, so that the next transform inverts
    uint ends;    // conjugate the output, multiply it by the chirp, and drop the padding
} Pass;

// A constant initialiser would do, but Clover crashes on one for a struct or an array.
INLINE Pass make_pass(uint length, uint radix, uint done, uint given, uint starts, uint turns, uint ends) {
    const Pass pass = {length, radix, done, given, starts, turns, ends};
    return pass;
}

#if IN_PLACE
#define APART
#else
#define APART restrict
#endif
#define PASS_ARGUMENTS                                                                               \
    global const float2 *APART in, global float2 *APART out, global const float2 *restrict twiddles, \
        global const float2 *restrict chirp, global const float2 *restrict spectrum, uint columns

INLINE float2 product(float2 a, float2 b) { return (float2)(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x); }
// Intel's CPU runtime 2026.2 miscompiles the fused rung if this is written (float2)(z.x, -z.y).
INLINE float2 conjugate(float2 z) { return z * (float2)(1, -1); }

// A table of all the twiddle factors would be as large as the data. Ours has rows 0 to 31, and then every 32nd.
#define FINE(row) ((row) % 32)
#define COARSE(row) (32 + (row) / 32)

// Columns are numbered through the whole batch.
INLINE float2 load(Pass pass, global const float2* in, global const float2* twiddles, global const float2* chirp,
                   uint column, uint row) {
    const uint width = pass.length / pass.radix, sequence = column / width, i = column % width + row * width;
    if (pass.starts) return i < pass.given ? product(in[sequence * pass.given + i], chirp[i]) : (float2)(0);
    const float2 value = (in + (sequence * pass.length + column % width))[row * width];
    if (pass.done == 1) return value;
    global const float2* factors = twiddles + column % pass.done;
    const float2 fine = factors[FINE(row) * pass.done];
    return product(value, pass.radix <= 32 ? fine : product(fine, factors[COARSE(row) * pass.done]));
}

INLINE float2 turned(float2 value, global const float2* spectrum, uint i) {
    return conjugate(product(value, spectrum[i]));
}

// The last pass of one transform leaves a column with the very points that the first pass of the next one wants, if the
// radix is the same. So a rung that holds a whole column can go on with that pass, and save a trip through memory.
INLINE void turn_back(Pass* pass) {
    pass->done = 1;
    pass->turns = 0;
}

INLINE void store(Pass pass, global float2* out, global const float2* chirp, global const float2* spectrum, uint column,
                  uint row, float2 value) {
    const uint width = pass.length / pass.radix, sequence = column / width;
    const uint first = column % width / pass.done * pass.done * pass.radix + column % pass.done,
               i = first + row * pass.done;
    if (!pass.ends) {
        (out + (sequence * pass.length + first))[row * pass.done] = pass.turns ? turned(value, spectrum, i) : value;
    } else if (i < pass.given) {
        out[sequence * pass.given + i] = product(conjugate(value), chirp[i]);
    }
}
