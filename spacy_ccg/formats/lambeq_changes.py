"""Prepares changes of type for lambeq, which draws none but pushes the new type down to a word.

That fails where the way down meets type raising or some compositions. There we push it ourselves,
and make those rules applications.
"""

from spacy_ccg.formats.retyping import functor_side, rebuilt, retyped
from spacy_ccg.grammar import Derivation, Node, Rule
from spacy_ccg.grammar.category import Conjunct, Functor
from spacy_ccg.grammar.combinators import COMPOSITIONS
from spacy_ccg.grammar.rules import PUNCTUATED_CHILD, UNARY_RULES

_UNARY, _BINARY = Rule.UNARY_CHANGE, Rule.BINARY_CHANGE


def drawable_nodes(derivation: Derivation) -> list[Node]:
    """The tree in postorder, changed only where lambeq could not draw it."""
    if not any(map(_needs_change, derivation.nodes)):
        return derivation.nodes
    return rebuilt(derivation.root, _mended).postorder()


def _needs_change(node: Node) -> bool:
    if node.rule is _UNARY:
        return not _takes_type(node.children[0], isinstance(node.category, Functor))
    return node.rule is _BINARY and not isinstance(node.category, Conjunct)


def _mended(node: Node) -> Node:
    if not _needs_change(node):
        return node
    if node.rule is _UNARY:
        return retyped(node.children[0], node.category)
    left, right = node.children
    changed = _mended(Node.over(node.category, _UNARY, right))
    return Node.over(node.category, Rule.LEFT_PUNCTUATION, left, changed)


def _takes_type(node: Node, is_functor: bool) -> bool:
    """Whether lambeq can push a new type down from here."""
    if node.rule in UNARY_RULES:
        child = node.children[0]
        return (
            node.rule is _UNARY
            and not isinstance(child.category, Functor)
            and _takes_type(child, False)
        )
    if node.rule in (Rule.FORWARD_COMPOSITION, Rule.BACKWARD_CROSSED):
        left, right = node.children
        is_raised = node.rule is Rule.FORWARD_COMPOSITION and left.rule is Rule.TYPE_RAISING
        return is_functor and (is_raised or _takes_type(left, True)) and _takes_type(right, True)
    if node.rule in COMPOSITIONS and COMPOSITIONS[node.rule].degree:
        return False
    is_functor = is_functor or node.rule not in PUNCTUATED_CHILD
    return not node.children or _takes_type(node.children[functor_side(node)], is_functor)
