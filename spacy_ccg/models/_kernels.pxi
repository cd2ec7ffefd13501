# Affine layers in 8-bit integers.
#
# Each group of 32 numbers in a row of input has its own scale, and its sums are exact. So a
# sentence's scores depend neither on the others in its batch nor on the instruction set.
# This is compiled for each instruction set, which gives it a `Vector` of sums, as many `Floats`,
# and `add_products`, which adds four products of an unsigned and a signed byte to each sum.

from libc.stdint cimport int8_t, int32_t, int64_t, uint8_t
from libc.stdlib cimport free, malloc
from libc.string cimport memcpy, memset

import numpy as np

cdef enum:
    # The largest input, and what is added to make it unsigned.
    PEAK = 63
    OFFSET = 64
    GROUP = 32
    STEPS = GROUP // 4
    # How many rows of input stay in the cache while the weights pass by.
    TILE = 48

# With `PEAK`, this bound on the sizes of 16 weights keeps their sum of products within 16 bits.
# Rounding adds at most a half to each.
_WEIGHT_SUM = 512

cdef struct Sums:  # a block: as many outputs as are summed at once
    Vector a
    Vector b

cdef struct Totals:
    Floats a
    Floats b

cdef struct Weights:  # for a block of outputs and a group of inputs
    Sums start  # takes out what `OFFSET` adds
    Sums[STEPS] steps

cdef struct Group:
    uint8_t[GROUP] values
    float scale

cdef Py_ssize_t BLOCK = sizeof(Totals) // 4


cdef inline void quantise(const float* row, int width, Group* out) noexcept nogil:
    cdef float[GROUP] rest
    cdef int group, whole = width // GROUP
    for group in range(whole):
        quantise_group(&row[group * GROUP], &out[group])
    if width % GROUP:
        memset(rest, 0, sizeof(rest))
        memcpy(rest, &row[whole * GROUP], width % GROUP * sizeof(float))
        quantise_group(rest, &out[whole])


cdef inline void quantise_group(const float* values, Group* out) noexcept nogil:
    """The bits of positive floats are in the order of their values."""
    cdef int32_t bits, top = 0
    cdef uint8_t[GROUP] rounded
    cdef int index
    cdef float largest, factor
    for index in range(GROUP):
        memcpy(&bits, &values[index], 4)
        top = max(top, bits & 0x7FFFFFFF)
    memcpy(&largest, &top, 4)
    factor = <float>PEAK / largest if largest > <float>1e-30 else 0
    for index in range(GROUP):
        rounded[index] = <int32_t>(values[index] * factor + <float>(OFFSET + 0.5))
    memcpy(out.values, rounded, GROUP)
    out.scale = largest * <float>(1.0 / PEAK)


cdef inline Sums add_step(Sums sums, const Group* group, int step, Sums weights) noexcept nogil:
    cdef int32_t four
    memcpy(&four, &group.values[4 * step], 4)
    cdef Vector inputs = repeated(four)
    sums.a = add_products(sums.a, inputs, weights.a)
    sums.b = add_products(sums.b, inputs, weights.b)
    return sums


cdef inline void add_group(Totals* totals, Sums sums, const Group* group) noexcept nogil:
    cdef Floats scale = repeated_float(group.scale)
    totals.a = multiply_add(as_floats(sums.a), scale, totals.a)
    totals.b = multiply_add(as_floats(sums.b), scale, totals.b)


cdef inline void sum_rows(const Group* rows, int count, Py_ssize_t groups, const Weights* weights,
                          Totals* out, Py_ssize_t stride) noexcept nogil:
    """Four rows at a time, which fills the registers."""
    cdef Sums one, two, three, four, given
    cdef Totals[4] totals
    cdef const Group* at
    cdef Py_ssize_t group, row
    cdef int step
    for row in range(0, count - 3, 4):
        for step in range(4):
            totals[step].a = totals[step].b = repeated_float(0)
        for group in range(groups):
            at = &rows[row * groups + group]
            one = two = three = four = weights[group].start
            for step in range(STEPS):
                given = weights[group].steps[step]
                one = add_step(one, at, step, given)
                two = add_step(two, at + groups, step, given)
                three = add_step(three, at + 2 * groups, step, given)
                four = add_step(four, at + 3 * groups, step, given)
            add_group(&totals[0], one, at)
            add_group(&totals[1], two, at + groups)
            add_group(&totals[2], three, at + 2 * groups)
            add_group(&totals[3], four, at + 3 * groups)
        for step in range(4):
            out[(row + step) * stride] = totals[step]
    for row in range(count - count % 4, count):
        totals[0].a = totals[0].b = repeated_float(0)
        for group in range(groups):
            at, one = &rows[row * groups + group], weights[group].start
            for step in range(STEPS):
                one = add_step(one, at, step, weights[group].steps[step])
            add_group(&totals[0], one, at)
        out[row * stride] = totals[0]


cdef inline float tanh(float x) noexcept nogil:
    """Lambert's continued fraction, which reaches 1 at the bound and is within 1e-4 throughout."""
    x = min(max(x, <float>-4.97), <float>4.97)
    cdef float square = x * x, a = 135135, b = 17325, c = 378, d = 62370, e = 3150, f = 28
    return x * (a + square * (b + square * (c + square))) / (
        a + square * (d + square * (e + square * f)))


cdef inline float sigmoid(float x) noexcept nogil:
    return <float>0.5 + <float>0.5 * tanh(<float>0.5 * x)


