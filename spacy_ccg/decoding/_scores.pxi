# Reads a model's scores, whatever they are.

# Scores are held within this bound, so that NaN and infinities cannot disorder the agenda.
cdef double LIMIT = 1e4

cdef enum:  # Scores are scanned in this many interleaved lanes, which a compiler can vectorise.
    LANES = 16


cdef inline double bounded(float score) noexcept nogil:
    if score > LIMIT:
        return LIMIT
    return score if score > -LIMIT else -LIMIT


cdef inline int best_of(const float* scores, int count, float* lane_tops) noexcept nogil:
    """The place of the best score. Also finds the best in each lane."""
    cdef float[LANES] tops
    cdef int start, lane, best = 0, whole = count - count % LANES
    for lane in range(LANES):
        tops[lane] = -INFINITY
    for start from 0 <= start < whole by LANES:
        for lane in range(LANES):
            tops[lane] = scores[start + lane] if scores[start + lane] > tops[lane] else tops[lane]
    for lane in range(LANES):
        if whole + lane < count and scores[whole + lane] > tops[lane]:
            tops[lane] = scores[whole + lane]
        lane_tops[lane] = tops[lane]
        if tops[lane] > tops[best]:
            best = lane
    for start from best <= start < count by LANES:
        if scores[start] == tops[best]:
            return start
    return 0
