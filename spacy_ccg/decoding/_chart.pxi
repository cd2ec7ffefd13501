# The search for one sentence: its agenda, its finished items and its constraints.

cdef enum:  # what the constraints say of a span
    FREE = 0
    CROSSING = 1
    LABELLED = 2

# What each further fragment costs, in log probability.
cdef double FRAGMENT_PENALTY = 5.0
# Trying a pair of categories is one unit of work. Queueing an item costs this many, in time
# and in memory.
cdef int PUSH_WORK = 10
# Most items score too low ever to be taken from the agenda. Those further than this below the
# best conceivable score wait in a plain list, for less work, and the margin doubles as needed.
cdef double FIRST_MARGIN = 1.5
cdef int WAIT_WORK = 3
# Whatever the budget, this bounds the memory, at about 300 MB.
cdef size_t MOST_ITEMS = 3_000_000
# A search for one derivation that has used this share of its budget starts again with a beam: it
# drops each item that has lost more than the beam's width, which grows with the item's length.
cdef int SHARES = 32
cdef double FIRST_BEAM = 4, PER_WORD = 0.04, WIDENING = 1.4


cdef struct Label:  # a category that a span must have
    size_t cell
    int category

cdef struct Item:
    double inside
    int start
    int end
    int category
    int left  # children, as indexes of items
    int right
    int step  # a supertag's number, or the count of supertags plus a rule's number
    int state

cdef struct State:  # one category over one span
    int category
    uint32_t missing  # a bit for each of the span's labels that unary rules have yet to make
    int next
    int finished
    double best

cdef struct Neighbour:  # a finished item, as those beside it see it
    int category
    int rank  # 1 for the best item of its state
    int item


