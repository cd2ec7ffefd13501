# The LSTMs over sentences and over trees, on the layers of _kernels.pxi.

cdef inline void advance(const float* gates, int size, float* cell, float* state) noexcept nogil:
    """One step of a sentence. The gates are in PyTorch's order."""
    cdef int unit
    for unit in range(size):
        cell[unit] = (sigmoid(gates[size + unit]) * cell[unit]
                      + sigmoid(gates[unit]) * tanh(gates[2 * size + unit]))
    for unit in range(size):
        state[unit] = sigmoid(gates[3 * size + unit]) * tanh(cell[unit])


def lstm(Affine layer, const float[:, ::1] known, const int64_t[::1] rows,
         const int64_t[::1] lengths, bint is_leftward, float[:, :] out):
    """One direction of one layer over sentences that are laid end to end, into `out`.

    A word's gates are `known[rows[word]]` and what `layer`, less its bias, makes of the state.
    """
    cdef int size = layer.inputs, row, count
    cdef Py_ssize_t total = lengths.shape[0], first, sentence, step, word, start = 0
    for sentence in range(total):
        if lengths[sentence] < 0:
            raise ValueError("a length is negative")
        start += lengths[sentence]
    for word in range(rows.shape[0]):
        if not 0 <= rows[word] < known.shape[0]:
            raise ValueError("a word has no row")
    if (layer.outputs, known.shape[1], rows.shape[0]) != (4 * size, 4 * size, start):
        raise ValueError("the layer, the rows and the lengths do not fit together")
    if (out.shape[0], out.shape[1], out.strides[1]) != (start, size, 4):
        raise ValueError("the output does not fit the layer")
    cdef float[:, ::1] cells = np.empty((TILE, size), np.float32)
    cdef float[::1] gates = np.empty(4 * size, np.float32)
    cdef Tile tile = Tile(layer, total)
    cdef Py_ssize_t[TILE] words, slots
    cdef Py_ssize_t stride = -1 if is_leftward else 1
    start = 0
    with nogil:
        for first from 0 <= first < total by TILE:
            memset(&cells[0, 0], 0, min(total - first, TILE) * size * sizeof(float))
            for sentence in range(first, min(first + TILE, total)):
                word = start + lengths[sentence] - 1 if is_leftward else start
                words[sentence - first], start = word, start + lengths[sentence]
                if lengths[sentence]:
                    advance(&known[rows[word], 0], size, &cells[sentence - first, 0], &out[word, 0])
            step, count = 0, 1
            while count:
                step, count = step + 1, 0
                for sentence in range(first, min(first + TILE, total)):
                    if step < lengths[sentence]:
                        layer.put(tile, count, &out[words[sentence - first], 0])
                        words[sentence - first] += stride
                        slots[count] = sentence - first
                        count += 1
                layer.multiply(tile, count)
                for row in range(count):
                    word = words[slots[row]]
                    layer.read(tile, row, &known[rows[word], 0], &gates[0])
                    advance(&gates[0], size, &cells[slots[row], 0], &out[word, 0])


cdef inline void finish(const float* gates, int size, float* cell, float* state) noexcept nogil:
    """A tree's node. `cell` holds what it keeps from others; the gates are write, read and new."""
    cdef int unit
    for unit in range(size):
        cell[unit] += sigmoid(gates[unit]) * tanh(gates[2 * size + unit])
    for unit in range(size):
        state[unit] = sigmoid(gates[size + unit]) * tanh(cell[unit])


cdef inline void keep(const float* gates, int size, const float* cell, float* kept) noexcept nogil:
    cdef int unit
    for unit in range(size):
        kept[unit] += sigmoid(gates[unit]) * cell[unit]


def tree_lstm(Affine from_children, Affine forget_child, Affine from_parent,
              const float[:, ::1] known, const int64_t[::1] heads, const int64_t[::1] order,
              const int64_t[::1] depths):
    """Both directions of `BiTreeLSTM`, whose layer `inputs` gave `known`.

    `order` lists the words from the roots down, and `depths` has the depth of each of those.
    """
    cdef int size = forget_child.inputs, row, count, unit
    cdef Py_ssize_t total = known.shape[0], first, word, end = total
    if not heads.shape[0] == order.shape[0] == depths.shape[0] == total:
        raise ValueError("the words, the heads and the order do not fit together")
    shapes = [(own.inputs, own.outputs) for own in (from_children, forget_child, from_parent)]
    if shapes != [(size, 3 * size), (size, size), (size, 4 * size)] or known.shape[1] != 8 * size:
        raise ValueError("the layers do not fit together")
    for word in range(total):
        if not (0 <= heads[word] < total and 0 <= order[word] < total):
            raise ValueError("a head or a word is out of range")
    result = np.zeros((total, 2 * size), np.float32)
    cdef float[:, ::1] states = result, cells = np.zeros((total, 2 * size), np.float32)
    cdef float[::1] gates = np.empty(4 * size, np.float32)
    cdef Tile up = Tile(from_children, total), across = Tile(forget_child, total)
    cdef Tile down = Tile(from_parent, total)
    with nogil:
        # Until a word's turn comes, its upward state holds the sum of its children's.
        while end:
            first = end - 1
            while first and end - first < TILE and depths[first - 1] == depths[end - 1]:
                first -= 1
            count, end = end - first, first
            for row in range(count):
                from_children.put(up, row, &states[order[first + row], 0])
            from_children.multiply(up, count)
            for row in range(count):
                word = order[first + row]
                from_children.read(up, row, &known[word, size], &gates[0])
                finish(&gates[0], size, &cells[word, 0], &states[word, 0])
                forget_child.put(across, row, &states[word, 0])
            forget_child.multiply(across, count)
            # From right to left, so that a word's children are summed alike in any batch.
            for row in range(count - 1 if depths[first] else -1, -1, -1):
                word = order[first + row]
                forget_child.read(across, row, &known[heads[word], 0], &gates[0])
                keep(&gates[0], size, &cells[word, 0], &cells[heads[word], 0])
                for unit in range(size):
                    states[heads[word], unit] += states[word, unit]
        while end < total:
            first, end = end, end + 1
            while end < total and end - first < TILE and depths[end] == depths[first]:
                end += 1
            # A root is its own head, and has no state yet.
            for row in range(end - first):
                from_parent.put(down, row, &states[heads[order[first + row]], size])
            from_parent.multiply(down, end - first)
            for row in range(end - first):
                word = order[first + row]
                from_parent.read(down, row, &known[word, 4 * size], &gates[0])
                keep(&gates[0], size, &cells[heads[word], size], &cells[word, size])
                finish(&gates[size], size, &cells[word, size], &states[word, size])
    return result
