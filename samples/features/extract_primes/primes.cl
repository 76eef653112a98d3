bool is_prime(uint number) {
    if (number % 2 == 0) return number == 2;
    for (uint divisor = 3; divisor * divisor <= number; divisor += 2) {
        if (number % divisor == 0) return false;
    }
    return number > 1;
}

// Each group packs its primes at the start of its own part of `packed`. The scan gives each prime its rank.
kernel void pack(global uint* packed, global uint* counts, uint largest) {
    const uint number = get_global_id(0);
    const uint keep = number <= largest && is_prime(number);
    const uint rank = work_group_scan_exclusive_add(keep);
    if (keep) packed[get_group_id(0) * get_local_size(0) + rank] = number;
    if (get_local_id(0) == get_local_size(0) - 1) counts[get_group_id(0)] = rank + keep;
}

// One group turns the counts into offsets. Only then is the number of primes known, and it is the size of the next
// launch.
kernel void gather(global const uint* packed, global uint* counts, uint parts, uint part_size, global uint* primes,
                   global uint* total) {
    uint before = 0;
    for (uint first = 0; first < parts; first += get_local_size(0)) {
        const uint part = first + get_local_id(0), count = part < parts ? counts[part] : 0;
        const uint offset = before + work_group_scan_exclusive_add(count);
        if (part < parts) counts[part] = offset;
        before += work_group_reduce_add(count);
    }
    if (get_local_id(0) != 0) return;

    *total = before;
    if (before == 0) return;
    // WAIT_KERNEL: the child starts when this kernel has ended, and so sees all of the offsets.
    enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_WAIT_KERNEL, ndrange_1D(before), ^{
      const uint rank = get_global_id(0);
      uint part = 0;  // the last one that starts at or before this rank
      for (uint step = 1u << (31 - clz(parts)); step > 0; step /= 2) {
          if (part + step < parts && counts[part + step] <= rank) part += step;
      }
      primes[rank] = packed[part * part_size + rank - counts[part]];
    });
}
