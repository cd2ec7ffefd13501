# cython: language_level=3, boundscheck=False, wraparound=False, initializedcheck=False
# cython: cdivision=True

cdef extern from "immintrin.h" nogil:
    ctypedef struct Vector "__m512i":
        pass
    Vector repeated "_mm512_set1_epi32" (int value)
    Vector add_products "_mm512_dpwssd_epi32" (Vector sums, Vector one, Vector other)

include "_kernels.pxi"
