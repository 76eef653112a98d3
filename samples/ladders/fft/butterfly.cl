// Small transforms in registers: dft2(x), dft3(x), ... each transform an array in place. The host defines ROOTS.

// WIDTH / 2 complex numbers, each as its real and its imaginary part.
typedef realn Complex;

INLINE Complex times_i(Complex z) {
    Complex result;
    result.even = -z.odd;
    result.odd = z.even;
    return result;
}

INLINE Complex times(Complex z, float2 w) { return z * w.x + times_i(z) * w.y; }

// exp(-2 pi i k / n), which the compiler looks up once the loops are unrolled.
INLINE float2 root(int k, int n) { return ROOTS[n * (n - 1) / 2 + k % n]; }

INLINE Complex rotated(Complex z, int k, int n) {
    return k == 0 ? z : 4 * k == n ? -times_i(z) : 2 * k == n ? -z : times(z, root(k, n));
}

INLINE void dft1(Complex* x) {}

INLINE void dft2(Complex* x) {
    const Complex difference = x[0] - x[1];
    x[0] += x[1];
    x[1] = difference;
}

// Terms j and n - j have the same cosine and opposite sines, which halves the work.
#define ODD(n)                                                  \
    INLINE void dft##n(Complex* x) {                            \
        const Complex first = x[0];                             \
        Complex sums[n / 2], differences[n / 2];                \
        UNROLL                                                  \
        for (int j = 1; j <= n / 2; ++j) {                      \
            sums[j - 1] = x[j] + x[n - j];                      \
            differences[j - 1] = times_i(x[j] - x[n - j]);      \
            x[0] += sums[j - 1];                                \
        }                                                       \
        UNROLL                                                  \
        for (int k = 1; k <= n / 2; ++k) {                      \
            Complex cosines = first + sums[0] * root(k, n).x;   \
            Complex sines = differences[0] * root(k, n).y;      \
            UNROLL                                              \
            for (int j = 2; j <= n / 2; ++j) {                  \
                cosines += sums[j - 1] * root(j * k, n).x;      \
                sines += differences[j - 1] * root(j * k, n).y; \
            }                                                   \
            x[k] = cosines + sines;                             \
            x[n - k] = cosines - sines;                         \
        }                                                       \
    }

// Cooley and Tukey: see x as a matrix, transform its columns, rotate, transform its rows, and transpose.
#define PRODUCT(n, rows, columns)                                                       \
    INLINE void dft##n(Complex* x) {                                                    \
        Complex matrix[rows][columns];                                                  \
        UNROLL                                                                          \
        for (int j = 0; j < columns; ++j) {                                             \
            Complex column[rows];                                                       \
            UNROLL                                                                      \
            for (int i = 0; i < rows; ++i) column[i] = x[i * columns + j];              \
            dft##rows(column);                                                          \
            UNROLL                                                                      \
            for (int i = 0; i < rows; ++i) matrix[i][j] = rotated(column[i], i * j, n); \
        }                                                                               \
        UNROLL                                                                          \
        for (int i = 0; i < rows; ++i) {                                                \
            dft##columns(matrix[i]);                                                    \
            UNROLL                                                                      \
            for (int j = 0; j < columns; ++j) x[j * rows + i] = matrix[i][j];           \
        }                                                                               \
    }

ODD(3)
ODD(5)
ODD(7)
ODD(11)
ODD(13)
PRODUCT(4, 2, 2)
PRODUCT(6, 2, 3)
PRODUCT(8, 2, 4)
PRODUCT(9, 3, 3)
PRODUCT(10, 2, 5)
PRODUCT(12, 4, 3)
PRODUCT(14, 2, 7)
PRODUCT(15, 3, 5)
PRODUCT(16, 4, 4)
PRODUCT(32, 4, 8)
