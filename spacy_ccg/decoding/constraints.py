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
    held = set()
    for node in (node for tree in trees for node in tree.postorder()):
        own = Constraint(node.start, node.end, node.category, node.rule is Rule.LEAF)
        held |= {own, own._replace(is_leaf=False), Constraint(node.start, node.end)}
    # Disfluent words are marked whatever else is asked of them.
    return [c for c in constraints if c not in held and c.category != DISFLUENCY]
