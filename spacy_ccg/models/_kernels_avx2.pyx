# cython: language_level=3, boundscheck=False, wraparound=False, initializedcheck=False
# cython: cdivision=True

cdef extern from "immintrin.h" nogil:
    ctypedef struct Vector "__m256i":
        pass
    ctypedef struct Floats "__m256":
        pass
    Vector repeated "_mm256_set1_epi32" (int value)
    Floats repeated_float "_mm256_set1_ps" (float value)
    Floats multiply_add "_mm256_fmadd_ps" (Floats one, Floats other, Floats added)
    Vector _mm256_add_epi16(Vector one, Vector other)
    Vector _mm256_maddubs_epi16(Vector inputs, Vector weights)
    Vector _mm256_madd_epi16(Vector one, Vector other)
    Floats _mm256_cvtepi32_ps(Vector values)

cdef extern from * nogil:
    """
    /* GCC would regroup a run of additions, and so run out of registers. */
    static inline __m256i pinned(__m256i value) { __asm__ volatile("" : "+x"(value)); return value; }
    """
    Vector pinned(Vector value)


cdef inline Vector add_products(Vector sums, Vector inputs, Vector weights) noexcept nogil:
    """Each sum is kept as two halves of 16 bits, which doubles the products of an instruction."""
    return pinned(_mm256_add_epi16(sums, _mm256_maddubs_epi16(inputs, weights)))


cdef inline Floats as_floats(Vector sums) noexcept nogil:
    return _mm256_cvtepi32_ps(_mm256_madd_epi16(sums, repeated(0x00010001)))


include "_kernels.pxi"
