"""The proof layout as a LaTeX document that needs no packages beyond LaTeX's own."""

import re
from functools import lru_cache

from spacy_ccg.formats.entry import Entry, each, heading
from spacy_ccg.formats.layout import SYMBOLS, lay_out
from spacy_ccg.grammar import Derivation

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
    return "".join(_page(entry.name, derivation) for derivation in entry.derivations)


def _page(name: str, derivation: Derivation) -> str:
    words, _, rows = lay_out(derivation)
    lines = [" & ".join([_text(word) for word, _ in words])]
    for row in rows:
        rules, categories, filled = [], [], 0
        for category, rule, _, start, end in row:
            cell = f"{'&' * (start - filled + bool(filled))}\\multicolumn{{{end - start}}}{{c}}"
            rules.append(f"{cell}{{\\ccgrule{{{_text(SYMBOLS[rule])}}}}}")
            categories.append(f"{cell}{{{_text(category)}}}")
            filled = end
        lines += "".join(rules), "".join(categories)
    return (
        f"% {_text(heading(name, derivation))}\n\\begin{{ccgpage}}%\n"
        f"\\begin{{tabular}}{{*{{{max(1, len(words))}}}{{c}}}}\n"
        + " \\\\\n".join(lines)
        + "\n\\end{tabular}%\n\\end{ccgpage}\n"
    )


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


FORMATS = {"latex": each(write, _PREAMBLE, "\\end{document}\n")}
