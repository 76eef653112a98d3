// In each cell, nine populations move to the 3 x 3 cells around. Population q goes q % 3 - 1 across and q / 3 - 1 down,
// so 8 - q goes the opposite way. All of one population lie together, so that neighbours read neighbouring addresses.
kernel void flow(global const REAL* before, global REAL* after, global const uchar* solid, constant REAL* weights,
                 REAL relaxation) {
    const int x = get_global_id(0), y = get_global_id(1), width = get_global_size(0), height = get_global_size(1);
    const int cells = width * height, here = y * width + x;

    // What leaves at one edge comes back at the other.
    const int columns[3] = {x + 1 < width ? x + 1 : 0, x, x > 0 ? x - 1 : width - 1};
    const int rows[3] = {y + 1 < height ? y + 1 : 0, y, y > 0 ? y - 1 : height - 1};

    // Streaming: take what the neighbours sent. What was sent into the plate bounces back.
    REAL f[9], density = 0, ux = 0, uy = 0;
#pragma unroll
    for (int q = 0; q < 9; ++q) {
        const int from = rows[q / 3] * width + columns[q % 3];
        f[q] = before[solid[from] | solid[here] ? (8 - q) * cells + here : q * cells + from];
        density += f[q];
        ux += (q % 3 - 1) * f[q];
        uy += (q / 3 - 1) * f[q];
    }
    ux /= density;
    uy /= density;

    // Collision: move towards the balance for this density and velocity.
#pragma unroll
    for (int q = 0; q < 9; ++q) {
        const REAL along = 3 * ((q % 3 - 1) * ux + (q / 3 - 1) * uy);
        const REAL balance = weights[q] * density * (1 + along + (along * along - 3 * (ux * ux + uy * uy)) / 2);
        after[q * cells + here] = f[q] + relaxation * (balance - f[q]);
    }
}
