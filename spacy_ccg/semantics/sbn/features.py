"""Describes the decisions about one text's SBN to the labeller."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from spacy_ccg.semantics import words
from spacy_ccg.semantics.labeller import Labeller, name_features
from spacy_ccg.semantics.sbn import templates
from spacy_ccg.semantics.sbn.notation import Node
from spacy_ccg.semantics.sbn.senses import concepts_of, sense_record
from spacy_ccg.semantics.sbn.spellings import Spelling, constants, lemmas
from spacy_ccg.semantics.sbn.templates import PairRecord, SenseRecord, SpellingRecord, WordRecord
from spacy_ccg.semantics.sbn.units import Row, Unit
from spacy_ccg.semantics.templates import Array, Features, Record, hashed, spread
from spacy_ccg.semantics.wordnet import bundled_wordnet

# The name under which the labeller keeps the late senses of its training data.
SEEN_SENSES = "sbn senses"

_LETTERS = {words.VERB: "v", words.ADJECTIVE: "a", words.ADVERB: "r"}
_SMALL_WORDS = frozenset({words.PREPOSITION, words.WH, words.MARK})
# Concepts are paired with this many units' before them, and a pronoun with more.
_WINDOW, _PRONOUN_WINDOW = 3, 10


class Placed(NamedTuple):
    """A concept, the place of the unit that gave it, that unit's label, and its rank in that."""

    node: Node
    place: int
    label: str
    rank: int


class Options(NamedTuple):
    """The concepts that may stand for a word itself, with their spellings and records."""

    place: int
    concepts: list[str]
    spellings: list[Spelling]
    senses: list[Array]
    records: list[Record]


class RowFeatures:
    """The features of the decisions about units: their labels, and their senses."""

    def __init__(self, row: Row, labeller: Labeller) -> None:
        self.units, self._labeller = row.units, labeller
        self.lemmas = [lemmas(row.units, place) for place in range(len(row.units))]
        own = hashed([*map(self._record, row.units), WordRecord()], len(WordRecord._fields))
        # The last row is blank, and stands for what lies outside a sentence.
        sentences = np.array([*(unit.sentence for unit in row.units), -1])
        near = (np.arange(len(row.units))[:, None] + templates.OFFSETS).clip(-1, len(row.units))
        near[sentences[near] != sentences[:-1, None]] = -1
        around = own[near, : templates.NEAR_FIELDS].reshape(
            -1, near.shape[1] * templates.NEAR_FIELDS
        )
        self.table = np.concatenate([own[:-1], around], axis=1)

        links = [
            (place, other, name)
            for place, unit in enumerate(row.units)
            for other, names in unit.links.items()
            for name in names
        ]
        others = own[[link[1] for link in links], : templates.LINKED_FIELDS]
        self._links = np.concatenate([hashed([link[2:] for link in links], 1), others], axis=1)
        self._starts = np.searchsorted([link[0] for link in links], np.arange(len(own)))

    def _record(self, unit: Unit) -> Record:
        word, roles = unit.word, unit.roles()
        has_capital = unit.text[:1].isupper()
        is_name = word.kind == words.NAME or (has_capital and not unit.is_first)
        bearer = self._labeller.bearer(word.lemma) if is_name else ""
        return (
            *_of_word(unit.form, unit.lemma, word.tag, word.kind, word.detail, bearer),
            *(unit.entity, has_capital, unit.is_first, unit.is_content, unit.tense),
            *("+".join(roles), "patient>" in roles),
        )

    def links(self, places: Array) -> tuple[Array, Array]:
        """The hashes of all these units' links, and which of the units each belongs to."""
        starts = self._starts[places]
        rows, owners = spread(starts, self._starts[places + 1] - starts)
        return self._links[rows], owners

    def concepts(self, places: Sequence[int]) -> Features:
        """For the concepts and constants that each unit gives."""
        units, (links, owners) = self.table[places], self.links(np.array(places))
        features = Features(len(places)).add(templates.CONCEPT.keys(units))
        features.add(templates.CONCEPT_LINKS.keys(units[owners], links), owners)
        return features.add_each([self._spellings(place) for place in places])

    def _spellings(self, place: int) -> list[str]:
        unit, found = self.units[place], []
        kind = unit.word.kind
        for text, source, covers in self.lemmas[place][1:]:
            found.append(f"{kind},{source}")
            if covers:
                field, _, _, gender = bundled_wordnet().word_class(text, "n")
                found += f"phrase={text}", f"phrase,f{field},{gender}"
        has_capital = unit.text[:1].isupper()
        if has_capital or kind in (words.NUMBER, words.DATE):
            found += (f"{kind},{name}" for name in constants(self.units, place))
        if kind == words.NAME or (has_capital and not unit.is_first):
            found += name_features(unit.word.lemma)
        return found

    def options(self, place: int, label: str) -> Options:
        """The concepts that a unit with this label may have."""
        found, seen = Options(place, [], [], [], []), self._labeller.words(SEEN_SENSES)
        letter = _LETTERS.get(self.units[place].word.kind, "n")
        for number, spelling in enumerate(self.lemmas[place]):
            concepts, senses = concepts_of(spelling.text, letter, not number, seen)
            last = self.units[spelling.covers[-1]] if spelling.covers else None
            covered = (last.form, last.word.tag) if last else ("", "")
            found.concepts.extend(concepts)
            found.spellings.extend([spelling] * len(concepts))
            found.senses.append(senses)
            record = label, spelling.source, len(spelling.covers), *covered
            found.records.extend([record] * len(concepts))
        return found

    def senses(self, choices: Sequence[Options]) -> Features:
        """For each concept of each of these choices."""
        sizes = [len(choice.concepts) for choice in choices]
        places = np.repeat([choice.place for choice in choices], sizes)
        senses = np.concatenate([own for choice in choices for own in choice.senses])
        records = [record for choice in choices for record in choice.records]
        spellings = hashed(records, len(SpellingRecord._fields))
        units, (links, owners) = self.table[places], self.links(places)
        features = Features(len(places)).add(templates.SENSE.keys(senses, spellings, units))
        letters = units[:, [WordRecord._fields.index("letter")]]
        keys = templates.SENSE_LINKS.keys(senses[owners], letters[owners], links)
        return features.add(keys, owners)


