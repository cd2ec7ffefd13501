"""A DRS as the labeller sees it: mentions and edges, and the features of each."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from spacy_ccg.semantics import words
from spacy_ccg.semantics.discourse import Sentence
from spacy_ccg.semantics.drs import (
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
from spacy_ccg.semantics.sbn.hints import Hints
from spacy_ccg.semantics.sbn.units import Row
from spacy_ccg.semantics.wordnet import WordClass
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

    def __init__(self, sentences: Iterable[Sentence], drs: DRS, labeller: Labeller) -> None:
        self.labeller = labeller
        self._hints = Hints(Row(sentences, drs), labeller)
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
        self._types: dict[tuple[Referent, str], str] = {}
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

    def join(self, modifier: Referent, head: Referent) -> None:
        """Make one word of "credit card"."""
        self.compounds[head] = self._compound(modifier, head)

    def _compound(self, modifier: Referent, head: Referent) -> str:
        first, last = _word(modifier), _word(head)
        between = "~" if last.kind == words.NAME else "_"
        return f"{self.compounds.get(modifier, first.form)}{between}{self._lemma(head)}"

    def _lemma(self, referent: Referent) -> str:
        return self.compounds.get(referent) or _word(referent).lemma

    def spellings(self, mention: Mention) -> dict[str, str]:
        """What the PMB may call a word, under the names by which labels refer to each."""
        referent, condition = mention
        word, symbol = condition.word, condition.symbol
        if word is referent.word:
            symbol = self.compounds.get(referent, symbol)
        found = {"$": symbol, "$form": word.form, "$lemma": word.lemma}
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

    def _class(self, referent: Referent) -> WordClass:
        said = self._said[referent]
        letter = next((c.detail for c in said if c.kind == PREDICATE), "n")
        return self.labeller.word_class(self._lemma(referent), letter)

    def _type(self, referent: Referent) -> str:
        """A coarse class of any referent."""
        key = referent, self._lemma(referent)
        if key not in self._types:
            self._types[key] = self._find_type(referent)
        return self._types[key]

    def _find_type(self, referent: Referent) -> str:
        word = _word(referent)
        if referent in self.constants or referent.sort == PROPOSITION_SORT:
            return "person" if referent in self.constants else "proposition"
        if word.kind == words.NAME:
            name = self.labeller.best("name", name_features(self.labeller, word.lemma))
            return f"name{self._class(referent).field}" if name == "thing" else "person"
        if word.kind in (words.PRONOUN, words.WH):
            is_person = any(c.symbol in ("male", "female", "person") for c in self._said[referent])
            return "person" if is_person else word.form
        if word.kind == words.DATE:
            return word.detail
        found = self._class(referent)
        return "person" if found.gender else f"{word.kind}{found.field}"

    def _context(self, referent: Referent) -> Iterator[str]:
        for edge in self._edges_at(referent):
            is_source = edge.source is referent
            other = edge.target if is_source else edge.source
            link = f"{is_source}:{edge.condition.symbol}"
            yield from (link, f"{link}:{self._type(other)}", f"{link}={self._lemma(other)}")
        yield from (f"said={c.kind}" for c in self._said[referent][:_MOST_NEIGHBOURS])

    def concept_features(self, mention: Mention) -> list[str]:
        """For the clauses that a word brings."""
        referent, condition = mention
        word, symbol = condition.word, self.spellings(mention)["$"]
        kind = f"{word.kind},{condition.kind},{condition.detail},{word is referent.word}"
        context = list(self._context(referent))
        features = [kind, f"{kind}={symbol}", f"{kind}~{word.form}", f"{kind},{word.tag}"]
        label, concepts = self._hints.label(word), self._hints.concepts(word)
        features += [f"sbn={label}", f"{kind},sbn={label}", *(f"sbn={c},{label}" for c in concepts)]
        features += [f"{kind},{word.category.shape}", *(f"{kind},{item}" for item in context)]
        if word.kind == words.NAME:
            return features + name_features(self.labeller, symbol)
        field, broad, narrow, _ = self._class(referent)
        counted = f"{kind},{'said=cardinality' in context}"
        return [
            *features,
            *(f"{symbol},{item}" for item in context),
            *(f"{kind},{name}" for name in (f"f{field}", f"b{broad}", f"n{narrow}")),
            *(f"{counted},{name}" for name in (f"f{field}", f"b{broad}", symbol)),
            f"{kind},ends={word.form[-3:]}",
            f"{kind},starts={symbol[:2]}",
        ]

    def sense_features(self, mention: Mention) -> list[str]:
        """For a word's WordNet sense, and the spelling that this belongs to."""
        word, spellings = mention.condition.word, self.spellings(mention)
        kind, symbol = f"{word.kind},{mention.condition.detail}", spellings["$"]
        known = [
            f"{kind},{name}.{letter},{name == '$' or spelling == symbol}"
            for name, spelling in spellings.items()
            for letter in "nvar"
            if self.labeller.word_class(spelling, letter).field
        ]
        own = f"{symbol}.{mention.condition.detail}"
        context = (*self._context(mention.referent), word.category.shape, word.form)
        for lemma, letter, number in (c.rsplit(".", 2) for c in self._hints.concepts(word)):
            for name in [name for name, spelling in spellings.items() if spelling == lemma][:1]:
                known += f"sbn={name},{letter}.{number}", f"sbn={name},{letter}.{number},{kind}"
            known.append(f"sbn={lemma}.{letter}.{number}")
        return [kind, f"{kind},{word.tag}", own, symbol, *known, *(f"{own},{c}" for c in context)]

    def role_features(self, edge: Edge) -> list[str]:
        """For the name and the direction of a relation."""
        source, target, condition = edge
        head, word = self._lemma(source), _word(source)
        link = f"{condition.symbol},{source.sort}{target.sort}"
        upper, lower = self._class(source), self._class(target)
        frame = "+".join(
            sorted({e.condition.symbol for e in self._edges_at(source) if e.source is source})
        )
        is_transitive = "agent" in frame and "patient" in frame
        heads = ["", f"={head}", f"f{upper.field}", f"b{upper.broad}", f"n{upper.narrow}"]
        heads += [f"t{self._type(source)}", f"={head.split('_')[0]}.", f"/{word.category.shape}"]
        ends = ["", f"={self._lemma(target)}", f"t{self._type(target)}", f"b{lower.broad}"]
        features = [f"{link},{one},{other}" for one in heads for other in ends]
        features += [f"{link},{one},{shape}" for one in heads for shape in (frame, is_transitive)]
        features += [f"{link},n{lower.narrow}", f"{link},{condition.word.category.shape}"]
        features += [f"{link},{source.tense},{self._type(target)}", f"{link},{word.kind}"]
        features += [f"{source.sort}>{other}" for other in ends] + [f"{one}>" for one in heads]
        features += [f"{link},said={c.kind}" for c in self._said[target][:_MOST_NEIGHBOURS]]
        role = self._hints.role(word, _word(target))
        features += [f"sbn={role}", f"sbn={role},{link}", f"sbn={role},={head}"]
        features += [f"sbn={role},{link},{self._hints.label(own)}" for own in (word, _word(target))]
        if pair := self.modifier_of(edge):
            is_known = bool(self.labeller.word_class(self._compound(*pair), "n").field)
            features += [f"compound={is_known}", f"compound={is_known},{link}"]
            features += [f"compound,{_word(pair[0]).tag},{_word(pair[1]).tag}"]
        return features

    def tense_features(self, event: Referent) -> list[str]:
        """For whether an event has a time, and which."""
        word, marker = _word(event), self._tenses.get(event, NO_WORD)
        clues = word.category, word.tag, word.lemma, marker.form, self._operators[event]
        roles = (f"{e.source is event}:{e.condition.symbol}" for e in self._edges_at(event))
        pair = f"{marker.lemma},{word.category.split(']')[0]}"
        return [f"{event.sort}{event.tense},{clue}" for clue in ("", pair, *clues, *roles)]


def _word(referent: Referent) -> Word:
    return referent.word or NO_WORD
