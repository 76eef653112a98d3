#include "roots.h"

uint whole_root(uint value) {
    uint root = 0;
    for (uint bit = 1 << 15; bit > 0; bit /= 2) {
        if ((root + bit) * (root + bit) <= value) root += bit;
    }
    return root;
}
