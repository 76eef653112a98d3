// One work-item for each pixel. Many may want one bin at the same moment, so a plain ++ would lose counts. An atomic
// does not, but they take turns, far away in global memory.
kernel void count(global const uchar* pixels, global uint* bins, uint n) {
    if (get_global_id(0) < n) atomic_inc(&bins[pixels[get_global_id(0)]]);
}
