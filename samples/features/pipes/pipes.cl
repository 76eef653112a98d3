// A pipe keeps no order between work-items, so a packet carries its position. One that is lost leaves a gap in `out`.
uint2 produce(global const uint* in, uint i) { return (uint2)(i, in[i] * in[i]); }
void consume(global uint* out, uint2 packet) { out[packet.x] = packet.y + 1; }

// Neither call waits: each returns 0, or a negative number if the pipe is full or empty.
kernel void single_producer(global const uint* in, write_only pipe uint2 channel, uint n) {
    if (get_global_id(0) >= n) return;
    const uint2 packet = produce(in, get_global_id(0));
    write_pipe(channel, &packet);
}

kernel void single_consumer(global uint* out, read_only pipe uint2 channel, uint n) {
    uint2 packet;
    if (get_global_id(0) < n && read_pipe(channel, &packet) == 0) consume(out, packet);
}

// How many of the `most` packets from `first` on exist.
uint share(uint first, uint most, uint n) { return min(most, sub_sat(n, first)); }

// A work-item reserves a run of packets, which then stay together and in order.
kernel void reserved_producer(global const uint* in, write_only pipe uint2 channel, uint n) {
    const uint first = get_global_id(0) * RUN, count = share(first, RUN, n);
    if (count == 0) return;
    const reserve_id_t run = reserve_write_pipe(channel, count);
    if (!is_valid_reserve_id(run)) return;
    for (uint k = 0; k < count; ++k) {
        const uint2 packet = produce(in, first + k);
        write_pipe(channel, run, k, &packet);
    }
    commit_write_pipe(channel, run);
}

kernel void reserved_consumer(global uint* out, read_only pipe uint2 channel, uint n) {
    const uint count = share(get_global_id(0) * RUN, RUN, n);
    if (count == 0) return;
    const reserve_id_t run = reserve_read_pipe(channel, count);
    if (!is_valid_reserve_id(run)) return;
    uint2 packet;
    for (uint k = 0; k < count; ++k) {
        if (read_pipe(channel, run, k, &packet) == 0) consume(out, packet);
    }
    commit_read_pipe(channel, run);
}

// One reservation serves a whole work-group. As with a barrier, all of its work-items must make these calls.
kernel void group_producer(global const uint* in, write_only pipe uint2 channel, uint n) {
    const uint count = share(get_group_id(0) * get_local_size(0), get_local_size(0), n);
    const reserve_id_t run = work_group_reserve_write_pipe(channel, count);
    if (!is_valid_reserve_id(run)) return;
    if (get_local_id(0) < count) {
        const uint2 packet = produce(in, get_global_id(0));
        write_pipe(channel, run, get_local_id(0), &packet);
    }
    work_group_commit_write_pipe(channel, run);
}

kernel void group_consumer(global uint* out, read_only pipe uint2 channel, uint n) {
    const uint count = share(get_group_id(0) * get_local_size(0), get_local_size(0), n);
    const reserve_id_t run = work_group_reserve_read_pipe(channel, count);
    if (!is_valid_reserve_id(run)) return;
    uint2 packet;
    if (get_local_id(0) < count && read_pipe(channel, run, get_local_id(0), &packet) == 0) consume(out, packet);
    work_group_commit_read_pipe(channel, run);
}
