"""Chooses among the parses of two sentences that share words, so that they relate those alike."""

from collections.abc import Iterator
from dataclasses import replace
from difflib import SequenceMatcher
from itertools import product
from typing import NamedTuple

from spacy_ccg.grammar import Derivation, Node
from spacy_ccg.semantics.discourse import interpret
from spacy_ccg.semantics.drs import RELATION

# The log probability that a parse may give up for each further relation that the two share.
_AGREEMENT, _AGREEMENT_IN_ONE_SCENE = 5.0, 10.0

# A word, its relation to another, and that word.
_Link = tuple[str, str, str]


class Reading(NamedTuple):
    """A parse, and how much lower its log probability is than that of the best one."""

    derivation: Derivation
    cost: float = 0.0


class Readings:
    """Compares parses by the relations between their words."""

    def __init__(self) -> None:
        # A word that is tagged differently in two places may get two lemmas. The first is kept.
        self._lemmas: dict[str, str] = {}
        self._known: dict[Derivation, set[_Link]] = {}

    def _links(self, derivation: Derivation) -> set[_Link]:
        if derivation not in self._known:
            self._known[derivation] = set(self._find_links(derivation))
        return self._known[derivation]

    def _find_links(self, derivation: Derivation) -> Iterator[_Link]:
        for condition in interpret([(derivation, range(len(derivation.words)))]).walk():
            if condition.kind == RELATION:
                words = [referent.word for referent in condition.referents if referent.word]
                names = [self._lemmas.setdefault(word.form, word.lemma) for word in words]
                if len(names) == 2 and "be" not in names:
                    yield names[0], condition.symbol, names[1]

    def disagree(self, one: Derivation, other: Derivation) -> bool:
        """Whether one has nearly all the other's words, and relates them in another way."""
        first, second = self._links(one), self._links(other)
        words = [{word for link in links for word in link[::2]} for links in (first, second)]
        if min(len(words[0] - words[1]), len(words[1] - words[0])) > 2:
            return False
        forms = {*map(str.lower, one.words)} & {*map(str.lower, other.words)}
        shared = (words[0] & words[1]) | {self._lemmas.get(form, form) for form in forms}
        return any({head, dependent} <= shared for head, _, dependent in first ^ second)

    def closest(
        self, ones: list[Reading], others: list[Reading], is_one_scene: bool
    ) -> tuple[Derivation, Derivation]:
        """The pair that is best by its probability and by the relations that it shares."""
        weight = _AGREEMENT_IN_ONE_SCENE if is_one_scene else _AGREEMENT

        def merit(pair: tuple[Reading, Reading]) -> float:
            (one, cost), (other, other_cost) = pair
            return weight * len(self._links(one) & self._links(other)) - cost - other_cost

        one, other = max(product(ones, others), key=merit)
        return one.derivation, other.derivation


def shared_nodes(source: Derivation, target: Derivation) -> Iterator[tuple[Node, int]]:
    """The source's nodes whose words the target has too, with where they start there."""
    one, other = ([word.lower() for word in own.words] for own in (source, target))
    for first, start, size in SequenceMatcher(None, one, other, False).get_matching_blocks():
        for node in source.made_nodes:
            if first <= node.start and node.end <= first + size:
                yield node, start + node.start - first


def tagged_like(source: Derivation, target: Derivation) -> Derivation:
    """The target, with the source's tag and lemma on each word that has one category in both.

    A capital that only the source has is no sign of a name.
    """
    if not (source.tags and source.lemmas and target.tags and target.lemmas):
        return target
    rows = zip(source.words, source.supertags, source.tags, source.lemmas, strict=True)
    known = {(word, category): rest for word, category, *rest in rows}
    tags, lemmas = list(target.tags), list(target.lemmas)
    for place, (word, category) in enumerate(zip(target.words, target.supertags, strict=True)):
        found = known.get((word, category)) or (not place and known.get((word.lower(), category)))
        if found:
            tags[place], lemmas[place] = found
    return replace(target, tags=tuple(tags), lemmas=tuple(lemmas))
