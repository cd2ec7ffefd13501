"""The proof layout as a LaTeX document that needs no packages beyond LaTeX's own."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

from spacy_ccg.formats.entry import Entry, each, heading
from spacy_ccg.formats.layout import SYMBOLS, lay_out
from spacy_ccg.grammar import Derivation, Node

# TeX allows 255 columns under one rule, and pages of 16,383 points. These keep a page within that:
# its words, its width in characters, its lines, and the letters that are shown of one word.
_WORDS, _WIDTH, _LINES, _LETTERS = 150, 1500, 400, 100

_PREAMBLE = r"""\documentclass{article}
% \ccgchar{code}{character}: pdfLaTeX shows the code of a character that it cannot set.
\ifdefined\pdftexversion
  \usepackage[T1]{fontenc}
  \newcommand\ccgchar[2]{\ifcsname u8:\detokenize{#2}\endcsname#2\else[U+#1]\fi}
\else
  \newcommand\ccgchar[2]{#2}
\fi
\newcommand\ccgrule[1]{\hrulefill\raisebox{-0.4ex}{\scriptsize#1}}
% Each derivation gets a page of its own size.
\ifdefined\pdfpagewidth\else\let\pdfpagewidth\pagewidth\let\pdfpageheight\pageheight\fi
\hoffset=-0.8in \voffset=-0.8in
\newbox\ccgbox
\newenvironment{ccgpage}{\setbox\ccgbox\hbox\bgroup}{\egroup
  \pdfpagewidth=\dimexpr\wd\ccgbox+0.4in\relax
  \pdfpageheight=\dimexpr\ht\ccgbox+\dp\ccgbox+0.4in\relax
  \shipout\box\ccgbox}
\begin{document}
"""
_NAMED = {
    "\\": "backslash",
    "^": "asciicircum",
    "~": "asciitilde",
    "<": "less",
    ">": "greater",
    "|": "bar",
}
_SPECIAL = re.compile(r"[^A-Za-z0-9 .:;()/=+@]")


def write(entry: Entry) -> str:
    """A page for each of the n best. Its `tabular` can be copied, with the first two commands."""
    return "".join(page for d in entry.derivations for page in _pages(entry.name, d))


def _pages(name: str, derivation: Derivation) -> Iterator[str]:
    """A derivation that is too large for TeX is cut into pages, from left to right."""
    shortened = (w if len(w) <= _LETTERS else f"{w[:_LETTERS]}..." for w in derivation.words)
    words, edges, rows = lay_out(replace(derivation, words=tuple(shortened)))
    for start, end in _columns([word for word, _ in words], edges):
        inside = ([node for node in row if node.start < end and node.end > start] for row in rows)
        lines = [line for row in inside if row for line in _lines(row, start, end)]
        for first in range(0, len(lines) or 1, _LINES):
            top = " & ".join([_text(word) for word, _ in words[start:end]])
            yield (
                f"% {_text(heading(name, derivation))}\n\\begin{{ccgpage}}%\n"
                f"\\begin{{tabular}}{{*{{{max(1, end - start)}}}{{c}}}}\n"
                + " \\\\\n".join([top, *lines[first : first + _LINES]])
                + "\n\\end{tabular}%\n\\end{ccgpage}\n"
            )


def _columns(words: list[str], edges: list[int]) -> Iterator[tuple[int, int]]:
    start = width = 0
    for place, word in enumerate(words):
        codes = sum(not " " <= character <= "~" for character in word)
        own = edges[place + 1] - edges[place] + len("[U+0000]") * codes
        if place > start and (place - start == _WORDS or width + own > _WIDTH):
            yield start, place
            start, width = place, 0
        width += own
    yield start, len(words)


def _lines(row: list[Node], first: int, last: int) -> tuple[str, str]:
    """The rules and the categories of a row of nodes, as far as they lie on the page."""
    rules, categories, filled = [], [], 0
    for category, rule, _, start, end in row:
        start, end = max(start, first) - first, min(end, last) - first
        cell = f"{'&' * (start - filled + bool(filled))}\\multicolumn{{{end - start}}}{{c}}"
        rules.append(f"{cell}{{\\ccgrule{{{_text(SYMBOLS[rule])}}}}}")
        categories.append(f"{cell}{{{_text(category)}}}")
        filled = end
    return "".join(rules), "".join(categories)


@lru_cache(maxsize=16384)
def _text(text: str) -> str:
    return _SPECIAL.sub(lambda match: _character(match[0]), text)


def _character(character: str) -> str:
    if character in _NAMED:
        return f"\\text{_NAMED[character]}{{}}"
    if character in "#$%&_{}":
        return f"\\{character}"
    if not character.isprintable():
        return f"{{[}}U+{ord(character):04X}]"
    # An empty group after a mark prevents ligatures such as -- and ?`.
    return (
        f"{{{character}}}{{}}"
        if character.isascii()
        else f"\\ccgchar{{{ord(character):04X}}}{{{character}}}"
    )


FORMATS = {"latex": each(write, _PREAMBLE, "\\end{document}\n", needs_lemmas=False)}
