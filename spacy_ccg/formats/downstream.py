"""Rewrites derivations in the habits of the parsers that ccg2lambda, Boxer and LangPro follow."""

from collections.abc import Callable, Collection
from dataclasses import replace
from functools import partial
from operator import is_

from spacy_ccg.formats.candc import without_conj
from spacy_ccg.formats.entry import Entry, pieces_of
from spacy_ccg.formats.hyphens import anchors, split_words, with_joined_columns
from spacy_ccg.formats.marks import with_marks
from spacy_ccg.formats.retyping import retyped
from spacy_ccg.formats.type_changes import with_known_changes, with_plain_marks
from spacy_ccg.grammar import Category, Derivation, Node, Rule
from spacy_ccg.grammar.category import PUNCTUATION
from spacy_ccg.grammar.combinators import agree
from spacy_ccg.grammar.derivation import build_root
from spacy_ccg.grammar.rules import PUNCTUATED_CHILD


def for_downstream(write: Callable[[Entry], str]) -> Callable[[Entry], str]:
    """A writer that gets the rewritten derivations."""
    return partial(_write, write)


def _write(write: Callable[[Entry], str], entry: Entry) -> str:
    return write(entry._replace(derivations=adapted(entry)))


def adapted(entry: Entry) -> list[Derivation]:
    """The derivations with CCGbank's tokens, and with marks and changes of type as C&C has them."""
    runs = split_words(entry)
    return [_adapted(derivation, runs) for derivation in entry.derivations]


def _adapted(derivation: Derivation, runs: list[range]) -> Derivation:
    heads = anchors(derivation, runs) if runs else []
    gone = {place for run in runs for place in run} - set(heads)
    steps: list[tuple[Category, Rule]] = []
    for piece in pieces_of(derivation):
        bare, marks = _stripped(with_plain_marks(piece, derivation.words), gone)
        if bare is None:
            steps += ((mark.category, Rule.LEAF) for mark in marks)
        else:
            steps += with_marks(with_known_changes(bare).postorder(), marks)
    joined = with_joined_columns(derivation, runs, heads)
    root = build_root(steps, range(len(joined.words)), derivation.reason is None)
    words, lemmas = (_straight(column) for column in (joined.words, joined.lemmas))
    return replace(joined, root=root, words=words, lemmas=lemmas)


def _straight(words: tuple[str, ...]) -> tuple[str, ...]:
    """The tools know "n't" and "'s" only with a straight apostrophe."""
    return tuple([word.replace("’", "'") for word in words])


def _stripped(root: Node, gone: Collection[int]) -> tuple[Node | None, list[Node]]:
    """The tree without some words and without the marks that it absorbs; and those marks."""
    stack: list[Node | None] = []
    marks: list[Node] = []
    for node in root.postorder():
        if not node.children:
            stack.append(None if node.start in gone else node)
            continue
        first = len(stack) - len(node.children)
        children = stack[first:]
        if node.rule in PUNCTUATED_CHILD:
            side = PUNCTUATED_CHILD[node.rule]
            phrase, mark = children[side], children[1 - side]
            if phrase is None and node.category in PUNCTUATION:
                phrase, mark = mark, None
            marks += mark.leaves() if mark else ()
            stack[first:] = [phrase]
        elif all(map(is_, children, node.children, strict=True)):
            stack[first:] = [node]
        else:
            stack[first:] = [_over(node, [child for child in children if child])]
    return stack[0], sorted(marks, key=lambda mark: mark.start)


def _over(node: Node, children: list[Node]) -> Node | None:
    """A child whose sister is gone takes its parent's place, and if need be its category."""
    if len(children) == len(node.children):
        return Node.over(node.category, node.rule, *children)
    if not children:
        return None
    (child,) = children
    is_fit = agree(child.category, node.category)
    return child if is_fit else retyped(child, without_conj(node.category))
