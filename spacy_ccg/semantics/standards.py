"""Finds what a comparative compares with, wherever the parser has attached its "than"."""

from spacy_ccg.semantics.drs import PREDICATE, PROPOSITION, RELATION, Condition, Referent
from spacy_ccg.semantics.rewriting import Rewriting
from spacy_ccg.semantics.words import CLASSES


def standard_of(text: Rewriting, *heads: Referent) -> Condition | None:
    """The "than" or "as" of the first of these that has one."""
    return next(filter(None, (text.relation(head, "than", "as") for head in heads)), None)


def bare_subject(text: Rewriting, than: Condition) -> Referent | None:
    """Lee, in "than Lee", "than Lee is" and "than Lee did"; None for any fuller clause."""
    standard = than.referents[1]
    clause = next((c for c in text.said[standard] if c.kind == PROPOSITION), None)
    if clause is None:
        return standard if standard.sort == "x" else None
    box = clause.boxes[0]
    verbs = [c for c in box.conditions if c.kind == PREDICATE]
    roles = [c for c in box.conditions if c.kind == RELATION]
    if len(box.referents) != 1 or len(verbs) != 1 or len(roles) != 1:
        return None
    is_bare = verbs[0].symbol in ("be", "do", *CLASSES["possession"])
    main = than.referents[0]
    is_same_time = not main.tense or main.tense == box.referents[0].tense
    return roles[0].referents[1] if is_bare and is_same_time else None
