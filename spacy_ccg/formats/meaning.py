"""The plain formats of meaning: boxes for people, and formulas for NLTK and for provers."""

from collections.abc import Iterable, Iterator

from spacy_ccg.formats.entry import Entry
from spacy_ccg.formats.texts import texts
from spacy_ccg.semantics.formulas import NLTK, TPTP
from spacy_ccg.semantics.logic import to_formula


def write_boxes(entries: Iterable[Entry]) -> Iterator[str]:
    """Each text, with its DRS drawn below it."""
    return (f"{text.comments('%')}{text.drs}\n\n" for text in texts(entries))


def write_fol(entries: Iterable[Entry]) -> Iterator[str]:
    """A line for each text."""
    return (NLTK.spell(to_formula(text.drs)) + "\n" for text in texts(entries))


def write_tptp(entries: Iterable[Entry]) -> Iterator[str]:
    """An axiom for each text. TPTP is ASCII, even in comments."""
    for number, text in enumerate(texts(entries), 1):
        comments = text.comments("%").encode("ascii", "backslashreplace").decode()
        yield f"{comments}fof(text{number}, axiom, {TPTP.spell(to_formula(text.drs))}).\n"
