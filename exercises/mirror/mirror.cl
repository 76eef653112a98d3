// The picture is stored row by row. The range has two dimensions, and is rounded up to whole work-groups.
kernel void mirror(global const uint* picture, global uint* mirrored, uint width, uint height) {
    // TODO: copy this work-item's pixel to the other end of its row. Some work-items have no pixel.
}
