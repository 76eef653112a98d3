// Reads at whole coordinates inside the image need no sampler. write_imagef clips sums above 1.
kernel void add(read_only image2d_t first, read_only image2d_t second, write_only image2d_t sum) {
    const int2 here = (int2)(get_global_id(0), get_global_id(1));
    write_imagef(sum, here, read_imagef(first, here) + read_imagef(second, here));
}
