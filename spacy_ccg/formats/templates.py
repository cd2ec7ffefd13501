r"""C&C's format language: `%w|%p \n` is word|tag, with a space between and a line a sentence."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from spacy_ccg.errors import CCGError, InputError
from spacy_ccg.formats.entry import Entry, Format, columns_of, each, unspaced
from spacy_ccg.formats.lines import Line, blocks
from spacy_ccg.formats.supertags import FRAGMENTS_MARK

_ESCAPES = {r"\n": "\n", r"\t": "\t", "\\\\": "\\"}
_FIELD = re.compile(r"%([A-Za-z0-9?%])")
_EXAMPLE = r"such as '%w|%p \n'"
_BLANK = "_"
# The letters that mean something to us: the first five in the order of `columns_of`.
KNOWN = "wlpcns"


class Row(NamedTuple):
    """A sentence's columns by their letters. With a fault, only the words' raw text."""

    columns: dict[str, list[str]]
    line: int
    fault: InputError | None = None


class Template:
    """The layout of a word, then the character between words, then the one after a sentence."""

    def __init__(self, text: str) -> None:
        self.text = text
        layout = re.sub(r"\\[nt\\]", lambda match: _ESCAPES[match[0]], text)
        self.between = layout[-2:-1]
        if layout[-1:] != "\n" or self.between not in (" ", "\t", "\n"):
            raise CCGError(
                f"the format {text!r} must end with what parts words (a space, \\t or \\n) "
                f"and then \\n, {_EXAMPLE}"
            )
        parts = _FIELD.split(layout[:-2])
        self._literals, self._fields = parts[::2], parts[1::2]
        self.letters = [letter for letter in self._fields if letter not in "%?"]
        if not self.letters or any(
            mark in "".join(self._literals) for mark in ("%", self.between, "\n")
        ):
            raise CCGError(f"the format {text!r} must give one word's fields, {_EXAMPLE}")

    @property
    def format(self) -> Format:
        """The output format that writes this layout."""
        return each(self.write)

    def write(self, entry: Entry) -> str:
        """The best derivation. A field that the input did not have is `_`."""
        best = entry.derivations[0]
        blank = [_BLANK] * len(best.words)
        columns = dict(zip(KNOWN, (*columns_of(best), best.supertags), strict=True))
        columns |= {**entry.fields, "%": ["%"] * len(blank)}
        layout = "%s".join(self._literals)
        rows = zip(*(unspaced(columns.get(letter, blank)) for letter in self._fields), strict=True)
        ending = "\n\n" if self.between == "\n" else "\n"
        return self.between.join([layout % row for row in rows]) + ending

    def read(self, lines: Iterable[Line], source: object) -> Iterator[Row]:
        """Read rows in this layout. Only the word may hold the character between the fields."""
        if "w" not in self.letters or len(set(self.letters)) < len(self.letters):
            raise CCGError(f"the input format {self.text!r} must have %w, and no field twice")
        if not all(self._literals[1:-1]):
            raise CCGError(f"the input format {self.text!r} needs a character between its fields")
        return self._read(lines, source)

    def _read(self, lines: Iterable[Line], source: object) -> Iterator[Row]:
        marks = re.escape("".join(self._literals[1:-1])) + r"\n"
        groups = {"w": r"(\S.*)", "?": f"[^{marks}]*", "%": "%"}
        fields = [groups.get(letter, f"([^{marks}]*)") for letter in self._fields]
        literals = map(re.escape, self._literals)
        pattern = re.compile("".join(map("".join, zip(literals, [*fields, ""], strict=True))))
        separator = "\t" if self.between == "\t" else None
        sentences = (
            blocks(lines)
            if self.between == "\n"
            else (
                [(n, word) for word in text.strip().removesuffix(FRAGMENTS_MARK).split(separator)]
                for n, text in lines
                if text.strip()
            )
        )
        for words in sentences:
            matches = [pattern.fullmatch(word.strip()) for _, word in words]
            if None in matches:
                number, word = words[matches.index(None)]
                fault = InputError(
                    source, number, f"{word[:60]!r} is not in the format {self.text!r}"
                )
                yield Row({"w": [word.strip() or _BLANK for _, word in words]}, number, fault)
            else:
                columns = zip(*(match.groups() for match in matches if match), strict=True)
                yield Row(dict(zip(self.letters, map(list, columns), strict=True)), words[0][0])
