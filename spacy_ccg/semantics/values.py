"""Which of the labeller's labels may stand for a number, in clauses and in SBN alike.

In the PMB, a number after "is" is nearly always an age or a time of day. Unchecked, the labeller
would read "The answer is five" so too.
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
    """Whether a label holds its word's value, with no unit and not as a time."""
    return has_value(label) and "Unit" not in label and "time" not in label