def elu(float[::1] values):
    """In place. exp(x) - 1 is 2t / (1 - t) for t = tanh(x / 2)."""
    cdef float half
    cdef Py_ssize_t index
    for index in range(values.shape[0]):
        half = tanh(min(values[index], <float>0) * <float>0.5)
        values[index] = max(values[index], <float>0) + (half + half) / (<float>1 - half)


def gelu(float[::1] values):
    """In place, by the usual approximation with tanh, which is within 5e-4."""
    cdef float x
    cdef Py_ssize_t index
    for index in range(values.shape[0]):
        x = values[index]
        values[index] = x * sigmoid(x * (<float>1.5957691 + <float>0.0713548 * x * x))


def _aligned(rows, size):
    """Rows of `size` bytes that start at a cache line."""
    raw = np.empty(rows * size + 64, dtype=np.uint8)
    start = -raw.ctypes.data % 64
    return raw[start : start + rows * size].reshape(rows, size)


cdef class Tile:
    """Room for some rows on their way through a layer."""

    cdef void* memory
    cdef Group* rows
    cdef Totals* totals

    def __cinit__(self, Affine layer, Py_ssize_t count):
        count = min(max(count, 1), TILE)
        cdef size_t size = count * layer.blocks * sizeof(Totals)
        self.memory = malloc(64 + size + count * layer.groups * sizeof(Group))
        if self.memory == NULL:
            raise MemoryError
        self.totals = <Totals*>(<char*>self.memory + 64 - <size_t>self.memory % 64)
        self.rows = <Group*>(<char*>self.totals + size)

    def __dealloc__(self):
        free(self.memory)


cdef class Affine:
    """`rows @ weight.T + bias`"""

    cdef readonly int inputs, outputs, groups, blocks
    cdef uint8_t[:, ::1] weights  # `Weights`, for each block and then each group
    cdef const float[::1] scales, bias

    def __init__(self, weight, bias):
        self.outputs, self.inputs = weight.shape
        if not weight.size or bias.shape != (self.outputs,):
            raise ValueError("there must be weights, and a bias for each output")
        self.blocks = (self.outputs + BLOCK - 1) // BLOCK
        self.groups = (self.inputs + GROUP - 1) // GROUP
        padded = np.zeros((self.blocks * BLOCK, self.groups * GROUP), np.float32)
        padded[: self.outputs, : self.inputs] = weight
        sizes = np.abs(padded)
        # One half of a sum takes the first two inputs of each step, and the other half the rest.
        pairs = (sizes[:, ::2] + sizes[:, 1::2]).reshape(len(sizes), -1, STEPS, 2)
        halves = sum([pairs[:, :, step] for step in range(STEPS)]).max((1, 2))
        scales = np.maximum(sizes.max(1) / 127, halves / _WEIGHT_SUM).clip(min=1e-30)
        whole = np.rint(padded / scales[:, None]).astype(np.int8).view(np.int32)
        steps = whole.reshape(self.blocks, BLOCK, self.groups, STEPS).transpose(0, 2, 3, 1)
        weights = _aligned(self.blocks * self.groups, sizeof(Weights))
        weights.view(np.int32)[:, BLOCK:] = steps.reshape(len(weights), -1)
        self.weights, self.scales, self.bias = weights, scales.astype(np.float32), bias.copy()
        self.cancel_offset()

    cdef void cancel_offset(self) noexcept nogil:
        cdef Group offsets
        cdef Sums negated
        cdef Weights* weights
        cdef Py_ssize_t index, step, byte
        memset(offsets.values, OFFSET, GROUP)
        for index in range(self.weights.shape[0]):
            weights = <Weights*>&self.weights[index, 0]
            weights.start.a = weights.start.b = repeated(0)
            for step in range(STEPS):
                for byte in range(4 * BLOCK):
                    (<int8_t*>&negated)[byte] = -(<int8_t*>&weights.steps[step])[byte]
                weights.start = add_step(weights.start, &offsets, step, negated)

    cdef void put(self, Tile tile, int row, const float* values) noexcept nogil:
        quantise(values, self.inputs, tile.rows + <Py_ssize_t>row * self.groups)

    cdef void multiply(self, Tile tile, int count) noexcept nogil:
        cdef Py_ssize_t block
        for block in range(self.blocks):
            sum_rows(tile.rows, count, self.groups,
                     <const Weights*>&self.weights[block * self.groups, 0],
                     tile.totals + block, self.blocks)

    cdef void read(self, Tile tile, int row, const float* added, float* out) noexcept nogil:
        cdef const float* totals = <const float*>(tile.totals + <Py_ssize_t>row * self.blocks)
        cdef const float* scales = &self.scales[0]
        cdef int column
        for column in range(self.outputs):
            out[column] = totals[column] * scales[column] + added[column]

    def __call__(self, const float[:, ::1] rows):
        if rows.shape[1] != self.inputs:
            raise ValueError("the rows do not have the layer's width")
        result = np.empty((rows.shape[0], self.outputs), np.float32)
        cdef float[:, ::1] out = result
        cdef Tile tile = Tile(self, rows.shape[0])
        cdef Py_ssize_t start
        cdef int row, count
        with nogil:
            for start from 0 <= start < rows.shape[0] by TILE:
                count = min(<Py_ssize_t>TILE, rows.shape[0] - start)
                for row in range(count):
                    self.put(tile, row, &rows[start + row, 0])
                self.multiply(tile, count)
                for row in range(count):
                    self.read(tile, row, &self.bias[0], &out[start + row, 0])
        return result


include "_kernels_lstm.pxi"
