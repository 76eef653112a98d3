// Each item writes what the work-item functions say, and counts its own visits. The host passes the range, so that the
// place of a record rests on get_global_id alone.
kernel void describe(global uint* records, global uint* visits, uint4 size, uint4 offset, uint dimensions) {
    const uint x = get_global_id(0) - offset.x, y = get_global_id(1) - offset.y, z = get_global_id(2) - offset.z;
    if (x >= size.x || y >= size.y || z >= size.z) {
        visits[size.x * size.y * size.z] = 1;
        return;
    }
    const uint item = (z * size.y + y) * size.x + x;
    visits[item] += 1;
    for (uint d = 0; d < dimensions; ++d) {
        global uint* record = records + (item * dimensions + d) * 11;
        record[0] = get_work_dim();
        record[1] = get_global_size(d);
        record[2] = get_global_id(d);
        record[3] = get_global_offset(d);
        record[4] = get_local_size(d);
        record[5] = get_local_id(d);
        record[6] = get_num_groups(d);
        record[7] = get_group_id(d);
#if __OPENCL_C_VERSION__ >= 200
        record[8] = get_enqueued_local_size(d);
        record[9] = get_global_linear_id();
        record[10] = get_local_linear_id();
#endif
    }
}

kernel void visit(global uchar* visits) {
    const size_t i = (get_global_id(2) * get_global_size(1) + get_global_id(1)) * get_global_size(0) + get_global_id(0);
    visits[i] += 1 + i % 7;
}
