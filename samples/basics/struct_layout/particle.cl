typedef struct {
    float mass;
    float3 position;  // has the size and the alignment of a float4
} Particle;

// The device's own view, for the host to compare with.
kernel void describe(global const Particle* particles, global uint* layout) {
    layout[0] = sizeof(Particle);
    layout[1] = (global const char*)&particles->position - (global const char*)particles;
}

kernel void moments(global const Particle* particles, global float* out) {
    const size_t i = get_global_id(0);
    out[i] = particles[i].mass * particles[i].position.z;
}
