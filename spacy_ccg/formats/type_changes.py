"""Leaves only the changes of type that ccg2lambda and Boxer have meanings for."""

from collections.abc import Sequence

from spacy_ccg.formats.marks import KNOWN, outline
from spacy_ccg.formats.retyping import rebuilt, retyped
from spacy_ccg.grammar import Category, Node, Rule
from spacy_ccg.grammar.category import (
    BACKWARD,
    FORWARD,
    PUNCTUATION,
    Conjunct,
    S,
    conjunct,
    functor,
)

_UNARY = Rule.UNARY_CHANGE
_COMMA = Category(",")
_MAY_USE_MARK = Rule.FORWARD_APPLICATION, Rule.BINARY_CHANGE
_SIDES = {Rule.FORWARD_APPLICATION: 0, Rule.BACKWARD_APPLICATION: 1}


def with_plain_marks(root: Node, words: Sequence[str]) -> Node:
    """No mark takes an argument or changes a type: it is absorbed, or joins an apposition."""

    def plain(node: Node) -> Node:
        if node.rule not in _MAY_USE_MARK:
            return node
        left, right = node.children
        if node.rule is Rule.BINARY_CHANGE and isinstance(node.category, Conjunct):
            return _unlike_conjunct(node)
        if node.rule is Rule.BINARY_CHANGE and right.category in PUNCTUATION:
            return Node.over(node.category, Rule.RIGHT_PUNCTUATION, _changed(left, node), right)
        if node.rule is Rule.FORWARD_APPLICATION and node.category.is_modifier:
            if left.children or words[left.start].strip(":;,-–—―([{"):
                return node
            left = left._replace(category=_COMMA)
        elif node.rule is not Rule.BINARY_CHANGE or left.category not in PUNCTUATION:
            return node
        if right.category.shape == "NP" and node.category == r"NP\NP":
            return Node.over(conjunct(right.category), Rule.CONJUNCTION, left, right)
        return Node.over(node.category, Rule.LEFT_PUNCTUATION, left, _changed(right, node))

    return rebuilt(root, plain)


def _changed(phrase: Node, parent: Node) -> Node:
    is_same = phrase.category == parent.category
    return phrase if is_same else Node.over(parent.category, _UNARY, phrase)


def _unlike_conjunct(node: Node) -> Node:
    """In "is a cat and asleep", the second conjunct gets the category of the first."""
    link, phrase = node.children
    assert isinstance(node.category, Conjunct)
    if phrase.category.shape == node.category.base.shape:
        return node
    changed = Node.over(node.category.base, _UNARY, phrase)
    return Node.over(node.category, Rule.CONJUNCTION, link, changed)


def with_known_changes(root: Node) -> Node:
    """Any other change is pushed down into the category of a word, where CCGbank mostly has it."""
    return _known(rebuilt(root, _with_known_children))


def _with_known_children(node: Node) -> Node:
    node = _reporting_clause(node)
    if node.children[0].rule is _UNARY or node.children[-1].rule is _UNARY:
        return node._replace(children=tuple(map(_known, node.children)))
    return node


def _reporting_clause(node: Node) -> Node:
    """In "Prices, she said, will rise", the clause modifies the sentence, and composes."""
    side = _SIDES.get(node.rule)
    if side is None or node.category.shape != r"S\NP":
        return node
    clause, children = node.children[side], list(node.children)
    if clause.rule is not _UNARY or clause.children[0].category.shape != "S/S":
        return node
    children[side] = clause._replace(category=functor(S, BACKWARD if side else FORWARD, S))
    rule = Rule.BACKWARD_COMPOSITION if side else Rule.FORWARD_CROSSED
    return Node.over(node.category, rule, *children)


def _known(node: Node) -> Node:
    if node.rule is not _UNARY:
        return node
    (child,) = node.children
    is_gerund = (child.category, node.category) == (r"S[ng]\NP", "NP")
    if is_gerund or f"{outline(child.category)}>{outline(node.category)}" in KNOWN["changes"]:
        return node
    return retyped(child, node.category)
