"""A text as SBN sees it: a row of words, with the links that its DRS and derivations give them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from spacy_ccg.analysis.dependencies import dependencies
from spacy_ccg.grammar import Derivation
from spacy_ccg.semantics import words
from spacy_ccg.semantics.discourse import PlacedDerivation
from spacy_ccg.semantics.drs import DRS, EQUALITY, EVENT, RELATION, STATE, TENSE, Referent
from spacy_ccg.semantics.phrases import read_words
from spacy_ccg.semantics.words import Word

# The most links of one unit, which keeps the work linear in the length of a text.
_MOST_LINKS = 12
_NOMINAL = frozenset({words.NOUN, words.NAME, words.PRONOUN, words.NUMBER})


@dataclass(eq=False, slots=True)
class Unit:
    """A word, or a phrase with one meaning, such as a name.

    Attributes:
        text: As the text has it, and `form` and `lemma` as WordNet would spell them.
        entity: The type of the entity that it is part of, if the text has entities.
        links: How it is related to other units, by their places in the row.
        tense: That of its event in the DRS.
        is_content: Whether the DRS has a predicate, a name, a number or a time for it.
    """

    word: Word
    text: str
    form: str
    lemma: str
    entity: str
    sentence: int
    is_first: bool
    links: dict[int, list[str]] = field(default_factory=dict)
    tense: str = ""
    is_content: bool = False

    def roles(self) -> list[str]:
        """The names of the links that lead from it directly, in order."""
        names = (name for names in self.links.values() for name in names)
        return sorted({name for name in names if name[-1] == ">" and " " not in name})


class Row:
    """The units of a text.

    Attributes:
        places: The place of each token's unit.
    """

    def __init__(self, sentences: Iterable[PlacedDerivation], drs: DRS) -> None:
        self.units: list[Unit] = []
        self.places: dict[int, int] = {}
        for number, (derivation, positions) in enumerate(sentences):
            self._add_sentence(number, derivation, list(positions))
        self._add_roles(drs)
        for index, unit in enumerate(self.units):
            if unit.word.tag == "CC":
                self._stand_for_conjuncts(index)

    def place_of(self, word: Word | None) -> int | None:
        """The place of a word of the DRS; None for one that is not spoken."""
        if word is None or not word.tokens or word.kind in (words.ROOT, words.CHANGE):
            return None
        return self.places.get(word.tokens[-1])

    def _link(self, head: int | None, other: int | None, name: str) -> None:
        if head is None or other is None or head == other:
            return
        first, second = self.units[head].links, self.units[other].links
        if other in first or max(len(first), len(second)) < _MOST_LINKS:
            for links, place, text in ((first, other, f"{name}>"), (second, head, f"{name}<")):
                if text not in links.setdefault(place, []):
                    links[place].append(text)

    def _add_sentence(self, number: int, derivation: Derivation, positions: list[int]) -> None:
        texts = dict(zip(positions, derivation.words, strict=True))
        spoken = [word for word in read_words(derivation, positions) if word.kind != words.SILENT]
        entities = dict(zip(positions, derivation.entities, strict=False))
        for word in spoken:
            for token in word.tokens:
                self.places[token] = len(self.units)
            text = " ".join([texts[token] for token in word.tokens]).replace(" - ", "-")
            form = "_".join(text.lower().replace("’", "'").split())
            lemma, entity = word.lemma.replace("~", "_"), entities.get(word.tokens[-1], "")[2:]
            self.units.append(Unit(word, text, form, lemma, entity, number, word is spoken[0]))
        arguments: dict[int | None, list[int | None]] = defaultdict(list)
        for predicate, _, slot, argument in dependencies(derivation):
            head, other = (self.places.get(positions[at]) for at in (predicate, argument))
            self._link(head, other, f"slot{slot}")
            arguments[head].append(other)
        for head, others in arguments.items():
            if head is not None and len(others) == 2:
                word = self.units[head].word
                is_light = word.kind != words.VERB or word.lemma == "be"
                self._link(others[0], others[1], f"via {word.lemma if is_light else 'verb'}")

    def _add_roles(self, drs: DRS) -> None:
        conditions = list(drs.walk())
        # A proposition is linked by way of its first event.
        events: dict[Referent, Referent] = {
            condition.referents[0]: event
            for condition in conditions
            if condition.boxes and condition.referents
            for event in reversed(condition.boxes[0].referents)
            if event.sort in (EVENT, STATE)
        }
        for condition in conditions:
            if condition.kind in (RELATION, EQUALITY):
                head, other = (self.place_of(events.get(r, r).word) for r in condition.referents)
                self._link(head, other, condition.symbol + "." * (condition.referents[1] in events))
            elif condition.detail == TENSE:
                if (place := self.place_of(condition.referents[0].word)) is not None:
                    self.units[place].tense = condition.symbol
            elif not condition.boxes and (place := self.place_of(condition.word)) is not None:
                self.units[place].is_content = True

    def _stand_for_conjuncts(self, index: int) -> None:
        """SBN gives the roles of "Kim and Lee" to a concept at "and"."""
        for place in self._next_head(index):
            self._link(index, place, "conjunct")
            for other, names in list(self.units[place].links.items()):
                for name in list(names) if other != index else ():
                    pair = (index, other) if name.endswith(">") else (other, index)
                    self._link(*pair, f"and {name[:-1]}")

    def _next_head(self, index: int) -> Iterator[int]:
        for place, unit in enumerate(self.units[index + 1 : index + 6], index + 1):
            if unit.word.kind == words.VERB:
                return
            if unit.word.kind in _NOMINAL and unit.word.category.shape in ("N", "NP"):
                yield place
                return
