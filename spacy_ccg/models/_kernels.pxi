# Affine layers and the LSTM in 16-bit integers.
#
# Each row of input has its own scale and the sums are exact, so a sentence's scores do not depend
# on the others in its batch. This is compiled for each instruction set, which gives it a `Vector`
# of 32-bit sums, `repeated`, and `add_products`, which adds two products to each sum.

from libc.stdint cimport int16_t, int32_t, int64_t
from libc.string cimport memcpy, memset

import numpy as np

cdef enum:
    # The largest input. With `_WEIGHT_SUM`, it keeps each sum within 32 bits.
    PEAK = 2047
    # How many rows of input stay in the cache while the weights pass by.
    TILE = 24

_WEIGHT_SUM = 1_000_000

cdef struct Block:  # as many outputs as are summed at once
    Vector a
    Vector b
    Vector c
    Vector d

cdef Py_ssize_t BLOCK = sizeof(Block) // 4


cdef inline float quantise(const float* row, int width, int16_t* out) noexcept nogil:
    """Returns the scale. The bits of positive floats are in the order of their values."""
    cdef int32_t bits, top = 0
    cdef int index
    cdef float largest, factor
    for index in range(width):
        memcpy(&bits, &row[index], 4)
        top = max(top, bits & 0x7FFFFFFF)
    memcpy(&largest, &top, 4)
    factor = <float>PEAK / largest if largest > <float>1e-30 else 0
    for index in range(width):
        out[index] = <int32_t>(row[index] * factor + <float>(PEAK + 1.5)) - (PEAK + 1)
    return largest / PEAK


cdef inline Block add_pair(Block sums, const int16_t* pair, const Block* weights) noexcept nogil:
    cdef int32_t both
    memcpy(&both, pair, 4)
    cdef Vector inputs = repeated(both)
    sums.a = add_products(sums.a, inputs, weights.a)
    sums.b = add_products(sums.b, inputs, weights.b)
    sums.c = add_products(sums.c, inputs, weights.c)
    sums.d = add_products(sums.d, inputs, weights.d)
    return sums


