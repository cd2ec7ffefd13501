"""Disfluent words are hidden from the model and the search, and then put back with category X."""

from bisect import bisect_left
from collections.abc import Sequence
from functools import reduce

from spacy_ccg.decoding.constraints import Constraint
from spacy_ccg.grammar import Category, Node, Rule
from spacy_ccg.grammar.category import DISFLUENCY

Steps = list[tuple[Category, Rule]]


class FluentView:
    """A sentence without the words that its constraints mark as disfluent.

    Attributes:
        kept: The positions of the other words.
        constraints: The other constraints, counting only those words.
    """

    def __init__(self, length: int, constraints: Sequence[Constraint]) -> None:
        self._length = length
        marked = [c for c in constraints if c.category == DISFLUENCY]
        self._starts = {c.start for c in marked}
        self._starts -= {i for c in marked for i in range(c.start + 1, c.end)}
        hidden = {i for c in marked for i in range(c.start, c.end)}
        self.kept = [i for i in range(length) if i not in hidden]
        self.constraints: list[Constraint] = []
        self._originals: dict[tuple[int, int], list[Constraint]] = {}
        for constraint in sorted(constraints, key=lambda c: c.end - c.start):
            start, end = (bisect_left(self.kept, edge) for edge in constraint[:2])
            if start < end:
                self.constraints.append(constraint._replace(start=start, end=end))
                edges = self.kept[start], self.kept[end - 1] + 1
                self._originals.setdefault(edges, []).append(constraint)

    def restore(self, trees: Sequence[Node]) -> Steps:
        """The steps for all the words, from trees whose leaves stand at the kept positions."""
        whole: list[Node] = []
        for tree in trees:
            built: list[Node] = []
            for node in tree.postorder():
                first = len(built) - len(node.children)
                built[first:] = [self._rebuild(node, built[first:])]
            whole.append(self._widen(built[0], whole[-1].end if whole else 0, built[0].end))
        if not whole:
            return list(self._run(0, self._length).steps())
        whole[-1] = self._widen(whole[-1], whole[-1].start, self._length)
        return [step for tree in whole for step in tree.steps()]

    def _rebuild(self, node: Node, children: list[Node]) -> Node:
        if len(children) == 2:
            children[1] = self._widen(children[1], children[0].end, children[1].end)
        rebuilt = Node.over(node.category, node.rule, *children) if children else node
        # A constraint with disfluent words at its edge takes them into its node.
        for constraint in self._originals.get((node.start, node.end), ()):
            if constraint.admits(node.category):
                rebuilt = self._widen(rebuilt, constraint.start, constraint.end)
        return rebuilt

    def _widen(self, node: Node, start: int, end: int) -> Node:
        if node.end < end:
            node = Node.over(node.category, Rule.RIGHT_PUNCTUATION, node, self._run(node.end, end))
        if start < node.start:
            before = self._run(start, node.start)
            node = Node.over(node.category, Rule.LEFT_PUNCTUATION, before, node)
        return node

    def _run(self, start: int, end: int) -> Node:
        """One node for each marked span, and one over them all."""
        spans: list[list[Node]] = []
        for position in range(start, end):
            if not spans or position in self._starts:
                spans.append([])
            spans[-1].append(Node.leaf(DISFLUENCY, position))
        return reduce(_join, (reduce(_join, leaves) for leaves in spans))


def _join(left: Node, right: Node) -> Node:
    return Node.over(DISFLUENCY, Rule.RIGHT_PUNCTUATION, left, right)