@lru_cache(maxsize=32768)
def _of_word(form: str, lemma: str, tag: str, kind: str, detail: str, bearer: str) -> Record:
    """The fields of a `WordRecord` that do not depend on the rest of the text."""
    letter = _LETTERS.get(kind, "n")
    field, broad, narrow, gender = bundled_wordnet().word_class(lemma, letter)
    if kind == words.NAME:
        coarse = f"name{field}" if bearer == "thing" else "person"
    elif kind == words.PRONOUN:
        coarse = "it" if form in ("it", "its", "itself", "there") else "person"
    elif kind == words.NOUN or kind in _LETTERS:
        coarse = "person" if gender else f"{kind}{field}"
    else:
        coarse = detail if kind in (words.DATE, words.NUMBER) else form
    classes = broad, narrow, field, gender
    return form, tag, coarse, lemma, *classes, kind, detail, letter, lemma[:5], form[-3:], bearer


class Pair(NamedTuple):
    """The numbers of two concepts that a role may join, and its `PairRecord`."""

    left: int
    right: int
    record: Record


class ConceptFeatures:
    """The features of the decisions about concepts, which are known by their numbers."""

    def __init__(self, row: RowFeatures, placed: list[Placed]) -> None:
        self._row, self._placed = row, placed
        self._places = np.array([own.place for own in placed], np.intp)
        records = [(*sense_record(own.node.concept), own.label, own.rank) for own in placed]
        senses = hashed(records, len(SenseRecord._fields) + 2)
        self._table = np.concatenate([senses, row.table[self._places]], axis=1)

    def tenses(self, numbers: Sequence[int]) -> Features:
        """For whether each concept has a time, and which."""
        concepts, (links, owners) = self._table[numbers], self._row.links(self._places[numbers])
        features = Features(len(numbers)).add(templates.TENSE.keys(concepts))
        return features.add(templates.TENSE_LINKS.keys(concepts[owners], links), owners)

    def pairs(self) -> Iterator[Pair]:
        """The concepts whose units are near or linked."""
        units, placed = self._row.units, self._placed
        numbers: dict[int, list[int]] = {}
        for number, own in enumerate(placed):
            numbers.setdefault(own.place, []).append(number)
        places = list(numbers)
        ranks = {place: rank for rank, place in enumerate(places)}
        for rank, place in enumerate(places):
            unit = units[place]
            is_pronoun = unit.word.kind == words.PRONOUN
            near = places[max(rank - (_PRONOUN_WINDOW if is_pronoun else _WINDOW), 0) : rank]
            earlier = {p for p in near if is_pronoun or units[p].sentence == unit.sentence}
            earlier.update(p for p in unit.links if p < place and p in ranks)
            for other in sorted(earlier):
                record = self._between(other, place, rank - ranks[other] - 1)
                for left in numbers[other]:
                    for right in numbers[place]:
                        is_same = placed[left].node.concept == placed[right].node.concept
                        yield Pair(left, right, (*record, is_same))

    def _between(self, start: int, end: int, gap: int) -> Record:
        """A `PairRecord` but for its last field."""
        units = self._row.units
        one, other = units[start], units[end]
        names, between, steps = one.links.get(end), "", ""
        for unit in units[max(start + 1, end - 4) : end]:
            if unit.word.kind in _SMALL_WORDS or unit.lemma == "be":
                between = unit.form
        if shared := one.links.keys() & other.links.keys():
            third = max(shared)
            steps = f"{one.links[third][0]} {other.links[third][0]} {units[third].word.kind}"
        path = (
            ("+".join(sorted(names)), names[0], names[-1], True) if names else ("", "", "", False)
        )
        return *path, min(gap, 4), between, steps, one.sentence == other.sentence

    def _of_pairs(self, pairs: Sequence[Pair]) -> tuple[Array, Array, Array]:
        lefts, rights, records = zip(*pairs, strict=True)
        table = self._table
        return table[list(lefts)], table[list(rights)], hashed(records, len(PairRecord._fields))

    def links(self, pairs: Sequence[Pair]) -> Features:
        """For whether any role joins each pair."""
        return Features(len(pairs)).add(templates.LINK.keys(*self._of_pairs(pairs)))

    def roles(self, pairs: Sequence[Pair]) -> Features:
        """For the name and the direction of the role that joins each pair."""
        return Features(len(pairs)).add(templates.ROLE.keys(*self._of_pairs(pairs)))