cdef inline void sum_rows(const int16_t* rows, int count, Py_ssize_t width, const Block* weights,
                          Block* out, Py_ssize_t stride) noexcept nogil:
    """Three rows at a time, which fills the registers."""
    cdef Block zero = Block(repeated(0), repeated(0), repeated(0), repeated(0)), one, two, three
    cdef Py_ssize_t pair, row
    for row in range(0, count - 2, 3):
        one = two = three = zero
        for pair in range(width // 2):
            one = add_pair(one, &rows[row * width + 2 * pair], &weights[pair])
            two = add_pair(two, &rows[(row + 1) * width + 2 * pair], &weights[pair])
            three = add_pair(three, &rows[(row + 2) * width + 2 * pair], &weights[pair])
        out[row * stride], out[(row + 1) * stride], out[(row + 2) * stride] = one, two, three
    for row in range(count - count % 3, count):
        one = zero
        for pair in range(width // 2):
            one = add_pair(one, &rows[row * width + 2 * pair], &weights[pair])
        out[row * stride] = one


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


def _aligned(shape, dtype):
    """Zeros that start at a cache line."""
    size = shape[0] * shape[1] * np.dtype(dtype).itemsize
    raw = np.zeros(size + 64, dtype=np.uint8)
    start = -raw.ctypes.data % 64
    return raw[start : start + size].view(dtype).reshape(shape)


cdef class Tile:
    """Room for some rows on their way through a layer."""

    cdef int16_t[:, ::1] rows
    cdef int32_t[:, ::1] sums
    cdef float[TILE] scales

    def __init__(self, Affine layer, Py_ssize_t count):
        count = min(max(count, 1), TILE)
        self.rows = np.zeros((count, layer.inputs + layer.inputs % 2), np.int16)
        self.sums = _aligned((count, layer.weights.shape[0] * BLOCK), np.int32)


cdef class Affine:
    """`rows @ weight.T + bias`"""

    cdef readonly int inputs, outputs
    cdef const int16_t[:, ::1] weights  # for each block of outputs: pairs of inputs × outputs × 2
    cdef const float[::1] scales, bias

    def __init__(self, weight, bias):
        self.outputs, self.inputs = weight.shape
        if not weight.size or bias.shape != (self.outputs,):
            raise ValueError("there must be weights, and a bias for each output")
        sizes = np.abs(weight)
        scales = np.maximum(sizes.max(1) / 32000, sizes.sum(1) / _WEIGHT_SUM).clip(min=1e-30)
        whole = np.rint(weight / scales[:, None]).astype(np.int16)
        whole = np.pad(whole, ((0, (BLOCK - self.outputs % BLOCK) % BLOCK), (0, self.inputs % 2)))
        blocks = whole.reshape(len(whole) // BLOCK, BLOCK, -1, 2).swapaxes(1, 2)
        weights = _aligned((len(blocks), blocks[0].size), np.int16)
        weights[:] = blocks.reshape(weights.shape)
        self.weights, self.scales, self.bias = weights, scales.astype(np.float32), bias.copy()

    cdef void multiply(self, Tile tile, int count) noexcept nogil:
        cdef Py_ssize_t block, blocks = self.weights.shape[0]
        for block in range(blocks):
            sum_rows(&tile.rows[0, 0], count, tile.rows.shape[1],
                     <const Block*>&self.weights[block, 0], <Block*>&tile.sums[0, 0] + block, blocks)

    cdef void read(self, Tile tile, int row, float* out) noexcept nogil:
        cdef const int32_t* sums = &tile.sums[row, 0]
        cdef const float* scales = &self.scales[0]
        cdef const float* bias = &self.bias[0]
        cdef float scale = tile.scales[row]
        cdef int column
        for column in range(self.outputs):
            out[column] = sums[column] * scale * scales[column] + bias[column]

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
                    tile.scales[row] = quantise(&rows[start + row, 0], self.inputs,
                                                &tile.rows[row, 0])
                self.multiply(tile, count)
                for row in range(count):
                    self.read(tile, row, &out[start + row, 0])
        return result


cdef inline void advance(const float* gates, int size, float* cell, float* state) noexcept nogil:
    """One step of a sentence. The gates are in PyTorch's order."""
    cdef int unit
    for unit in range(size):
        cell[unit] = (sigmoid(gates[size + unit]) * cell[unit]
                      + sigmoid(gates[unit]) * tanh(gates[2 * size + unit]))
    for unit in range(size):
        state[unit] = sigmoid(gates[3 * size + unit]) * tanh(cell[unit])


def lstm(Affine layer, const float[:, :, ::1] vectors, const int64_t[::1] lengths, bint is_leftward,
         float[:, :, :] out, const float[:, ::1] known=None, const int64_t[:, ::1] rows=None):
    """One direction of one layer over padded sentences, into `out`.

    `layer` reads a word's vector and then the state. Any `known[rows[sentence, word]]` is added to
    what it gives.
    """
    cdef int size = layer.outputs // 4, width = vectors.shape[2], row, count, unit
    cdef Py_ssize_t total = vectors.shape[0], longest = vectors.shape[1]
    if (layer.inputs, layer.outputs, lengths.shape[0]) != (width + size, 4 * size, total):
        raise ValueError("the layer, the vectors and the lengths do not fit together")
    if (out.shape[0], out.shape[1], out.shape[2], out.strides[2]) != (total, longest, size, 4):
        raise ValueError("the output does not fit the layer")
    cdef float[:, ::1] cells = np.empty((TILE, size), np.float32)
    cdef float[:, ::1] given = np.empty((TILE, width + size), np.float32)
    cdef float[::1] gates = np.empty(4 * size, np.float32)
    cdef const float* added
    cdef Tile tile = Tile(layer, total)
    cdef Py_ssize_t[TILE] sentences, words
    cdef Py_ssize_t first, sentence, step, length
    with nogil:
        for first from 0 <= first < total by TILE:
            memset(&cells[0, 0], 0, TILE * size * sizeof(float))
            memset(&given[0, 0], 0, TILE * (width + size) * sizeof(float))
            for step in range(longest):
                count = 0
                for sentence in range(first, min(first + TILE, total)):
                    length = min(lengths[sentence], longest)
                    if step < length:
                        sentences[count] = sentence
                        words[count] = length - 1 - step if is_leftward else step
                        memcpy(&given[sentence - first, 0], &vectors[sentence, words[count], 0],
                               width * sizeof(float))
                        tile.scales[count] = quantise(&given[sentence - first, 0], width + size,
                                                      &tile.rows[count, 0])
                        count += 1
                layer.multiply(tile, count)
                for row in range(count):
                    sentence = sentences[row]
                    layer.read(tile, row, &gates[0])
                    if known is not None:
                        added = &known[rows[sentence, words[row]], 0]
                        for unit in range(4 * size):
                            gates[unit] += added[unit]
                    advance(&gates[0], size, &cells[sentence - first, 0],
                            &given[sentence - first, width])
                    memcpy(&out[sentence, words[row], 0], &given[sentence - first, width],
                           size * sizeof(float))
