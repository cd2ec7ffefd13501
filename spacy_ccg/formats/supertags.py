"""`word|POS|category`, one sentence a line, as C&C and EasyCCG have it."""

from collections.abc import Iterable, Iterator

from spacy_ccg.errors import CCGError
from spacy_ccg.formats.entry import Annotation, Entry, each, tags_of, unspaced
from spacy_ccg.formats.lines import Line, at_line
from spacy_ccg.grammar import Category


def write(entry: Entry) -> str:
    """The best derivation's supertags."""
    best = entry.derivations[0]
    columns = zip(unspaced(best.words), tags_of(best), best.supertags, strict=True)
    return " ".join(map("|".join, columns)) + "\n"


def read(lines: Iterable[Line], source: object) -> Iterator[Annotation]:
    """A word may hold `|`: the last two fields are the tags."""
    for number, text in lines:
        rows = [token.rsplit("|", 2) for token in text.split()]
        if not rows or (rows[0] == ["#"]):
            continue
        with at_line(source, number):
            if short := next((row for row in rows if len(row) < 3), None):
                raise CCGError(f"expected word|POS|category, found {'|'.join(short)!r}")
            supertags = [Category(row[2]) for row in rows]
        yield Annotation(tuple(row[0] for row in rows), supertags)


FORMATS = {"supertags": each(write)}
