"""Reads the labeller's training examples off gold SBN, which does not say what word gave what."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter
from typing import Any

import numpy as np
from numpy.typing import NDArray

from spacy_ccg.semantics.drs import ENTITY, EVENT, PREDICATE
from spacy_ccg.semantics.graph import Graph
from spacy_ccg.semantics.sbn.boxing import CONTINUATION
from spacy_ccg.semantics.sbn.features import ConceptFeatures, Placed, RowFeatures
from spacy_ccg.semantics.sbn.labels import BACKWARD, FORWARD, LINKED, OUTSIDE, OWN, may_have_tense
from spacy_ccg.semantics.sbn.notation import Box, Node, nodes_of, spell
from spacy_ccg.semantics.sbn.spellings import constants
from spacy_ccg.semantics.sbn.units import Row
from spacy_ccg.semantics.sbn.writing import TIME
from spacy_ccg.workflow.meaning.fitting import Choices, Examples, examples_of

_TENSES = ("EQU", "TPR", "TSU")
_DISCOURSE = (CONTINUATION, "CONTRAST", "EXPLANATION", "RESULT")
_ROUNDS = 5
# The weight of a word that spells a concept or its constant, beside probabilities of at most 1.
_SPELLED = 20.0
# An item leaves its place in the order for a free word that suits it this much better.
_MISPLACED = 0.1


class GoldText:
    """A text's units beside its gold SBN, whose concepts and relations are in their order."""

    def __init__(self, features: RowFeatures, gold: list[Box]) -> None:
        self._units, self._features = features.units, features
        self._constants = [constants(self._units, place) for place in range(len(self._units))]
        self._tenses, times = _tenses(gold)
        self.items: list[Node | Box] = [
            item
            for box in gold
            for item in [box] * (box.relation in _DISCOURSE and bool(box.parent)) + box.members
            if item not in times
        ]
        # Once it is aligned: each unit's concepts, and the one that stands for the word itself.
        self.nodes: dict[int | None, list[Node]] = {}
        self.concepts: dict[int | None, Node] = {}
        self.signs = list(map(_sign, self.items))
        self.keys = [(unit.form, unit.word.kind + unit.word.detail) for unit in self._units]
        self.spelled = np.array(
            [[self._spells(item, place) for place in range(len(self.keys))] for item in self.items]
        )
        for number, item in enumerate(self.items[:-1]):
            if isinstance(item, Node) and ("Role", self.items[number + 1]) in item.roles:
                self.spelled[number] = self.spelled[number + 1]

    def _spells(self, item: Node | Box, place: int) -> float:
        if isinstance(item, Box):
            return 0
        lemma = item.concept.rsplit(".", 2)[0]
        values = {value for _, value in item.roles if isinstance(value, str)}
        if any(spelling.text in values for spelling in self._constants[place].values()):
            return 2
        found = [spelling for spelling in self._features.lemmas[place] if spelling.text == lemma]
        # Of the two words of "fed up" or "gold medal", the head is to have the concept.
        return 0 if not found else 0.5 if found[0].source.startswith("after") else 1

    def examples(self, places: list[int]) -> Iterator[Examples | Choices]:
        """Given the place of each item's unit."""
        features, placed, covered = self._features, list[Placed](), set[int]()
        pairs = sorted(zip(places, self.items, strict=True), key=itemgetter(0))
        labels = dict.fromkeys(range(len(self._units)), "")
        choices, rights = [], []
        for place, group in groupby(pairs, key=itemgetter(0)):
            items = [item for _, item in group]
            nodes = [item for item in items if isinstance(item, Node)]
            lemmas = {spelling.text for spelling in features.lemmas[place]}
            own = next((n for n in reversed(nodes) if n.concept.rsplit(".", 2)[0] in lemmas), None)
            if own:
                self.concepts[place] = own
            self.nodes[place] = nodes
            label = labels[place] = self._label(place, items, own, covered)
            placed += (Placed(node, place, label, rank) for rank, node in enumerate(nodes))
            if own and own.concept in (options := features.options(place, label)).concepts:
                choices.append(options)
                rights.append(options.concepts.index(own.concept))
                covered.update(options.spellings[rights[-1]].covers)
        if choices:
            sizes = [len(options.concepts) for options in choices]
            yield Choices("sbn sense", features.senses(choices), sizes, rights)
        free = [place for place in labels if place not in covered]
        yield from examples_of("sbn concept", features.concepts, {n: labels[n] for n in free})
        yield from self._concept_examples(placed)

    def _concept_examples(self, placed: list[Placed]) -> Iterator[Examples]:
        features, nodes = ConceptFeatures(self._features, placed), [own.node for own in placed]
        tenses = {
            n: self._tenses.get(own, "") for n, own in enumerate(nodes) if may_have_tense(own)
        }
        yield from examples_of("sbn tense", features.tenses, tenses)
        roles = {}
        for pair in features.pairs():
            left, right = nodes[pair.left], nodes[pair.right]
            names = [role + FORWARD for role, other in left.roles if other is right]
            names += [role + BACKWARD for role, other in right.roles if other is left]
            roles[pair] = " ".join(sorted(names))
        links = {pair: LINKED if names else "" for pair, names in roles.items()}
        yield from examples_of("sbn link", features.links, links)
        named = {pair: names for pair, names in roles.items() if names}
        yield from examples_of("sbn role", features.roles, named)

    def _label(
        self, place: int, items: list[Node | Box], own: Node | None, covered: set[int]
    ) -> str:
        known = self._constants[place]
        names = {spelling.text: name for name, spelling in reversed(known.items())}
        copies = {n: Node(OWN if n is own else n.concept) for n in items if isinstance(n, Node)}
        for node, copy in copies.items():
            for role, target in sorted(node.roles, key=lambda pair: pair[0]):
                if isinstance(target, str):
                    copy.roles.append((role, names.get(target, target)))
                    covered.update(known[names[target]].covers if target in names else ())
                elif isinstance(target, Node) and target in copies:
                    copy.roles.append((role, copies[target]))
        boxes = [Box()]
        boxes += [Box(item.relation, boxes[0]) for item in items if isinstance(item, Box)][:1]
        boxes[-1].members = list(copies.values())
        return spell(boxes)


