// The matrix has as many eigenvalues below x as elimination on (matrix - x) has negative pivots.
// squares[i] is the square of the entry between rows i - 1 and i.
uint count_below(REAL x, global const REAL* diagonal, global const REAL* squares, uint n, REAL tiny) {
    uint count = 0;
    REAL pivot = 1;
    for (uint i = 0; i < n; ++i) {
        pivot = diagonal[i] - x - squares[i] / pivot;
        if (fabs(pivot) < tiny) pivot = -tiny;  // never divide by zero
        count += pivot < 0 ? 1 : 0;
    }
    return count;
}

// Work-item k halves an interval until it holds nothing but the k-th eigenvalue. Each halving gains one bit.
kernel void bisect(global const REAL* diagonal, global const REAL* squares, uint n, REAL radius, global REAL* values) {
    const uint k = get_global_id(0);
    if (k >= n) return;
    REAL low = -radius, high = radius;
    for (int bit = 0; bit <= BITS; ++bit) {
        const REAL middle = (low + high) * 0.5f;
        if (count_below(middle, diagonal, squares, n, ldexp(radius, -BITS)) > k) {
            high = middle;
        } else {
            low = middle;
        }
    }
    values[k] = (low + high) * 0.5f;
}
