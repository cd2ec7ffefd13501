"""Fills in a verb phrase that is left out: "Kim sang, and Lee did too"."""

from dataclasses import replace

from spacy_ccg.grammar import Category, Node
from spacy_ccg.grammar.category import FORWARD, functor
from spacy_ccg.semantics.adjuncts import Adjoined
from spacy_ccg.semantics.conditions import untimed
from spacy_ccg.semantics.evaluation import Meaning
from spacy_ccg.semantics.lexicon import LEXICON
from spacy_ccg.semantics.words import (
    ADJECTIVE,
    BLOCK,
    CLASSES,
    ELIDED,
    PRONOUN,
    PRONOUNS,
    VERB,
    Word,
    head_atom,
)

_FINITE = Category(r"S[dcl]\NP")
_COMPLEMENTS = {"be": r"S[adj]\NP", "have": r"S[pt]\NP"}


class Ellipses:
    """The latest whole verb phrase, without its auxiliaries, of this sentence or the one before."""

    def __init__(self) -> None:
        self._latest: tuple[list[Word], Meaning] | None = None
        self._is_fresh = False

    def note(self, node: Node, words: list[Word], meaning: Meaning) -> None:
        """Take note of a phrase that lacks only its subject."""
        first = words[node.start]
        is_auxiliary = first.lemma in CLASSES["elliptical"] and r"/(S" in first.category
        if isinstance(meaning, Adjoined):
            # The clause of "left because it rained" may or may not be part of what is left out.
            self._latest = None
        elif first.kind in (VERB, ADJECTIVE) and not is_auxiliary and first.reading != ELIDED:
            self._latest, self._is_fresh = (words[node.start : node.end], meaning), True

    def end_sentence(self) -> None:
        """Forget a phrase that is two sentences back."""
        if not self._is_fresh:
            self._latest = None
        self._is_fresh = False

    def fill(self, auxiliary: Word) -> Meaning:
        """The meaning of an auxiliary with what it leaves out. Without that, it blocks."""
        if self._latest is None or not _may_stand_for(auxiliary, self._latest[0]):
            auxiliary.reading = BLOCK
            return LEXICON.meaning_of(auxiliary)
        phrase, self._is_fresh = self._latest[1], True
        complement = Category(_COMPLEMENTS.get(auxiliary.lemma, r"S[b]\NP"))
        full = replace(auxiliary, category=functor(_FINITE, FORWARD, complement), reading="")
        return LEXICON.meaning_of(full)(
            lambda subject: lambda scope: phrase(subject)(lambda e: untimed(e) + scope(e))
        )


def _may_stand_for(auxiliary: Word, phrase: list[Word]) -> bool:
    """Whether the phrase fits without a guess. In "fed her cat, and Lee did too", whose cat?"""
    for word in phrase:
        is_bound = word.kind == PRONOUN and PRONOUNS[word.form][0] in ("male", "female", "group")
        if is_bound or word.reading in (ELIDED, BLOCK) or word.lemma in CLASSES["negation"]:
            return False
    first = phrase[0]
    follows_be = first.lemma == "be" or head_atom(first.category).feature in ("adj", "ng", "pss")
    return follows_be == (auxiliary.lemma == "be")
