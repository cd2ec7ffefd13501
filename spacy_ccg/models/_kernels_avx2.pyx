# cython: language_level=3, boundscheck=False, wraparound=False, initializedcheck=False
# cython: cdivision=True

cdef extern from "immintrin.h" nogil:
    ctypedef struct Vector "__m256i":
        pass
    Vector repeated "_mm256_set1_epi32" (int value)
    Vector _mm256_add_epi32(Vector one, Vector other)
    Vector _mm256_madd_epi16(Vector one, Vector other)


cdef inline Vector add_products(Vector sums, Vector one, Vector other) noexcept nogil:
    return _mm256_add_epi32(sums, _mm256_madd_epi16(one, other))


include "_kernels.pxi"