@cython.final
cdef class Chart:
    """The state of the search for one sentence."""

    cdef Search grammar
    cdef const float[:, ::1] tags
    cdef const float[:, ::1] heads
    cdef int length, nbest
    cdef int64_t budget
    cdef double beam, cutoff
    cdef bint has_dropped
    cdef vector[float] lane_tops  # for each word, the best supertag score in each lane
    cdef vector[int] best_tag
    cdef vector[double] best_head
    cdef vector[double] best_before  # the most that the words before each position can score
    cdef vector[Item] items, waiting
    cdef vector[State] states
    cdef vector[int] cells  # for each span, its first state
    cdef vector[vector[Neighbour]] starting_at, ending_at
    cdef priority_queue[pair[double, int]] agenda
    cdef vector[int] goals
    cdef vector[uint8_t] marks  # for each span
    cdef vector[Label] labels
    cdef vector[int] fixed_tag

    def __init__(self, Search grammar, const float[:, ::1] tags, const float[:, ::1] heads,
                 int nbest):
        self.grammar, self.tags, self.heads = grammar, tags, heads
        self.length, self.nbest = tags.shape[0], nbest
        self.marks.assign(<size_t>self.length * self.length, FREE)
        self.fixed_tag.assign(self.length, NONE)

    cdef inline size_t cell(self, int start, int end) noexcept nogil:
        return <size_t>start * self.length + end - 1

    cdef constrain(self, int start, int end, int category, bint is_leaf):
        """With no node across its edges, a span is a node of every complete derivation."""
        cdef int inside, outside
        cdef int limit = self.grammar.supertag_count if is_leaf else self.grammar.category_count
        if not (0 <= start < end <= self.length and NONE <= category < limit):
            raise ValueError("a constraint is outside the sentence, or has an unknown category")
        for inside in range(start + 1, end):
            for outside in range(start):
                self.marks[self.cell(outside, inside)] = CROSSING
            for outside in range(end + 1, self.length + 1):
                self.marks[self.cell(inside, outside)] = CROSSING
        if is_leaf:
            self.fixed_tag[start] = category
        elif category != NONE and self.marks[self.cell(start, end)] != CROSSING:
            self.marks[self.cell(start, end)] = LABELLED
            self.labels.push_back(Label(self.cell(start, end), category))

    cdef uint32_t other_labels(self, size_t cell, int category) noexcept nogil:
        """A bit for each label of the span that is not this category."""
        cdef uint32_t bits = 0, bit = 1
        cdef Label label
        if self.marks[cell] == LABELLED:
            for label in self.labels:
                if label.cell == cell:
                    bits |= bit if label.category != category else 0
                    bit <<= 1
        return bits

    cdef int estimate(self) except -1 nogil:
        """Find each word's best supertag and head, of which the outside estimate is made."""
        cdef int word, other, best
        cdef double head
        self.best_before.push_back(0)
        self.lane_tops.resize(<size_t>self.length * LANES)
        for word in range(self.length):
            best = best_of(&self.tags[word, 0], self.grammar.supertag_count,
                           &self.lane_tops[<size_t>word * LANES])
            if self.fixed_tag[word] != NONE:
                best = self.fixed_tag[word]
            head = 0 if word == 0 else -LIMIT
            for other in range(word):
                head = max(head, bounded(self.heads[word, other]))
            self.best_tag.push_back(best)
            self.best_head.push_back(head)
            self.best_before.push_back(
                self.best_before[word] + bounded(self.tags[word, best]) + head)
        return 0

    cdef int search_within(self, int64_t budget, vector[double]& betas,
                           bint may_prune) except -1 nogil:
        """Search exactly with a share of the budget, and then with ever wider beams."""
        cdef int64_t kept = budget - budget // SHARES if may_prune else 0
        cdef size_t level = 0
        cdef int outcome
        self.budget, self.beam = budget - kept, INFINITY
        while True:
            self.has_dropped = False
            outcome = self.search(log(betas[level]))
            if outcome == _OVER_BUDGET and kept:
                self.budget, self.beam, kept = min(self.budget, 0) + kept, FIRST_BEAM, 0
            elif outcome == _EXHAUSTED and self.has_dropped:
                self.beam *= WIDENING
                level = betas.size() - 1
            elif outcome == _EXHAUSTED and level + 1 < betas.size():
                level += 1
            else:
                return outcome

    cdef int search(self, double log_beta) except -1 nogil:
        cdef int word, index
        self.items.clear()
        self.waiting.clear()
        self.states.clear()
        self.agenda = priority_queue[pair[double, int]]()
        self.cells.assign(<size_t>self.length * self.length, NONE)
        self.starting_at.assign(self.length + 1, vector[Neighbour]())
        self.ending_at.assign(self.length + 1, vector[Neighbour]())
        self.cutoff = -FIRST_MARGIN
        for word in range(self.length):
            self.starting_at[word].reserve(8)
            self.ending_at[word + 1].reserve(8)
            self.push_leaves(word, log_beta)
        while <int>self.goals.size() < self.nbest:
            if self.budget < 0 or self.items.size() + self.waiting.size() > MOST_ITEMS:
                return _OVER_BUDGET if self.goals.empty() else _FOUND
            if not self.agenda.empty():
                index = self.agenda.top().second
                self.agenda.pop()
                self.finish(index)
            elif not self.waiting.empty():
                self.widen_margin()
            else:
                break
        return _EXHAUSTED if self.goals.empty() else _FOUND

    cdef int push_leaves(self, int word, double log_beta) except -1 nogil:
        cdef const float* scores = &self.tags[word, 0]
        cdef int lane, tag = self.best_tag[word]
        cdef double threshold = bounded(scores[tag]) + log_beta
        if self.fixed_tag[word] != NONE:
            return self.push(bounded(scores[tag]), word, word + 1, tag, NONE, NONE, tag)
        if self.marks[self.cell(word, word + 1)] == LABELLED:
            threshold = -INFINITY
        for lane in range(LANES):
            if self.lane_tops[<size_t>word * LANES + lane] >= threshold:
                for tag from lane <= tag < self.grammar.supertag_count by LANES:
                    if scores[tag] >= threshold:
                        self.push(bounded(scores[tag]), word, word + 1, tag, NONE, NONE, tag)
        return 0

    cdef int widen_margin(self) except -1 nogil:
        cdef vector[Item] waited
        cdef Item item
        self.cutoff *= 2
        waited.swap(self.waiting)
        for item in waited:
            self.budget += WAIT_WORK
            self.push(item.inside, item.start, item.end, item.category, item.left, item.right,
                      item.step)
        return 0

    cdef inline int push(self, double inside, int start, int end, int category, int left,
                         int right, int step) except -1 nogil:
        """Offer an item. Its priority is 0 if each word has its best supertag and head."""
        # The words outside are still to be scored, and so is the head of the first word inside.
        cdef double outside = self.best_before[start] - self.best_before[end]
        cdef double priority = inside + outside + self.best_head[start]
        cdef Item item = Item(inside, start, end, category, left, right, step, NONE)
        if priority < -self.beam * (1 + PER_WORD * (end - start)):
            self.has_dropped = True
            return 0
        if priority >= self.cutoff:
            return self.queue(item, priority)
        self.budget -= WAIT_WORK
        self.waiting.push_back(item)
        return 0

    cdef int queue(self, Item item, double priority) except -1 nogil:
        """Put an item on the agenda, unless a constraint or a better item rules it out."""
        cdef size_t cell = self.cell(item.start, item.end)
        cdef int state = self.cells[cell], category = item.category
        cdef int left = item.left, right = item.right
        cdef double inside = item.inside
        cdef uint32_t missing = 0
        if self.marks[cell] == CROSSING:
            return 0
        if self.marks[cell] == LABELLED:
            missing = self.other_labels(cell, category)
            if left != NONE and right == NONE:
                missing &= self.states[self.items[left].state].missing
        while state != NONE and (self.states[state].category != category
                                 or self.states[state].missing != missing):
            state = self.states[state].next
        if state == NONE:
            state = self.states.size()
            self.states.push_back(State(category, missing, self.cells[cell], 0, inside))
            self.cells[cell] = state
        elif self.states[state].finished == self.nbest:
            return 0
        elif self.nbest == 1 and inside <= self.states[state].best:
            return 0
        self.states[state].best = inside
        self.budget -= PUSH_WORK
        item.state = state
        self.agenda.push(pair[double, int](priority, self.items.size()))
        self.items.push_back(item)
        return 0

    cdef int finish(self, int index) except -1 nogil:
        """Put an item in the chart, and queue all that it makes with its neighbours."""
        cdef Item item = self.items[index]
        cdef Neighbour own, other
        cdef Rule rule
        if self.states[item.state].finished == self.nbest:
            return 0
        self.states[item.state].finished += 1
        own = Neighbour(item.category, self.states[item.state].finished, index)
        for rule in self.grammar.unary[item.category]:
            self.push(item.inside - rule.penalty, item.start, item.end, rule.result, index, NONE,
                      rule.step)
        if self.states[item.state].missing:
            return 0
        if item.end - item.start == self.length and self.is_root(item.category):
            self.goals.push_back(index)
        for other in self.starting_at[item.end]:
            if self.grammar.combines(own.category, other.category):
                self.combine(own, other)
        for other in self.ending_at[item.start]:
            if self.grammar.combines(other.category, own.category):
                self.combine(other, own)
        self.budget -= self.starting_at[item.end].size() + self.ending_at[item.start].size()
        self.starting_at[item.start].push_back(own)
        self.ending_at[item.end].push_back(own)
        return 0

    cdef bint is_root(self, int category) noexcept nogil:
        """A label on the whole sentence takes the place of the grammar's root categories."""
        cdef size_t cell = self.cell(0, self.length)
        if self.marks[cell] == LABELLED:
            return self.other_labels(cell, category) != self.other_labels(cell, NONE)
        return self.grammar.is_root[category]

    cdef int combine(self, Neighbour left, Neighbour right) except -1 nogil:
        cdef vector[Rule]* rules = &self.grammar.binary[left.category]
        cdef size_t low = 0, high = rules.size(), middle
        cdef int start, end
        cdef double inside
        # At least rank × rank items of each result are as good as this one.
        if <int64_t>left.rank * right.rank > self.nbest:
            return 0
        start, end = self.items[left.item].start, self.items[right.item].end
        inside = self.items[left.item].inside + self.items[right.item].inside
        inside += bounded(self.heads[self.items[right.item].start, start])
        while low < high:
            middle = (low + high) >> 1
            if rules[0][middle].right < right.category:
                low = middle + 1
            else:
                high = middle
        while low < rules.size() and rules[0][low].right == right.category:
            self.push(inside - rules[0][low].penalty, start, end, rules[0][low].result, left.item,
                      right.item, rules[0][low].step)
            low += 1
        return 0

    cdef vector[int] best_fragments(self) except * nogil:
        """The finished items that cover the sentence best, from left to right."""
        cdef vector[double] best = vector[double](self.length + 1, 0)
        cdef vector[int] first = vector[int](self.length, NONE)
        cdef vector[int] pieces
        cdef Neighbour candidate
        cdef int start, tag
        cdef double score
        for start in range(self.length - 1, -1, -1):
            # The search may have stopped before it finished even this word.
            tag, first[start] = self.best_tag[start], self.items.size()
            score = bounded(self.tags[start, tag])
            self.items.push_back(Item(score, start, start + 1, tag, NONE, NONE, tag, NONE))
            best[start] = score + best[start + 1]
            for candidate in self.starting_at[start]:
                score = self.items[candidate.item].inside + best[self.items[candidate.item].end]
                if score > best[start]:
                    best[start], first[start] = score, candidate.item
            best[start] += self.best_head[start] - FRAGMENT_PENALTY
        start = 0
        while start < self.length:
            pieces.push_back(first[start])
            start = self.items[first[start]].end
        return pieces

    cdef tuple read(self, vector[int] pending):
        """The total score of some items, and the steps of their trees in postorder."""
        cdef double score = 0
        cdef int index
        cdef list steps = []
        for index in pending:
            score += self.items[index].inside
        while not pending.empty():
            index = pending.back()
            pending.pop_back()
            steps.append(self.items[index].step)
            if self.items[index].left != NONE:
                pending.push_back(self.items[index].left)
            if self.items[index].right != NONE:
                pending.push_back(self.items[index].right)
        steps.reverse()
        return score, steps
