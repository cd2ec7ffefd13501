"""Attaches punctuation where C&C and depccg would, so that the tools after them can skip it."""

from bisect import bisect
from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby

from spacy_ccg.grammar import Category, Node, Rule
from spacy_ccg.grammar.tables import read_classes

KNOWN = read_classes(__package__, "downstream.txt")

_OPENING = "LQU", "LRB"


@lru_cache(maxsize=4096)
def outline(category: Category) -> str:
    """A category as downstream.txt spells it."""
    return category.shape.replace("/", "|").replace("\\", "|")


def with_marks(nodes: Sequence[Node], marks: Sequence[Node]) -> list[tuple[Category, Rule]]:
    """The steps of a tree that has the marks again, each on the highest phrase that can take it.

    Args:
        nodes: The tree without its marks, in postorder. Its offsets leave gaps for them.
    """
    ending: dict[int, list[int]] = {}
    starting: dict[int, list[int]] = {}
    for place, node in enumerate(nodes):
        ending.setdefault(node.end, []).append(place)
        starting.setdefault(node.start, []).append(place)
    leaves = [node for node in nodes if not node.children]
    before: dict[int, list[Node]] = {}
    after: dict[int, list[Node]] = {}
    for gap, group in groupby(marks, lambda mark: bisect(leaves, mark.start, key=_start)):
        row = list(group)
        left = ending[leaves[gap - 1].end] if gap else []
        right = starting[leaves[gap].start] if gap < len(leaves) else []
        hosts = (
            [place for place in left if outline(nodes[place].category) in KNOWN["before_mark"]],
            [place for place in right if outline(nodes[place].category) in KNOWN["after_mark"]],
        )
        left, right = hosts if any(hosts) else (left, right)
        cut = next((n for n, mark in enumerate(row) if mark.category in _OPENING), len(row))
        cut = cut if left and right else len(row) if left else 0
        if row[:cut]:
            after[left[-1]] = row[:cut]
        if row[cut:]:
            before[right[-1]] = row[cut:]
    return _steps(nodes, before, after)


def _start(node: Node) -> int:
    return node.start


def _steps(
    nodes: Sequence[Node], before: dict[int, list[Node]], after: dict[int, list[Node]]
) -> list[tuple[Category, Rule]]:
    """A mark on the left of a phrase comes just before that phrase's first word."""
    leading = {nodes[place].start: row for place, row in before.items()}
    steps: list[tuple[Category, Rule]] = []
    for place, (category, rule, children, start, _) in enumerate(nodes):
        if not children:
            steps += ((mark.category, Rule.LEAF) for mark in leading.get(start, ()))
        steps.append((category, rule))
        steps += [(category, Rule.LEFT_PUNCTUATION)] * len(before.get(place, ()))
        for mark in after.get(place, ()):
            steps += (mark.category, Rule.LEAF), (category, Rule.RIGHT_PUNCTUATION)
    return steps
