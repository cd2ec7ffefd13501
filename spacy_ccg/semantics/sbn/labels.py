"""The labeller's choices for one text: each unit's concepts, their times, and the roles between.

A unit's label is a piece of SBN, such as `person.n.01 Role +1 $.x.00`, where `OWN` is the word's
own concept and a constant may be a name from `spellings.constants`.
"""

from collections.abc import Iterator
from functools import cache
from itertools import islice

import numpy as np

from spacy_ccg.semantics import words
from spacy_ccg.semantics.labeller import LabelFilter, Labeller, batches
from spacy_ccg.semantics.sbn.features import ConceptFeatures, Placed, RowFeatures
from spacy_ccg.semantics.sbn.notation import Node, nodes_of, parse, safe
from spacy_ccg.semantics.sbn.spellings import NAME, VALUE, Spelling, constants
from spacy_ccg.semantics.sbn.units import Row, Unit
from spacy_ccg.semantics.values import has_no_age, is_plain_value

OWN = "$.x.00"
LINKED = "linked"
# After a role, the sign that it leads from the earlier concept to the later one, or back.
FORWARD, BACKWARD = ">", "<"
# After a tense, the sign that the time stands outside its concept's box.
OUTSIDE = "^"

# A role is kept from this probability on. Below a half, since Smatch also counts those missed.
_LIKELY = 0.35
_NEVER_DROPPED = frozenset({words.NOUN, words.NAME, words.NUMBER, words.DATE})
# A concept may have several roles of these names.
_REPEATED = frozenset({"Sub", "Time", "Attribute", "Manner", "Location", "EQU", "Degree", "Theme"})


class Labels:
    """What the labeller says of a text.

    Attributes:
        placed: The concepts in order, with their constants and their roles within a unit.
        relations: The discourse relation, such as CONTRAST, at each unit that has one.
        roles: From a concept, by a name, to another; the likeliest first.
    """

    def __init__(self, row: Row, labeller: Labeller) -> None:
        self._units, self._labeller = row.units, labeller
        self.relations: dict[int, str] = {}
        of_units = RowFeatures(row, labeller)
        self.placed = self._concepts(of_units)
        features = ConceptFeatures(of_units, self.placed)
        timed = [number for number, own in enumerate(self.placed) if may_have_tense(own.node)]
        tenses = labeller.best("sbn tense", timed, features.tenses)
        self.tenses = {self.placed[n].node: tense for n, tense in zip(timed, tenses, strict=True)}
        self.roles = self._roles(features)

    def _filter(self, place: int) -> LabelFilter | None:
        """A noun or a number that the DRS has must have a concept."""
        unit = self._units[place]
        if unit.word.kind == words.NUMBER and unit.is_content:
            subjects = (self._units[other].word for other in _subjects(unit))
            if any(map(has_no_age, subjects)) and unit.lemma[-1].isdigit():
                return is_plain_value
        return bool if unit.is_content and unit.word.kind in _NEVER_DROPPED else None

    def _concepts(self, features: RowFeatures) -> list[Placed]:
        """A unit that another takes in, as "medal" does "gold", has no concepts of its own."""
        places = list(range(len(self._units)))
        labels = self._labeller.best("sbn concept", places, features.concepts, self._filter)
        senses = self._senses(features, labels)
        found: list[Placed] = []
        covered: set[int] = set()
        for place, label in enumerate(labels):
            if place in covered or not label:
                continue
            relation, nodes = _copy_of(label)
            if relation:
                self.relations[place] = relation
            for rank, node in enumerate(nodes):
                if node.concept == OWN:
                    node.concept, spelling = senses[place]
                    covered.update(spelling.covers)
                for number, (role, value) in enumerate(node.roles):
                    if isinstance(value, str) and value.lstrip('"').startswith("$"):
                        known = constants(self._units, place)
                        spelling = known.get(value, known[NAME if value[0] == '"' else VALUE])
                        node.roles[number] = role, spelling.text
                        covered.update(spelling.covers)
                found.append(Placed(node, place, label, rank))
        return [placed for placed in found if placed.place not in covered]

    def _senses(self, features: RowFeatures, labels: list[str]) -> dict[int, tuple[str, Spelling]]:
        """The likeliest concept for each unit whose label has `OWN`."""
        choices = [features.options(n, label) for n, label in enumerate(labels) if OWN in label]
        found = {
            choice.place: (safe(choice.concepts[0]), choice.spellings[0]) for choice in choices
        }
        for batch in batches([choice for choice in choices if len(choice.concepts) > 1]):
            scores = self._labeller.weights("sbn sense").scores(features.senses(batch), 1)
            left = iter(scores.ravel().tolist())
            for place, concepts, spellings, *_ in batch:
                own = list(islice(left, len(concepts)))
                best = own.index(max(own))
                found[place] = safe(concepts[best]), spellings[best]
        return found

    def _roles(self, features: ConceptFeatures) -> list[tuple[Node, str, Node]]:
        labeller, pairs = self._labeller, list(features.pairs())
        column = labeller.labels["sbn link"].index(LINKED)
        chances = labeller.probabilities("sbn link", pairs, features.links)[:, column]
        likely = np.flatnonzero(chances >= _LIKELY)
        pairs = [pairs[number] for number in likely.tolist()]
        shares = labeller.probabilities("sbn role", pairs, features.roles)
        rows, bests = np.arange(len(pairs)), shares.argmax(axis=1)
        order = np.argsort(-chances[likely] * shares[rows, bests], kind="stable")
        shares[rows, bests] = 0
        ranked = list(zip(bests.tolist(), shares.argmax(axis=1).tolist(), strict=True))
        roles, taken = [], set[tuple[Node, str]]()
        for number in order.tolist():
            left, right = (self.placed[side].node for side in pairs[number][:2])
            for label in ranked[number]:
                edges = [
                    (left, name[:-1], right) if name[-1] == FORWARD else (right, name[:-1], left)
                    for name in labeller.labels["sbn role"][label].split()
                ]
                if all(edge[1] in _REPEATED or edge[:2] not in taken for edge in edges):
                    taken.update(edge[:2] for edge in edges)
                    roles += edges
                    break
        return roles + list(self._equalities(roles))

    def _equalities(self, roles: list[tuple[Node, str, Node]]) -> Iterator[tuple[Node, str, Node]]:
        """What "be" says that its subject is must be joined to something."""
        joined = {node for role in roles for node in role[::2]}
        firsts = {own.place: own.node for own in self.placed if not own.rank}
        loose = firsts.keys() - {own.place for own in self.placed if own.node in joined}
        for place in sorted(loose):
            for other in _subjects(self._units[place])[:1]:
                if other in firsts:
                    yield firsts[other], "EQU", firsts[place]


def _subjects(predicate: Unit) -> list[int]:
    return [place for place, names in predicate.links.items() if "=<" in names]


_parsed = cache(parse)


def _copy_of(label: str) -> tuple[str, list[Node]]:
    """A label's discourse relation, and new nodes for its concepts."""
    boxes = _parsed(label)
    copies: dict[object, Node] = {node: Node(node.concept) for node in nodes_of(boxes)}
    for node in nodes_of(boxes):
        copies[node].roles = [(role, copies.get(target, target)) for role, target in node.roles]
    return boxes[-1].relation, list(copies.values())


def may_have_tense(node: Node) -> bool:
    """Whether a concept is a verb's or an adjective's."""
    return node.concept.rsplit(".", 2)[1] in "va"
