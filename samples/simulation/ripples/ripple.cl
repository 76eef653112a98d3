// A vertex is x, height, z and 1, as graphics APIs want it. Rings travel outwards, by one ring as `phase` grows by 1.
kernel void ripple(global float4* vertices, float phase) {
    const uint column = get_global_id(0), row = get_global_id(1), columns = get_global_size(0);
    const float2 place = (float2)(2 * column + 1, 2 * row + 1) / (float2)(columns, get_global_size(1)) - 1;
    const float radius = length(place);
    const float height = 0.3f * cospi(6 * radius - 2 * phase) / (1 + 8 * radius * radius);
    vertices[row * columns + column] = (float4)(place.x, height, place.y, 1);
}
