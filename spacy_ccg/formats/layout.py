"""Where the parts of a proof stand, in columns of one character. All the pictures share this."""

from itertools import accumulate
from typing import NamedTuple

from rich.cells import cell_len

from spacy_ccg.formats.entry import unspaced
from spacy_ccg.grammar import Derivation, Node, Rule

SYMBOLS = {rule: rule.value for rule in Rule} | {
    Rule.LEAF: "",
    Rule.FORWARD_APPLICATION: ">",
    Rule.BACKWARD_APPLICATION: "<",
    Rule.FORWARD_COMPOSITION: ">B",
    Rule.BACKWARD_COMPOSITION: "<B",
    Rule.FORWARD_CROSSED: ">Bx",
    Rule.BACKWARD_CROSSED: "<Bx",
    Rule.GENERALISED_FORWARD: ">B2",
    Rule.GENERALISED_BACKWARD: "<B2",
    Rule.GENERALISED_FORWARD_CROSSED: ">B2x",
    Rule.GENERALISED_BACKWARD_CROSSED: "<B2x",
    Rule.COORDINATION: "&",
    Rule.TYPE_RAISING: "T",
}
GAP = 2


class Layout(NamedTuple):
    """The words with their widths; each word's left edge, and the last's right; rows of nodes."""

    words: list[tuple[str, int]]
    edges: list[int]
    rows: list[list[Node]]


def lay_out(derivation: Derivation) -> Layout:
    """Nodes of one height share a row, from left to right. Every edge but the first ends a gap."""
    words = [(w, len(w) if w.isascii() else cell_len(w)) for w in unspaced(derivation.words)]
    widths = [width + GAP for _, width in words]
    rows: list[list[Node]] = []
    heights: list[int] = []
    for node in derivation.made_nodes:
        category, rule, children, start, end = node
        spare = sum(widths[start:end]) - GAP - max(len(category), len(SYMBOLS[rule]) + 1)
        if spare < 0:
            widths[end - 1] -= spare
        if not children:
            height = 0
        else:
            height = 1 + (
                heights.pop() if len(children) == 1 else max(heights.pop(), heights.pop())
            )
        heights.append(height)
        if height == len(rows):
            rows.append([])
        rows[height].append(node)
    return Layout(words, list(accumulate(widths, initial=0)), rows)
