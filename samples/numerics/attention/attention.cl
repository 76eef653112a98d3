// out = softmax(queries * transpose(keys) / sqrt(DEPTH)) * values, with one work-item for each query.

typedef struct {
    float query[DEPTH];
    float blend[DEPTH];  // the values so far, each weighted by exp(its score - peak)
    float peak, weights;
} State;

void begin(private State* state, global const float* query) {
    for (uint d = 0; d < DEPTH; ++d) state->query[d] = query[d] * rsqrt((float)DEPTH), state->blend[d] = 0;
    state->peak = -FLT_MAX;
    state->weights = 0;
}

// The online softmax: a new peak scales down all that came before. A macro, so that it reads from either memory.
#define ATTEND(state, key, value)                                                                       \
    {                                                                                                   \
        float score = 0;                                                                                \
        for (uint d = 0; d < DEPTH; ++d) score += state.query[d] * (key)[d];                            \
        const float smaller = exp(-fabs(score - state.peak));                                           \
        const float fade = score > state.peak ? smaller : 1, weight = score > state.peak ? 1 : smaller; \
        for (uint d = 0; d < DEPTH; ++d) state.blend[d] = state.blend[d] * fade + weight * (value)[d];  \
        state.weights = state.weights * fade + weight;                                                  \
        state.peak = fmax(state.peak, score);                                                           \
    }

void finish(private const State* state, global float* out) {
    for (uint d = 0; d < DEPTH; ++d) out[d] = state->blend[d] / state->weights;
}

kernel void direct(global const float* queries, global const float* keys, global const float* values, global float* out,
                   uint query_count, uint key_count) {
    const uint q = get_global_id(0);
    if (q >= query_count) return;
    State state;
    begin(&state, queries + q * DEPTH);
    for (uint k = 0; k < key_count; ++k) ATTEND(state, keys + k * DEPTH, values + k * DEPTH)
    finish(&state, out + q * DEPTH);
}

// Every query needs every key, so a work-group fetches them together, TILE at a time.
#define TILE 16
kernel void tiled(global const float* queries, global const float* keys, global const float* values, global float* out,
                  uint query_count, uint key_count) {
    local float own_keys[TILE * DEPTH], own_values[TILE * DEPTH];
    const uint q = get_global_id(0);
    State state;
    begin(&state, queries + min(q, query_count - 1) * DEPTH);  // spare work-items must still reach the barriers
    for (uint first = 0; first < key_count; first += TILE) {
        const uint count = min((uint)TILE, key_count - first);
        for (uint i = get_local_id(0); i < count * DEPTH; i += get_local_size(0)) {
            own_keys[i] = keys[first * DEPTH + i];
            own_values[i] = values[first * DEPTH + i];
        }
        barrier(CLK_LOCAL_MEM_FENCE);
        for (uint k = 0; k < count; ++k) ATTEND(state, own_keys + k * DEPTH, own_values + k * DEPTH)
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    if (q < query_count) finish(&state, out + q * DEPTH);
}