def clause_examples(text: GoldText, row: Row, graph: Graph) -> Iterator[Examples]:
    """Senses and the roles of verbs mean the same in clauses, which have less data."""
    senses, roles = {}, {}
    for mention in graph.mentions.values():
        if node := text.concepts.get(row.place_of(mention.condition.word)):
            lemma, letter, number = node.concept.rsplit(".", 2)
            names = [name for name, own in graph.spellings(mention).items() if own == lemma]
            if names and mention.condition.kind == PREDICATE:
                senses[mention] = f'{names[0]} "{letter}.{number}"'
    for edge in graph.edges.values():
        verb = text.concepts.get(row.place_of(edge.source.word))
        if verb and edge.source.sort == EVENT and edge.target.sort == ENTITY:
            targets = text.nodes.get(row.place_of(edge.target.word), [])
            names = [name for name, target in verb.roles if target in targets]
            if len(names) == 1 and names != ["Time"]:
                roles[edge] = names[0]
    yield from examples_of("sense", graph.sense_features, senses)
    yield from examples_of("role", graph.role_features, roles)


def _tenses(gold: list[Box]) -> tuple[dict[Node, str], set[Node]]:
    """The tense of each concept that has one, and the times that only give tenses."""
    homes = {node: box for box in gold for node in box.members}
    tenses, times = {}, set()
    for node in filter(may_have_tense, nodes_of(gold)):
        for role, time in node.roles:
            if role == "Time" and isinstance(time, Node) and time.concept == TIME:
                for tense in (tense for tense in _TENSES if (tense, "now") in time.roles):
                    tenses[node] = tense + OUTSIDE * (homes[time] is not homes[node])
                    times.add(time)
    return tenses, times


def _sign(item: Node | Box) -> str:
    """An item without its names and numbers."""
    if isinstance(item, Box):
        return item.relation
    values = (
        role if value[0] in '"0123456789' else role + value
        for role, value in item.roles
        if isinstance(value, str)
    )
    return " ".join([item.concept, *values])


def align(texts: list[GoldText]) -> list[list[int]]:
    """The place of each item's unit, in order, by expectation maximisation."""
    seen = Counter(key for text in texts for keys in text.keys for key in keys)
    counts: dict[tuple[str, str], float] = {}
    for number in range(_ROUNDS + 1):
        tables = [_weights(text, counts, seen, is_first=not number) for text in texts]
        counts = defaultdict(float)
        for text, table in zip(texts, tables, strict=True) if number < _ROUNDS else ():
            for sign, shares in zip(text.signs, _posterior(table).tolist(), strict=True):
                for (form, kind), share in zip(text.keys, shares, strict=True):
                    counts[sign, form] += share
                    counts[sign, kind] += share
    return list(map(_best_path, tables))


def _weights(
    text: GoldText, counts: dict[tuple[str, str], float], seen: Counter[str], is_first: bool
) -> NDArray[Any]:
    learned = [
        [
            counts.get((sign, form), 0) / (seen[form] + 3)
            + counts.get((sign, kind), 0) / seen[kind]
            for form, kind in text.keys
        ]
        for sign in text.signs
    ]
    return np.array(learned) + _SPELLED * text.spelled + (0.1 if is_first else 1e-6)


def _posterior(table: NDArray[Any]) -> NDArray[Any]:
    """How likely each item is at each unit, where no item comes before the one above it."""
    forward, backward = table.copy(), np.ones_like(table)
    for row in range(1, len(table)):
        forward[row] *= forward[row - 1].cumsum() / forward[row - 1].sum()
        later = backward[-row] * table[-row]
        backward[-row - 1] = later[::-1].cumsum()[::-1] / later.sum()
    both = forward * backward
    return both / both.sum(axis=1, keepdims=True)


def _best_path(table: NDArray[Any]) -> list[int]:
    scores = np.log(table)
    for row in range(1, len(table)):
        scores[row] += np.maximum.accumulate(scores[row - 1])
    places = [int(scores[-1].argmax())]
    for row in scores[-2::-1]:
        places.append(int(row[: places[-1] + 1].argmax()))
    places.reverse()
    # A few texts are not in the order of their words, as those with "always" are not.
    for item, row in enumerate(table):
        best = max({*range(len(row))} - {*places}, key=row.__getitem__, default=places[item])
        if row[places[item]] < _MISPLACED * row[best]:
            places[item] = best
    return places
