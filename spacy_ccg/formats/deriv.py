"""The proof layout, in plain text: words, their categories, and a line for each rule."""

from spacy_ccg.formats.entry import Entry, each, heading
from spacy_ccg.formats.layout import GAP, SYMBOLS, lay_out
from spacy_ccg.grammar import Derivation


def write(entry: Entry) -> str:
    """Each of the n best, under a line with its name and score."""
    return "".join(
        "\n".join([heading(entry.name, d), *_lines(d)]) + "\n\n" for d in entry.derivations
    )


def _lines(derivation: Derivation) -> list[str]:
    words, edges, rows = lay_out(derivation)
    line = ""
    for (word, width), left, right in zip(words, edges, edges[1:], strict=False):
        before = (right - left - GAP - width) // 2
        line += f"{' ' * before}{word}{' ' * (right - left - before - width)}"
    lines = [line.rstrip()]
    for row in rows:
        rules = categories = ""
        for category, rule, _, start, end in row:
            left, right = edges[start], edges[end] - GAP
            rules = rules.ljust(left) + SYMBOLS[rule].rjust(right - left, "-")
            categories = categories.ljust((left + right - len(category)) // 2) + category
        lines += rules, categories
    return lines


FORMATS = {"deriv": each(write, needs_lemmas=False)}
