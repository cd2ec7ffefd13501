"""The constraints file, `SENTENCE FIRST LAST [CATEGORY]`, and constraints in CoNLL-U's MISC."""

import re
from collections.abc import Iterable, Iterator

from spacy_ccg.decoding import Constraint
from spacy_ccg.errors import CCGError
from spacy_ccg.formats.lines import Line, at_line
from spacy_ccg.grammar import Category

_ROW = re.compile(r"(.+?)\s+([0-9]{1,9})\s+([0-9]{1,9})(?:\s+(\S+))?")
_SPAN = re.compile(r"([0-9]{1,9})(?::(.+))?")


def read_constraints(
    lines: Iterable[Line], source: object
) -> dict[str, list[tuple[int, Constraint]]]:
    """Each sentence's constraints, with their line numbers. Words count from 1, as in CoNLL-U."""
    found: dict[str, list[tuple[int, Constraint]]] = {}
    for number, text in lines:
        text = text.strip()
        if text and not text.startswith("#"):
            with at_line(source, number):
                row = _ROW.fullmatch(text)
                if row is None:
                    raise CCGError(
                        f"expected 'SENTENCE FIRST LAST [CATEGORY]', found {text[:60]!r}"
                    )
                found.setdefault(row[1], []).append(
                    (number, _span(int(row[2]), int(row[3]), row[4]))
                )
    return found


def read_misc(misc: str, word: int) -> Iterator[Constraint]:
    """`CCG=N` is this word's supertag; `CCGSpan=5:NP+7` starts spans up to words 5 and 7."""
    for key, _, value in (field.partition("=") for field in misc.split("|")):
        if key.lower() == "ccg":
            yield Constraint(word - 1, word, Category(value), is_leaf=True)
        elif key.lower() == "ccgspan":
            for text in value.split("+"):
                span = _SPAN.fullmatch(text)
                if span is None:
                    raise CCGError(
                        f"expected CCGSpan=LAST or CCGSpan=LAST:CATEGORY, found {text!r}"
                    )
                yield _span(word, int(span[1]), span[2])


def _span(first: int, last: int, category: str | None) -> Constraint:
    if not 1 <= first <= last:
        raise CCGError(f"words {first} to {last} are no span: they count from 1, first to last")
    return Constraint(first - 1, last, Category(category) if category else None)
