// May the path from `from` to `to` be shortened by going through `pivot`?
// In place is safe: all that is read from other work-items is the pivot's row and column, and they cannot get shorter.
kernel void relax(global uint* distances, uint n, uint pivot) {
    const uint to = get_global_id(0), from = get_global_id(1);
    if (to >= n) return;
    const uint detour = distances[from * n + pivot] + distances[pivot * n + to];
    if (detour < distances[from * n + to]) distances[from * n + to] = detour;
}
