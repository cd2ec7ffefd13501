"""Cuts running text into passages that each make a Doc, and remembers where their words stood."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, tee
from typing import NamedTuple

from spacy_ccg.formats.lines import Line

# Running text is cut at a sentence's end into Docs of about this many characters.
_DOC_SIZE = 5000
_SENTENCE_END = re.compile(r"""[a-z]{4}[.?!]["”’')]* (?=["“‘']?[A-Z])""")
_WORD = re.compile(r"\S+")


class Passage(NamedTuple):
    """Text with single spaces, and for each word between them its line and offset in the input."""

    text: str
    places: Sequence[tuple[int, int]]

    def locate(self, start: int, end: int) -> tuple[int, int, int]:
        """The line, the start and the end in the input of a part of the text."""
        line, first = self._place(start)
        return line, first, self._place(end - 1)[1] + 1

    def _place(self, offset: int) -> tuple[int, int]:
        line, start = self.places[self.text.count(" ", 0, offset)]
        return line, start + offset - self.text.rfind(" ", 0, offset) - 1


def with_offsets(lines: Iterable[Line]) -> Iterator[tuple[int, int, str]]:
    """Each line's number, its offset and its text. A line end counts as one character."""
    offset = 0
    for number, text in lines:
        yield number, offset, text
        offset += len(text) + 1


def read_passages(lines: Iterable[Line]) -> Iterator[Passage]:
    """Paragraphs, with their lines joined. A long one comes in parts, to bound the memory."""
    read, kept = tee(with_offsets(lines))
    places = ((n, at + word.start()) for n, at, text in kept for word in _WORD.finditer(text))
    for text in _cut(" ".join(text.split()) for _, _, text in read):
        yield Passage(text, list(islice(places, text.count(" ") + 1)))


def _cut(lines: Iterable[str]) -> Iterator[str]:
    passage = ""
    for line in lines:
        passage, start = f"{passage} {line}".strip(), 0
        while len(passage) - start > 2 * _DOC_SIZE:
            limit = start + 10 * _DOC_SIZE
            if found := _SENTENCE_END.search(passage, start + _DOC_SIZE, limit):
                end = found.end()
            elif len(passage) > limit:
                end = passage.find(" ", limit) + 1 or len(passage)
            else:
                break
            yield passage[start:end].strip()
            start = end
        passage = passage[start:]
        if passage and not line:
            yield passage
            passage = ""
    if passage:
        yield passage
