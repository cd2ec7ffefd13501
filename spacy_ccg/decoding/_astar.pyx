# cython: language_level=3, boundscheck=False, wraparound=False, initializedcheck=False
# cython: cdivision=True
# distutils: language=c++
"""A* over integer categories and rules.

A derivation scores one supertag and one head for each word. The left child heads every binary
node, so a constituent's head is its first word, and its span and category are all that the
search needs to know of it.
"""

cimport cython
from libc.math cimport INFINITY, log
from libc.stdint cimport int64_t, uint8_t, uint32_t
from libcpp.pair cimport pair
from libcpp.queue cimport priority_queue
from libcpp.vector cimport vector

cdef enum:
    NONE = -1
    _FOUND = 0
    _EXHAUSTED = 1
    _OVER_BUDGET = 2

FOUND, EXHAUSTED, OVER_BUDGET = _FOUND, _EXHAUSTED, _OVER_BUDGET

cdef struct Rule:
    int right  # NONE in a unary rule
    int result
    int step
    double penalty

include "_scores.pxi"


@cython.final
cdef class Search:
    """The rule tables. One object may serve many threads at once."""

    cdef int category_count, supertag_count
    cdef vector[vector[Rule]] unary, binary  # by left category, in order of the right one
    cdef vector[uint8_t] combinable  # a bit for each pair of categories
    cdef vector[uint8_t] is_root

    def __init__(self, int category_count, int supertag_count, rules, penalties, roots):
        """`rules` has rows (left, right, result); the first categories are the supertags."""
        cdef int64_t bit
        if not 0 < supertag_count <= category_count:
            raise ValueError("there must be supertags, and they must be categories")
        if len(rules) and not (rules.max() < category_count and rules.min() >= NONE
                               and rules[:, ::2].min() >= 0):
            raise ValueError("a rule has an unknown category")
        self.category_count, self.supertag_count = category_count, supertag_count
        self.unary.resize(category_count)
        self.binary.resize(category_count)
        self.combinable.resize(<int64_t>category_count * category_count // 8 + 1)
        rows = enumerate(zip(rules.tolist(), penalties.tolist(), strict=True), supertag_count)
        for step, ((left, right, result), penalty) in sorted(rows, key=lambda row: row[1][0]):
            if right == NONE:
                self.unary[left].push_back(Rule(right, result, step, penalty))
            else:
                self.binary[left].push_back(Rule(right, result, step, penalty))
                bit = left * category_count + right
                self.combinable[bit >> 3] |= 1 << (bit & 7)
        wanted = set(roots)
        self.is_root = [category in wanted for category in range(category_count)]

    cdef inline bint combines(self, int left, int right) noexcept nogil:
        cdef int64_t bit = <int64_t>left * self.category_count + right
        return self.combinable[bit >> 3] & (1 << (bit & 7))

    def run(self, const float[:, ::1] tags, const float[:, ::1] heads, betas, int nbest,
            int64_t budget, constraints=()):
        """Decode one sentence, with each pruning factor in turn until one gives a derivation.

        `heads[i, j]` scores word j < i as the head of word i. Returns the outcome, and the score
        and the steps in postorder of each derivation. Without a derivation, the one entry holds
        the best fragments. Each constraint is (start, end, category or -1, whether it is a leaf).
        """
        cdef int length = tags.shape[0], outcome = _EXHAUSTED
        cdef vector[double] factors = betas
        cdef vector[int] pieces
        cdef bint may_prune = nbest == 1 and not constraints
        if length == 0 or tags.shape[1] != self.supertag_count:
            raise ValueError("tags must have a row for each word and a column for each supertag")
        if heads.shape[0] != length or heads.shape[1] < length:
            raise ValueError("heads must have a row and a column for each word")
        if nbest < 1 or factors.empty():
            raise ValueError("nbest and betas must not be empty")
        cdef Chart chart = Chart(self, tags, heads, nbest)
        for start, end, category, is_leaf in constraints:
            chart.constrain(start, end, category, is_leaf)
        with nogil:
            chart.estimate()
            outcome = chart.search_within(budget, factors, may_prune)
            if outcome != _FOUND:
                pieces = chart.best_fragments()
        if outcome == _FOUND:
            return outcome, [chart.read([goal]) for goal in chart.goals]
        return outcome, [chart.read(pieces)]


include "_chart.pxi"
