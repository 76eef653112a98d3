// A work-group turns one block X into M X M', where M' is M transposed. With cosines in M that is the transform, and
// with M' in their place it is the inverse.
kernel __attribute__((reqd_work_group_size(8, 8, 1))) void transform(global const float* in, global float* out,
                                                                     constant float* matrix) {
    local float block[8][8], halfway[8][8];
    const uint column = get_local_id(0), row = get_local_id(1);
    const uint here = get_global_id(1) * get_global_size(0) + get_global_id(0);

    block[row][column] = in[here];
    barrier(CLK_LOCAL_MEM_FENCE);

    float sum = 0;
#pragma unroll
    for (int k = 0; k < 8; ++k) sum += matrix[row * 8 + k] * block[k][column];
    halfway[row][column] = sum;
    barrier(CLK_LOCAL_MEM_FENCE);

    sum = 0;
#pragma unroll
    for (int k = 0; k < 8; ++k) sum += halfway[row][k] * matrix[column * 8 + k];
    out[here] = sum;
}
