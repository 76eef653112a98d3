// The picture is stored row by row. The range has two dimensions, and is rounded up to whole work-groups.
kernel void mirror(global const uint* picture, global uint* mirrored, uint width, uint height) {
    const uint x = get_global_id(0), y = get_global_id(1);
    if (x >= width || y >= height) return;
    mirrored[y * width + (width - 1 - x)] = picture[y * width + x];
}
