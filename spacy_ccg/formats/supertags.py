"""`word|POS|category`, one sentence a line, as C&C and EasyCCG have it."""

from collections.abc import Iterable, Iterator

from spacy_ccg.errors import CCGError
from spacy_ccg.formats.entry import UNPARSED, Annotation, Entry, each, tags_of, unspaced
from spacy_ccg.formats.lines import Line, at_line
from spacy_ccg.grammar import Category, Derivation

# This ends the line of a sentence without a complete derivation. Line n is still sentence n.
FRAGMENTS_MARK = " # fragments"


def write(entry: Entry) -> str:
    """The best derivation's supertags."""
    best = entry.derivations[0]
    return f"{tagged(best)}{'' if best.reason is None else FRAGMENTS_MARK}\n"


def tagged(derivation: Derivation) -> str:
    """Each word with its tag and its category."""
    columns = unspaced(derivation.words), tags_of(derivation), derivation.supertags
    return " ".join(map("|".join, zip(*columns, strict=True)))


def read(lines: Iterable[Line], source: object) -> Iterator[Annotation]:
    """A word may hold `|`: the last two fields are the tags."""
    for number, text in lines:
        text, mark, _ = f" {text}".partition(FRAGMENTS_MARK)
        rows = [token.rsplit("|", 2) for token in text.split()]
        if mark and not rows:
            yield UNPARSED
        elif rows and rows[0] != ["#"]:
            with at_line(source, number):
                if short := next((row for row in rows if len(row) < 3), None):
                    raise CCGError(f"expected word|POS|category, found {'|'.join(short)!r}")
                supertags = [Category(row[2]) for row in rows]
            words, tags, _ = zip(*rows, strict=True)
            yield Annotation(words, supertags, is_complete=False if mark else None, tags=tags)


FORMATS = {"supertags": each(write, needs_lemmas=False)}
