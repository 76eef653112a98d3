enum { X, Y, Z, SPEED_X, SPEED_Y, SPEED_Z, MASS, CHARGE, FIELDS };

float energy(float mass, float x, float y, float z) { return 0.5f * mass * (x * x + y * y + z * z); }

// An array of structs: a particle's fields lie together.
kernel void aos(global const float* data, global float* energies) {
    global const float* particle = data + get_global_id(0) * FIELDS;
    energies[get_global_id(0)] = energy(particle[MASS], particle[SPEED_X], particle[SPEED_Y], particle[SPEED_Z]);
}

// A struct of arrays: a field's values lie together.
kernel void soa(global const float* data, global float* energies) {
    const size_t i = get_global_id(0), n = get_global_size(0);
    energies[i] = energy(data[MASS * n + i], data[SPEED_X * n + i], data[SPEED_Y * n + i], data[SPEED_Z * n + i]);
}
