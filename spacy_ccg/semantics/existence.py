"""Keeps "there is" from being proved of a thing that a text mentions but that need not exist."""

from spacy_ccg.semantics import words
from spacy_ccg.semantics.drs import EVENT, Condition, Referent
from spacy_ccg.semantics.rewriting import Rewriting, claim
from spacy_ccg.semantics.words import CLASSES, NO_WORD, head_atom


def rewrite_existence(text: Rewriting) -> None:
    """If it matters what there is, say of each thing that it is actual, unless it may not be."""
    nouns = text.predicates("n")
    things = {noun.referents[0] for noun in nouns}
    if not any(_is_said_to_exist(text, x) for x in things):
        return
    doubtful = {x for x in things if any(_leaves_open(text, role) for role in text.into[x])}
    for noun in nouns if doubtful else ():
        if noun.referents[0] not in doubtful | text.dropped:
            text.add(noun, claim("actual", noun.referents[0]))


def _is_said_to_exist(text: Rewriting, x: Referent) -> bool:
    """Whether all that a verb says of x is "there is" or "exists"."""
    events = [role.referents[0] for role in text.into[x] if role.referents[0].sort == EVENT]
    return bool(events) and all(
        e.complement is x or (e.word or NO_WORD).lemma == "exist" for e in events
    )


def _leaves_open(text: Rewriting, role: Condition) -> bool:
    """Whether what has this role need not exist: "a dog collar", "is writing a novel"."""
    (head, x), word = role.referents, role.referents[0].word or NO_WORD
    if role.symbol in ("compound", "before"):
        return x.word is not None and x.word.kind == words.NOUN
    if role.symbol == "patient" and word.lemma in CLASSES["creating"]:
        return head_atom(word.category).feature == "ng" or word.tag == "VBG"
    if role.symbol == "theme" and word.lemma == "real":
        # The adjective is under a "not" or a "may" that its subject is outside.
        return text.home[head] is not text.home.get(x)
    return f"{word.lemma}_{role.symbol}" in CLASSES["unrealised"]
