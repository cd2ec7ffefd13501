"""Puts punctuation in the same places whatever the source did with it."""

from spacy_ccg.grammar import Category
from spacy_ccg.treebank.brackets.tree import Bracketing, Tree
from spacy_ccg.treebank.phrases import Unconvertible

_BY_TAG = {"``": "LQU", "''": "RQU", "-LRB-": "LRB", "-RRB-": "RRB"}
_CLOSERS = {"``": "''", "-LRB-": "-RRB-"}


def mark_category(mark: Tree) -> Category:
    """The category of a punctuation mark."""
    if mark.word in (",", ";", ":"):
        return Category(mark.word)
    if mark.label in _BY_TAG:
        return Category(_BY_TAG[mark.label])
    ends_sentence = mark.word.strip(".?!") == "" and not mark.word.startswith("..")
    return Category("." if ends_sentence else ":")


def remove_punctuation(sentence: Bracketing) -> None:
    """Take every mark out of the tree."""
    root = sentence.root
    root.remove({word for word in root.words() if word.is_mark})
    if not root.words():
        raise Unconvertible("no words")


def place_punctuation(sentence: Bracketing) -> None:
    """Put back the marks: pairs around the phrase they enclose, others between their neighbours."""
    root, words = sentence
    for start, end in _pairs(words):
        _enclose(root, words[start : end + 1])
    present = set(root.words())
    for position, word in enumerate(words):
        if word not in present:
            _insert(root, word, position)


def _pairs(words: list[Tree]) -> list[tuple[int, int]]:
    pairs, opened = [], []
    for position, word in enumerate(words):
        if word.label in _CLOSERS:
            opened.append(position)
        elif opened and word.label == _CLOSERS[words[opened[-1]].label]:
            pairs.append((opened.pop(), position))
    return pairs


def _enclose(root: Tree, enclosed: list[Tree]) -> None:
    present = set(root.words())
    inside = [word for word in enclosed if word in present]
    if not inside:
        return
    for node in root.walk():
        for index, child in enumerate(node.children):
            if child.words() == inside:
                before = enclosed[: enclosed.index(inside[0])]
                after = enclosed[enclosed.index(inside[-1]) + 1 :]
                node.children[index] = Tree(child.label, [*before, child, *after], set(child.tags))
                return


def _insert(node: Tree, mark: Tree, position: int) -> None:
    for index, child in enumerate(node.children):
        positions = [word.position for word in child.words() if word.position is not None]
        if positions and positions[0] > position:
            node.children.insert(index, mark)
            return
        if positions and positions[-1] > position:
            _insert(child, mark, position)
            return
    node.children.append(mark)
