#include "roots.h"

kernel void roots(global const uint* in, global uint* out) { out[get_global_id(0)] = whole_root(in[get_global_id(0)]); }
