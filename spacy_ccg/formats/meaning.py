"""The plain formats of meaning: boxes for people, and formulas for NLTK and for provers."""

from spacy_ccg.formats.texts import Text, each_text
from spacy_ccg.semantics.formulas import NLTK, TPTP
from spacy_ccg.semantics.logic import to_formula


def _boxes(text: Text) -> str:
    return f"{text.comments('%')}{text.drs}\n\n"


def _fol(text: Text) -> str:
    return NLTK.spell(to_formula(text.drs)) + "\n"


def _tptp(text: Text) -> str:
    """TPTP is ASCII, even in comments."""
    comments = text.comments("%").encode("ascii", "backslashreplace").decode()
    return f"{comments}fof(text{text.number}, axiom, {TPTP.spell(to_formula(text.drs))}).\n"


FORMATS = {"drs": each_text(_boxes), "fol": each_text(_fol), "tptp": each_text(_tptp)}
