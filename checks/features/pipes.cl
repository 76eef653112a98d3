#ifdef cl_khr_subgroups
#pragma OPENCL EXTENSION cl_khr_subgroups : enable
#endif

// A packet is more than one word. `results` gets what each call returned: 0, or a negative number for a refusal.
typedef uint4 Packet;
#define WRITER(name) kernel void write_##name(write_only pipe Packet to, global Packet* packets, global int* results)
#define READER(name) kernel void read_##name(read_only pipe Packet from, global Packet* packets, global int* results)
#define ID get_global_id(0)

// section: single
WRITER(single) { results[ID] = write_pipe(to, &packets[ID]); }
READER(single) { results[ID] = read_pipe(from, &packets[ID]); }

kernel void count_packets(read_only pipe Packet from, global uint* out) {
    out[0] = get_pipe_num_packets(from);
    out[1] = get_pipe_max_packets(from);
}

// section: reserved
// Every fourth work-item moves four packets.
WRITER(reserved) {
    if (ID % 4 != 0) return;
    const reserve_id_t place = reserve_write_pipe(to, 4);
    if (!is_valid_reserve_id(place)) return;
    for (uint i = 0; i < 4; ++i) results[ID + i] = write_pipe(to, place, i, &packets[ID + i]);
    commit_write_pipe(to, place);
}

READER(reserved) {
    if (ID % 4 != 0) return;
    const reserve_id_t place = reserve_read_pipe(from, 4);
    if (!is_valid_reserve_id(place)) return;
    for (uint i = 0; i < 4; ++i) results[ID + i] = read_pipe(from, place, i, &packets[ID + i]);
    commit_read_pipe(from, place);
}

// section: work_group
WRITER(work_group) {
    const reserve_id_t place = work_group_reserve_write_pipe(to, get_local_size(0));
    if (!is_valid_reserve_id(place)) return;
    results[ID] = write_pipe(to, place, get_local_id(0), &packets[ID]);
    work_group_commit_write_pipe(to, place);
}

READER(work_group) {
    const reserve_id_t place = work_group_reserve_read_pipe(from, get_local_size(0));
    if (!is_valid_reserve_id(place)) return;
    results[ID] = read_pipe(from, place, get_local_id(0), &packets[ID]);
    work_group_commit_read_pipe(from, place);
}

// section: sub_group
WRITER(sub_group) {
    const reserve_id_t place = sub_group_reserve_write_pipe(to, get_sub_group_size());
    if (!is_valid_reserve_id(place)) return;
    results[ID] = write_pipe(to, place, get_sub_group_local_id(), &packets[ID]);
    sub_group_commit_write_pipe(to, place);
}

READER(sub_group) {
    const reserve_id_t place = sub_group_reserve_read_pipe(from, get_sub_group_size());
    if (!is_valid_reserve_id(place)) return;
    results[ID] = read_pipe(from, place, get_sub_group_local_id(), &packets[ID]);
    sub_group_commit_read_pipe(from, place);
}
