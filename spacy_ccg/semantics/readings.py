"""Chooses among the parses of two sentences about one scene, so that they relate words alike."""

from collections.abc import Sequence
from itertools import product

from spacy_ccg.grammar import Derivation
from spacy_ccg.semantics.discourse import interpret
from spacy_ccg.semantics.drs import RELATION

# The log probability that a parse may give up for each further relation that the two share.
_AGREEMENT = 3.0

# A word, its relation to another, and that word.
_Link = tuple[str, str, str]


class Readings:
    """Compares parses by the relations between their words."""

    def __init__(self) -> None:
        # A word that is tagged differently in two places may get two lemmas. The first is kept.
        self._lemmas: dict[str, str] = {}

    def _links(self, derivation: Derivation) -> set[_Link]:
        links = set()
        for condition in interpret([(derivation, range(len(derivation.words)))]).walk():
            if condition.kind == RELATION:
                words = [referent.word for referent in condition.referents if referent.word]
                names = [self._lemmas.setdefault(word.form, word.lemma) for word in words]
                if len(names) == 2 and "be" not in names:
                    links.add((names[0], condition.symbol, names[1]))
        return links

    def disagree(self, one: Derivation, other: Derivation) -> bool:
        """Whether they have nearly the same words, and relate them in different ways."""
        first, second = self._links(one), self._links(other)
        words = [{word for link in links for word in link[::2]} for links in (first, second)]
        shared = words[0] & words[1]
        if min(len(own - shared) for own in words) > 2:
            return False
        return any({head, dependent} <= shared for head, _, dependent in first ^ second)

    def closest(
        self, ones: Sequence[Derivation], others: Sequence[Derivation]
    ) -> tuple[Derivation, Derivation]:
        """The pair that is best by its probability and by the relations that it shares."""
        sides = ([(own, self._links(own)) for own in side] for side in (ones, others))
        (one, _), (other, _) = max(product(*sides), key=lambda pair: _merit(*pair))
        return one, other


def _merit(one: tuple[Derivation, set[_Link]], other: tuple[Derivation, set[_Link]]) -> float:
    return (one[0].score or 0) + (other[0].score or 0) + _AGREEMENT * len(one[1] & other[1])
