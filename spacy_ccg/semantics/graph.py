"""A DRS as the labeller of clauses sees it: mentions and edges, and the features of each."""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from spacy_ccg.semantics import clause_templates as templates
from spacy_ccg.semantics import words
from spacy_ccg.semantics.clause_templates import EdgeRecord, MentionRecord, ReferentRecord
from spacy_ccg.semantics.drs import (
    CARDINALITY,
    DRS,
    ENTITY,
    EQUALITY,
    PREDICATE,
    RELATION,
    TENSE,
    THEMATIC_ROLES,
    TIME,
    Condition,
    Referent,
)
from spacy_ccg.semantics.labeller import Labeller, name_features
from spacy_ccg.semantics.templates import Array, Features, Record, Templates, hashed
from spacy_ccg.semantics.wordnet import bundled_wordnet
from spacy_ccg.semantics.words import NO_WORD, Word

PROPOSITION_SORT = "p"
# The PMB has constants for these.
CONSTANTS = {"speaker": '"speaker"', "speakers": '"speaker"', "hearer": '"hearer"'}

_MOST_NEIGHBOURS = 8


class Mention(NamedTuple):
    """What one word says of one referent, by way of its first condition."""

    referent: Referent
    condition: Condition


class Edge(NamedTuple):
    """A relation or an equality. That of "be" goes from its event to the predicate."""

    source: Referent
    target: Referent
    condition: Condition


