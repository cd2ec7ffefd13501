"""Prepares changes of type for lambeq, which draws none but pushes the new type down to a word.

That fails where the way down meets type raising or some compositions. There we push it ourselves,
and make those rules applications.
"""

from collections.abc import Callable
from operator import is_not

from spacy_ccg.formats.candc import without_conj
from spacy_ccg.grammar import Category, Derivation, Node, Rule
from spacy_ccg.grammar.category import BACKWARD, FORWARD, Conjunct, Functor, functor
from spacy_ccg.grammar.combinators import COMPOSITIONS
from spacy_ccg.grammar.rules import PUNCTUATED_CHILD, UNARY_RULES

_UNARY, _BINARY = Rule.UNARY_CHANGE, Rule.BINARY_CHANGE


def drawable_nodes(derivation: Derivation) -> list[Node]:
    """The tree in postorder, changed only where lambeq could not draw it."""
    if not any(map(_needs_change, derivation.nodes)):
        return derivation.nodes
    return rebuilt(derivation.root, _mended).postorder()


def rebuilt(root: Node, change: Callable[[Node], Node]) -> Node:
    """The tree with each node above the words changed, from the bottom up."""
    stack: list[Node] = []
    for node in root.postorder():
        if old := node.children:
            new = tuple(stack[-len(old) :])
            del stack[-len(old) :]
            node = change(node._replace(children=new) if any(map(is_not, new, old)) else node)
        stack.append(node)
    return stack[0]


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


def _functor_side(node: Node) -> int:
    if node.rule in PUNCTUATED_CHILD:
        return PUNCTUATED_CHILD[node.rule]
    if node.rule in COMPOSITIONS:
        return int(COMPOSITIONS[node.rule].slash == BACKWARD)
    return int(node.rule is Rule.COORDINATION)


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
    return not node.children or _takes_type(node.children[_functor_side(node)], is_functor)


def retyped(node: Node, category: Category) -> Node:
    """The phrase with another category, which is pushed down into that of its main functor."""
    if not node.children:
        return node._replace(category=category)
    if len(node.children) == 1:
        return retyped(node.children[0], category)
    children, side = list(node.children), _functor_side(node)
    if node.rule in PUNCTUATED_CHILD:
        children[side] = retyped(children[side], category)
        return Node.over(category, node.rule, *children)
    argument = without_conj(children[1 - side].category)
    children[side] = retyped(
        children[side], functor(category, BACKWARD if side else FORWARD, argument)
    )
    return Node.over(
        category, Rule.BACKWARD_APPLICATION if side else Rule.FORWARD_APPLICATION, *children
    )
