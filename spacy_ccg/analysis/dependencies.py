"""Predicate-argument dependencies, by unification along a derivation."""

from typing import Generic, NamedTuple, TypeVar

from spacy_ccg.grammar import Category, Derivation, Node, Rule
from spacy_ccg.grammar.category import FORWARD, PUNCTUATION, Functor
from spacy_ccg.grammar.coindexation import (
    Indexed,
    Variable,
    index_change,
    index_raised,
    index_word,
)
from spacy_ccg.grammar.combinators import COMPOSITIONS, COORDINATORS

Word = TypeVar("Word")


class Dependency(NamedTuple, Generic[Word]):
    """`argument` fills slot number `slot` of `category`, which is the category of `predicate`."""

    predicate: Word
    category: Category
    slot: int
    argument: Word


def dependencies(derivation: Derivation) -> list[Dependency[int]]:
    """All dependencies, long-range ones too, ordered by predicate, slot and argument."""
    slots: list[tuple[Node, int, Variable]] = []
    stack: list[Indexed] = []
    for node in derivation.root.postorder():
        if node.rule is Rule.LEAF:
            indexed, own = index_word(node.category, derivation.words[node.start], node.start)
            slots.extend((node, slot, variable) for slot, variable in own)
            stack.append(indexed)
        elif node.rule is not Rule.FRAGMENTS:
            count = len(node.children)
            stack[-count:] = [_index_node(node, stack[-count:])]
    return sorted(
        Dependency(leaf.start, leaf.category, slot, head)
        for leaf, slot, variable in slots
        for head in variable.resolve().heads
        if head != leaf.start
    )


def _index_node(node: Node, children: list[Indexed]) -> Indexed:
    left, right = children[0], children[-1]
    if composition := COMPOSITIONS.get(node.rule):
        primary, secondary = (left, right) if composition.slash == FORWARD else (right, left)
        return _compose(primary, secondary, composition.degree)
    if node.rule is Rule.COORDINATION:
        return _coordinate(left, right)
    if node.rule is Rule.RIGHT_PUNCTUATION:
        return left
    if node.rule in (Rule.LEFT_PUNCTUATION, Rule.CONJUNCTION):
        return right
    if node.rule is Rule.TYPE_RAISING and isinstance(node.category, Functor):
        return index_raised(left, node.category)
    # A change of type acts on the child that is not a mere mark or conjunction.
    first = node.children[0].category
    kept = -1 if first in PUNCTUATION or first in COORDINATORS else 0
    source = node.children[kept].category
    if source.shape == node.category.shape.removesuffix("[conj]"):
        return children[kept]
    return index_change(source, children[kept], node.category)


def _compose(primary: Indexed, secondary: Indexed, degree: int) -> Indexed:
    assert primary.parts is not None
    if degree == 0:
        primary.parts[1].bind(secondary)
        return primary.parts[0]
    assert secondary.parts is not None
    result = _compose(primary, secondary.parts[0], degree - 1)
    # What an adjunct is composed into is still headed by the adjunct: "right in" is "in".
    through_modifier = primary.parts[0].variable.resolve() is primary.parts[1].variable.resolve()
    head = secondary.variable if through_modifier else primary.variable
    return Indexed(head, (result, secondary.parts[1]))


def _coordinate(left: Indexed, right: Indexed) -> Indexed:
    """Conjuncts share what they still lack, and keep apart the heads that they already have."""
    one, other = left.variable.resolve(), right.variable.resolve()
    if one.heads and other.heads and one is not other:
        variable = Variable(one.heads + other.heads)
    else:
        one.bind(other)
        variable = one
    if left.parts is None or right.parts is None:
        return Indexed(variable, left.parts)
    result, argument = map(_coordinate, left.parts, right.parts)
    return Indexed(variable, (result, argument))
