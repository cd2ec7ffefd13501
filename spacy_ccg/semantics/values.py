"""Which of the labeller's labels may stand for a number, in clauses and in SBN alike.

After "is", the PMB's numbers are nearly all ages and times of day, so it would say that of any.
"""

from spacy_ccg.semantics.agreement import is_alive
from spacy_ccg.semantics.words import CLASSES, NOUN, Word


def has_no_age(subject: Word | None) -> bool:
    """Whether "is 12" says of this subject only that it is that number."""
    if subject is None or subject.kind != NOUN:
        return False
    return not is_alive(subject.lemma) and subject.lemma not in CLASSES["time"]


def has_value(label: str) -> bool:
    """Whether a label holds its word's own value."""
    return '"$"' in label or "$" in label.split()


def is_plain_value(label: str) -> bool:
    """The same, and it gives that value no unit and makes it no time."""
    return has_value(label) and "Unit" not in label and "time" not in label
