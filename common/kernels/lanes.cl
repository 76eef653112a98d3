// Vectors of WIDTH values of the type REAL, for kernels that are built with both defined. WIDTH is 2, 4, 8 or 16.

#define UNROLL _Pragma("unroll")
#if __OPENCL_C_VERSION__ >= 120
#define INLINE static inline __attribute__((always_inline))
#else
#define INLINE __attribute__((always_inline))
#endif

#define PASTE(a, b) a##b
#define JOINED(type, width) PASTE(type, width)
typedef JOINED(REAL, WIDTH) realn;

// OpenCL C cannot index a vector.
typedef union {
    realn all;
    REAL at[WIDTH];
} Vector;

// A vector at any element's address. It does the job of vloadn and vstoren, on which Clover aborts.
typedef struct __attribute__((packed, aligned(sizeof(REAL)))) {
    realn all;
} Unaligned;
#define VECTOR_AT(address) (((global Unaligned*)(address))->all)

// Stores to an aligned address, and spares a CPU from first reading the cache line that it is about to overwrite.
#define STREAM(value, address) (*(global realn*)(address) = (value))
#if defined(__has_builtin) && (defined(__x86_64__) || defined(__aarch64__))
#if __has_builtin(__builtin_nontemporal_store)
#undef STREAM
#define STREAM(value, address) __builtin_nontemporal_store(value, (global realn*)(address))
#endif
#endif
