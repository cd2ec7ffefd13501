"""Finds the relation between two words that an open problem lacks."""

from collections.abc import Iterator

from spacy_ccg.semantics.formulas import INSIDE, Formula
from spacy_ccg.semantics.vocabulary import ContentWord, Relation

_MOST_GUESSES = 40


def guesses(terms: list[ContentWord], assumed: list[Formula], claim: Formula) -> list[Relation]:
    """Relations that could complete a proof of the claim.

    Each leads from a word that is said of something to one that a proof needs and nothing supplies.
    """
    signed = {pair for part in assumed for pair in _signed(part, True)} | {*_signed(claim, False)}
    words = {term.predicate: term for term in terms if term.modifier is None}
    needed = [name for name in words if (name, False) in signed and (name, True) not in signed]
    # One relation supplies one word, and the claim's outermost words are all required.
    required = [name for name in needed if name in set(_outermost(claim))]
    if len(required) > 1:
        return []
    return [
        Relation(term, words[wanted])
        for wanted in required or needed
        for name, term in words.items()
        if (name, True) in signed and term.part_of_speech == words[wanted].part_of_speech
    ][:_MOST_GUESSES]


def _signed(formula: Formula, is_positive: bool) -> Iterator[tuple[str, bool]]:
    """Each predicate, and whether it stands under an even number of negations."""
    if not formula.parts:
        yield formula.operator.removeprefix(INSIDE), is_positive
    for place, part in enumerate(formula.parts):
        is_reversed = place == 0 and formula.operator in ("not", "implies")
        yield from _signed(part, is_positive != is_reversed)


def _outermost(formula: Formula) -> Iterator[str]:
    yield formula.operator
    for part in formula.parts if formula.operator in ("and", "exists") else ():
        yield from _outermost(part)
