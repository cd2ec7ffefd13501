# cython: language_level=3, boundscheck=False, wraparound=False, initializedcheck=False
# cython: cdivision=True

cdef extern from "immintrin.h" nogil:
    ctypedef struct Vector "__m512i":
        pass
    ctypedef struct Floats "__m512":
        pass
    Vector repeated "_mm512_set1_epi32" (int value)
    Floats repeated_float "_mm512_set1_ps" (float value)
    Floats multiply_add "_mm512_fmadd_ps" (Floats one, Floats other, Floats added)
    Vector add_products "_mm512_dpbusd_epi32" (Vector sums, Vector inputs, Vector weights)
    Floats as_floats "_mm512_cvtepi32_ps" (Vector sums)

include "_kernels.pxi"