class Graph:
    """The parts of a DRS that get a label each."""

    def __init__(self, drs: DRS, labeller: Labeller) -> None:
        self._labeller = labeller
        self.mentions: dict[Condition, Mention] = {}
        self.edges: dict[Condition, Edge] = {}
        self.constants: dict[Referent, str] = {}
        # The lemmas of nouns that have taken in the modifiers before them.
        self.compounds: dict[Referent, str] = {}
        self._around: dict[Referent, list[Edge]] = defaultdict(list)
        self._said: dict[Referent, list[Condition]] = defaultdict(list)
        self._tenses: dict[Referent, Word] = {}
        self._operators: dict[Referent, str] = {}
        self._events: dict[Word, Referent] = {}
        self._records: dict[Referent, ReferentRecord] = {}
        self._spellings: dict[Condition, dict[str, str]] = {}
        self._read(drs, "")

    def _read(self, drs: DRS, operator: str) -> None:
        self._operators.update(dict.fromkeys(drs.referents, operator))
        for condition in drs.conditions:
            kind, word, referents = condition.kind, condition.word, condition.referents
            if condition.boxes:
                for box in condition.boxes:
                    self._read(
                        box, f"{kind},{word.lemma},{word.kind == words.ROOT and word.category}"
                    )
            elif kind in (RELATION, EQUALITY):
                source = self._events.get(word, referents[0]) if kind == EQUALITY else referents[0]
                edge = self.edges[condition] = Edge(source, referents[1], condition)
                self._around[edge.source].append(edge)
                self._around[edge.target].append(edge)
            elif kind == TIME and condition.detail == TENSE:
                self._tenses[referents[0]] = word
            elif word.kind in (words.PRONOUN, words.ROOT, words.CHANGE) and (
                condition.symbol in CONSTANTS
            ):
                self.constants[referents[0]] = CONSTANTS[condition.symbol]
            elif referents[0].sort != PROPOSITION_SORT:
                said = self._said[referents[0]]
                if not said or said[-1].word is not word:
                    self.mentions[condition] = Mention(referents[0], condition)
                said.append(condition)
                self._events[word] = referents[0]

    def modifier_of(self, edge: Edge) -> tuple[Referent, Referent] | None:
        """A modifier and the noun straight after it, if the edge joins such."""
        for one, head in (edge[:2], edge[1::-1]):
            if (
                one.tokens
                and head.tokens
                and head.sort == ENTITY
                and one.word is edge.condition.word
            ):
                is_next = 0 < head.tokens[0] - one.tokens[-1] <= 1 + (head in self.compounds)
                return (one, head) if is_next else None
        return None

    def edge_rounds(self) -> tuple[list[Edge], list[Edge]]:
        """The edges that may make compounds, which are labelled first, and the rest."""
        rounds: tuple[list[Edge], list[Edge]] = [], []
        for edge in self.edges.values():
            rounds[self.modifier_of(edge) is None].append(edge)
        return rounds

    def join(self, modifier: Referent, head: Referent) -> None:
        """Make one word of "credit card"."""
        self.compounds[head] = self._compound(modifier, head)
        self._records.pop(head, None)

    def _compound(self, modifier: Referent, head: Referent) -> str:
        first, last = _word(modifier), _word(head)
        between = "~" if last.kind == words.NAME else "_"
        return f"{self.compounds.get(modifier, first.form)}{between}{self._lemma(head)}"

    def _lemma(self, referent: Referent) -> str:
        return self.compounds.get(referent) or _word(referent).lemma

    def spellings(self, mention: Mention) -> dict[str, str]:
        """What the PMB may call a word, under the names by which labels refer to each."""
        referent, condition = mention
        if condition in self._spellings:
            return self._spellings[condition]
        word, symbol = condition.word, condition.symbol
        if word is referent.word:
            symbol = self.compounds.get(referent, symbol)
        found = self._spellings[condition] = {"$": symbol, "$form": word.form, "$lemma": word.lemma}
        found["$bare"] = symbol.split("_")[0 if word.kind == words.VERB else -1]
        if condition.detail == "clock" and symbol < "12":
            found["$pm"] = f"{int(symbol[:2]) + 12}{symbol[2:]}"
        for edge in self._edges_at(referent):
            if edge.source is referent and edge.condition.symbol not in THEMATIC_ROLES:
                found.setdefault("$with", f"{symbol}_{edge.condition.symbol}")
            elif edge.condition.symbol == "manner":
                found.setdefault("$with", f"{symbol}_{_word(edge.target).form}")
        return found

    def _edges_at(self, referent: Referent) -> list[Edge]:
        return self._around[referent][:_MOST_NEIGHBOURS]

    def _record(self, x: Referent) -> ReferentRecord:
        if x not in self._records:
            word, lemma, said = _word(x), self._lemma(x), self._said[x][:_MOST_NEIGHBOURS]
            letter = next((c.detail for c in said if c.kind == PREDICATE), "n")
            field, broad, narrow, gender = bundled_wordnet().word_class(lemma, letter)
            roles = {edge.condition.symbol for edge in self._edges_at(x) if edge.source is x}
            self._records[x] = ReferentRecord(
                lemma,
                self._type(x) or ("person" if gender else f"{word.kind}{field}"),
                *(lemma.partition("_")[0], field, broad, narrow, word.kind, word.tag),
                *(word.category.shape, x.sort, x.tense, "+".join(sorted(roles))),
                "agent" in roles and "patient" in roles,
                "+".join([condition.kind for condition in said]),
                any(condition.kind == CARDINALITY for condition in said),
            )
        return self._records[x]

    def _type(self, x: Referent) -> str:
        """The coarse class of a referent whose word is no common noun, verb or modifier."""
        word = _word(x)
        if x in self.constants or x.sort == PROPOSITION_SORT:
            return "person" if x in self.constants else "proposition"
        if word.kind == words.NAME:
            field = bundled_wordnet().word_class(self._lemma(x), "n").field
            is_thing = self._labeller.bearer(word.lemma) == "thing"
            return f"name{field}{word.detail}" if is_thing else "person"
        if word.kind in (words.PRONOUN, words.WH):
            is_person = any(c.symbol in ("male", "female", "person") for c in self._said[x])
            return "person" if is_person else word.form
        return word.detail if word.kind == words.DATE else ""

    def _table(self, referents: Sequence[Referent]) -> Array:
        return hashed(list(map(self._record, referents)), len(ReferentRecord._fields))

    def _features(
        self, referents: Sequence[Referent], own: Array, alone: Templates, linked: Templates
    ) -> Features:
        """The features of some referents and their records, alone and with each edge."""
        links: list[Record] = []
        sizes = []
        for x in referents:
            sizes.append(len(edges := self._edges_at(x)))
            for source, target, condition in edges:
                other = self._record(target if source is x else source)
                links.append((source is x, condition.symbol, other.lemma, other.type))
        table = np.concatenate([self._table(referents), own], axis=1)
        owners = np.arange(len(referents)).repeat(sizes)
        features = Features(len(referents)).add(alone.keys(table))
        return features.add(linked.keys(table[owners], hashed(links, 4)), owners)

    def _of_mentions(
        self, mentions: Sequence[Mention], alone: Templates, linked: Templates
    ) -> Features:
        records = []
        for mention in mentions:
            (x, condition), symbol = mention, self.spellings(mention)["$"]
            word = condition.word
            kind = f"{word.kind},{condition.kind},{_detail(condition)},{word is x.word}"
            subject = self.subject_of(x)
            spelled = symbol, word.form, word.tag, word.category.shape, word.form[-3:], symbol[:2]
            records.append((kind, *spelled, self._record(subject).type if subject else ""))
        own = hashed(records, len(MentionRecord._fields))
        return self._features([mention.referent for mention in mentions], own, alone, linked)

    def subject_of(self, x: Referent) -> Referent | None:
        """What "be" says is x."""
        edges = self._edges_at(x) if x.is_predicate else ()
        return next((e.condition.referents[0] for e in edges if e.condition.kind == EQUALITY), None)

    def concept_features(self, mentions: Sequence[Mention]) -> Features:
        """For the clauses that each word brings."""
        features = self._of_mentions(mentions, templates.CONCEPT, templates.CONCEPT_LINKS)
        return features.add_each(
            [
                [
                    *name_features(self.spellings(mention)["$"]),
                    f"bearer={self._labeller.bearer(word.lemma)}",
                ]
                if (word := mention.condition.word).kind == words.NAME
                else ()
                for mention in mentions
            ]
        )

    def sense_features(self, mentions: Sequence[Mention]) -> Features:
        """For each word's WordNet sense, and the spelling that this belongs to."""
        features = self._of_mentions(mentions, templates.SENSE, templates.SENSE_LINKS)
        return features.add_each(
            [
                _entries(
                    mention.condition.word.kind,
                    _detail(mention.condition),
                    *self.spellings(mention).items(),
                )
                for mention in mentions
            ]
        )

    def role_features(self, edges: Sequence[Edge]) -> Features:
        """For the name and the direction of each relation."""
        records = []
        for edge in edges:
            pair, compound, tags = self.modifier_of(edge), "", ""
            if pair:
                compound = str(bool(bundled_wordnet().senses(self._compound(*pair), "n")))
                tags = f"{_word(pair[0]).tag} {_word(pair[1]).tag}"
            link = f"{edge.condition.symbol},{edge.source.sort}{edge.target.sort}"
            records.append((link, edge.condition.word.category.shape, compound, tags))
        sources = self._table([edge.source for edge in edges])
        targets = self._table([edge.target for edge in edges])
        own = hashed(records, len(EdgeRecord._fields))
        return Features(len(edges)).add(templates.ROLE.keys(own, sources, targets))

    def tense_features(self, events: Sequence[Referent]) -> Features:
        """For whether each event has a time, and which."""
        records = []
        for event in events:
            category, marker = _word(event).category, self._tenses.get(event, NO_WORD)
            verbs = f"{marker.lemma},{category.partition(']')[0]}"
            records.append((category, marker.form, verbs, self._operators[event]))
        return self._features(events, hashed(records, 4), templates.TENSE, templates.TENSE_LINKS)


@lru_cache(maxsize=16384)
def _entries(kind: str, detail: str, *spellings: tuple[str, str]) -> list[str]:
    """Which of a word's spellings WordNet has, with which parts of speech."""
    return [
        f"{kind},{detail},{name}.{letter},{spelling == spellings[0][1]}"
        for name, spelling in spellings
        for letter in "nvar"
        if bundled_wordnet().senses(spelling, letter)
    ]


def _detail(condition: Condition) -> str:
    """A condition's detail, but not a name's entity tag, which its referent's type has."""
    return "" if condition.word.kind == words.NAME else condition.detail


def _word(referent: Referent) -> Word:
    return referent.word or NO_WORD
