"""The proof layout, in plain text: words, their categories, and a line for each rule."""

from itertools import accumulate

from rich.cells import cell_len

from spacy_ccg.formats.entry import Entry, unspaced
from spacy_ccg.grammar import Derivation, Node, Rule

_SYMBOLS = {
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
_GAP = 2


def write(entry: Entry) -> str:
    """Each of the n best, under a line with its name and score."""
    pictures = []
    for derivation in entry.derivations:
        header = f"ID={entry.name}"
        if derivation.score is not None:
            header += f" score={derivation.score:.3f}"
        if derivation.reason is not None:
            header += f" fragments: {derivation.reason}"
        pictures.append("\n".join([header, *_rows(derivation)]) + "\n\n")
    return "".join(pictures)


def _rows(derivation: Derivation) -> list[str]:
    words = [unspaced(word) for word in derivation.words]
    nodes = [node for node in derivation.root.postorder() if node.rule is not Rule.FRAGMENTS]
    widths = [cell_len(word) + _GAP for word in words]
    for node in nodes:
        needed = max(len(node.category), len(_symbol(node)) + 1) + _GAP
        widths[node.end - 1] += max(0, needed - sum(widths[node.start : node.end]))
    edges = list(accumulate(widths, initial=0))

    # Nodes of one height share a row. Postorder reaches those from left to right.
    rows: list[list[str]] = [[]]
    heights: list[int] = []
    filled = [0]

    def put(row: int, node: Node, text: str) -> None:
        if row == len(rows):
            rows.append([])
            filled.append(0)
        start = (edges[node.start] + edges[node.end] - _GAP - cell_len(text)) // 2
        rows[row].append(" " * (start - filled[row]) + text)
        filled[row] = start + cell_len(text)

    for node in nodes:
        height = 1 + max([heights.pop() for _ in node.children], default=0)
        heights.append(height)
        if node.rule is Rule.LEAF:
            put(0, node, words[node.start])
        put(
            2 * height - 1,
            node,
            _symbol(node).rjust(edges[node.end] - edges[node.start] - _GAP, "-"),
        )
        put(2 * height, node, node.category)
    return ["".join(row) for row in rows]


def _symbol(node: Node) -> str:
    return "" if node.rule is Rule.LEAF else _SYMBOLS.get(node.rule, node.rule)
