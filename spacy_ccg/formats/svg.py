"""The proof layout as SVG, and as an HTML page of such pictures."""

from collections.abc import Iterable, Iterator

from spacy_ccg.formats.candc import xml_text
from spacy_ccg.formats.entry import Entry, Format, each, heading
from spacy_ccg.formats.layout import GAP, SYMBOLS, lay_out
from spacy_ccg.grammar import Derivation

# In pixels. A monospace character is at most 0.61 times as wide as its size.
_SIZE, _COLUMN, _ROW, _MARGIN = 13, 8, 28, 8
_SYMBOL_SIZE, _SYMBOL_COLUMN = 10, 6
_SYMBOLS = {rule: xml_text(symbol) for rule, symbol in SYMBOLS.items()}
_PAGE = """\
<!DOCTYPE html>
<html lang="en">
<head><meta charset="utf-8"/><title>CCG derivations</title></head>
<body>
"""


def write(entries: Iterable[Entry]) -> Iterator[str]:
    """One picture, with the derivations one below another."""
    yield _picture([(entry.name, d) for entry in entries for d in entry.derivations])


def figure(entry: Entry) -> str:
    """A sentence's picture in an HTML element that scrolls sideways."""
    picture = _picture([(entry.name, derivation) for derivation in entry.derivations])
    return f'<div style="overflow-x: auto">\n{picture}</div>\n'


def _picture(derivations: list[tuple[str, Derivation]]) -> str:
    parts, columns, y = [], 0, 0
    for name, derivation in derivations:
        words, edges, rows = lay_out(derivation)
        title, xs = heading(name, derivation), [_MARGIN + edge * _COLUMN for edge in edges]
        columns = max(columns, edges[-1], len(title))
        y += 2 * _ROW
        parts.append(
            f'<text x="{_MARGIN}" y="{y - _ROW}" text-anchor="start" opacity="0.6">'
            f"{xml_text(title)}</text>\n"
        )
        parts += [
            f'<text x="{(left + right - GAP * _COLUMN) // 2}" y="{y}" font-weight="bold">'
            f"{xml_text(word)}</text>\n"
            for (word, _), left, right in zip(words, xs, xs[1:], strict=False)
        ]
        lines, symbols = [], []
        for row in rows:
            for category, rule, children, start, end in row:
                left, right = xs[start], xs[end] - GAP * _COLUMN
                parts.append(f'<text x="{(left + right) // 2}" y="{y + _ROW}">{category}</text>\n')
                if children:
                    symbols.append(f'<text x="{right}" y="{y + 13}">{_SYMBOLS[rule]}</text>\n')
                    right -= len(SYMBOLS[rule]) * _SYMBOL_COLUMN + 2
                lines.append(f"M{left} {y + 9}.5H{right}")
            y += _ROW
        parts.append(f'<g font-size="{_SYMBOL_SIZE}" text-anchor="end">\n{"".join(symbols)}</g>\n')
        parts.append(f'<path d="{"".join(lines)}" stroke="currentColor"/>\n')
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{columns * _COLUMN + 2 * _MARGIN}" '
        f'height="{y + 2 * _MARGIN}" font-family="monospace" font-size="{_SIZE}" '
        f'text-anchor="middle" fill="currentColor" style="max-width: none">\n'
        f"{''.join(parts)}</svg>\n"
    )


FORMATS = {
    "svg": Format(write, is_divisible=False, needs_lemmas=False),
    "html": each(figure, _PAGE, "</body>\n</html>\n", needs_lemmas=False),
}
