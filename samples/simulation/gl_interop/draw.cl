// To a kernel, OpenGL's vertex buffer is a buffer like any other, and its texture an image.

kernel void move_vertices(global float2* vertices, float phase) {
    const float turn = 2.0f * get_global_id(0) / get_global_size(0);
    vertices[get_global_id(0)] = 0.8f * (float2)(sinpi(3 * turn + phase), sinpi(4 * turn));
}

kernel void paint_backdrop(write_only image2d_t texture, float phase) {
    const int2 here = (int2)(get_global_id(0), get_global_id(1));
    const float2 place = convert_float2(here) / convert_float2(get_image_dim(texture));
    write_imagef(texture, here, (float4)(0.3f + 0.2f * sinpi(place.x + phase), 0.1f, 0.2f + 0.4f * place.y, 1));
}
