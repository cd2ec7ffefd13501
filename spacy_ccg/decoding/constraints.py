"""What a derivation can be required to hold."""

from collections.abc import Iterable
from typing import NamedTuple

from spacy_ccg.grammar import Category, Node, Rule
from spacy_ccg.grammar.category import DISFLUENCY


class Constraint(NamedTuple):
    """The words from `start` up to `end` are a node, of this category unless it is None.

    With `is_leaf` the category is the word's own, not one that a unary rule gives it.
    """

    start: int
    end: int
    category: Category | None = None
    is_leaf: bool = False

    def admits(self, category: Category) -> bool:
        """Whether a category has this one's shape, and every feature that this one states."""
        if self.category is None or self.category == category:
            return True
        return self.category.shape == category.shape and all(
            wanted.feature in ("", given.feature)
            for wanted, given in zip(self.category.atoms(), category.atoms(), strict=True)
        )


def first_crossing(constraints: Iterable[Constraint]) -> tuple[Constraint, Constraint] | None:
    """Two constraints that overlap without one holding the other, so that no tree has both."""
    around: list[Constraint] = []
    for constraint in sorted(constraints, key=lambda c: (c.start, -c.end)):
        while around and around[-1].end <= constraint.start:
            around.pop()
        if around and around[-1].end < constraint.end:
            return around[-1], constraint
        around.append(constraint)
    return None


def unmet(trees: Iterable[Node], constraints: Iterable[Constraint]) -> list[Constraint]:
    """The constraints that no node of these trees holds."""
    nodes: dict[tuple[int, int], list[Node]] = {}
    for node in (node for tree in trees for node in tree.postorder()):
        nodes.setdefault((node.start, node.end), []).append(node)

    def is_held(constraint: Constraint) -> bool:
        return any(
            constraint.admits(node.category) and (node.rule is Rule.LEAF or not constraint.is_leaf)
            for node in nodes.get((constraint.start, constraint.end), ())
        )

    # Disfluent words are marked whatever else is asked of them.
    return [c for c in constraints if not is_held(c) and c.category != DISFLUENCY]
