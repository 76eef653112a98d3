// As little as a kernel can do and still prove that it ran.
kernel void tick(global uint* count) { *count += 1; }
