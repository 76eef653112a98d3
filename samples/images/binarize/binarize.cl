// A read_write image is read without a sampler. Each work-item keeps to its own pixel, so no fence is needed.
kernel void binarize(read_write image2d_t picture, uint threshold) {
    const int2 here = (int2)(get_global_id(0), get_global_id(1));
    const uint4 pixel = read_imageui(picture, here);
    const uint grey = (77 * pixel.x + 150 * pixel.y + 29 * pixel.z + 128) / 256;
    write_imageui(picture, here, (uint4)((uint3)(grey >= threshold ? 255 : 0), pixel.w));
}
