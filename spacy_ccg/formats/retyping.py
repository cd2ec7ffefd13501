"""Rebuilds trees, and gives a phrase another category by changing that of one of its words."""

from collections.abc import Callable
from operator import is_not

from spacy_ccg.formats.candc import without_conj
from spacy_ccg.grammar import Category, Node, Rule
from spacy_ccg.grammar.category import BACKWARD, FORWARD, functor
from spacy_ccg.grammar.combinators import COMPOSITIONS
from spacy_ccg.grammar.rules import PUNCTUATED_CHILD


def rebuilt(root: Node, change: Callable[[Node], Node]) -> Node:
    """The tree with each node above the words changed, from the bottom up."""
    stack: list[Node] = []
    for node in root.postorder():
        if old := node.children:
            new = tuple(stack[-len(old) :])
            del stack[-len(old) :]
            has_changed = any(map(is_not, new, old, strict=True))
            node = change(node._replace(children=new) if has_changed else node)
        stack.append(node)
    return stack[0]


def functor_side(node: Node) -> int:
    """Which child of a binary node takes the other: 0 for the left, and 1 for the right."""
    if node.rule in PUNCTUATED_CHILD:
        return PUNCTUATED_CHILD[node.rule]
    if node.rule in COMPOSITIONS:
        return int(COMPOSITIONS[node.rule].slash == BACKWARD)
    return int(node.rule is Rule.COORDINATION)


def retyped(node: Node, category: Category) -> Node:
    """The phrase with another category, which is pushed down into that of its main functor."""
    if not node.children:
        return node._replace(category=category)
    if len(node.children) == 1:
        return retyped(node.children[0], category)
    children, side = list(node.children), functor_side(node)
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
