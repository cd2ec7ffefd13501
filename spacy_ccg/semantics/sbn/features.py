"""What the labeller sees of a text when it chooses SBN's concepts and roles.

The features are of words, WordNet's classes and links. None names a category, so that they hold
for any parser.
"""

from collections.abc import Iterator
from functools import lru_cache
from math import log2
from typing import NamedTuple

from spacy_ccg.semantics import words
from spacy_ccg.semantics.labeller import Labeller, name_features
from spacy_ccg.semantics.sbn.notation import CONCEPT, Node
from spacy_ccg.semantics.sbn.spellings import Spelling, constants, lemmas
from spacy_ccg.semantics.sbn.units import Row
from spacy_ccg.semantics.wordnet import WordClass, bundled_wordnet

_LETTERS = {words.VERB: "v", words.ADJECTIVE: "a", words.ADVERB: "r"}
# Concepts are paired with this many units' before them, and a pronoun with more.
_WINDOW, _PRONOUN_WINDOW = 4, 12
# How many senses are tried of a part of speech that the word was not tagged with.
_OTHER_SENSES = 3


class Placed(NamedTuple):
    """A concept, the place of the unit that gave it, that unit's label, and its rank in that."""

    node: Node
    place: int
    label: str
    rank: int


class Sense(NamedTuple):
    """A concept that a unit may have, with its features."""

    concept: str
    spelling: Spelling
    features: list[str]


class Features:
    """The features of each decision about one text."""

    def __init__(self, row: Row, labeller: Labeller) -> None:
        self._units, self._labeller = row.units, labeller
        self.lemmas = [lemmas(row.units, index) for index in range(len(row.units))]
        self.constants = [constants(row.units, index) for index in range(len(row.units))]
        self._types = [self._type(index) for index in range(len(row.units))]
        self._context = lru_cache(maxsize=64)(self._find_context)

    def _letter(self, index: int) -> str:
        return _LETTERS.get(self._units[index].word.kind, "n")

    def _class(self, index: int) -> WordClass:
        return bundled_wordnet().word_class(self._units[index].lemma, self._letter(index))

    def _bearer(self, index: int) -> str:
        """Whether a name is a man's, a woman's or a thing's."""
        lemma = self._units[index].word.lemma
        return self._labeller.best("name", name_features(self._labeller, lemma))

    def _type(self, index: int) -> str:
        """A coarse class of any unit."""
        word, found = self._units[index].word, self._class(index)
        if word.kind == words.NAME:
            return f"name{found.field}" if self._bearer(index) == "thing" else "person"
        if word.kind == words.PRONOUN:
            return "it" if word.form in ("it", "its", "itself", "there") else "person"
        if word.kind in (words.NOUN, *_LETTERS):
            return "person" if found.gender else f"{word.kind}{found.field}"
        return word.detail if word.kind in (words.DATE, words.NUMBER) else word.form

    def _near(self, index: int, offset: int) -> tuple[str, str, str]:
        """The form, tag and type of a neighbour in the same sentence."""
        place, units = index + offset, self._units
        if not 0 <= place < len(units) or units[place].sentence != units[index].sentence:
            return "", "", ""
        return units[place].form, units[place].word.tag, self._types[place]

    def _find_context(self, index: int) -> list[str]:
        """The words around a unit, and those that it is linked to."""
        found = []
        for offset in (-2, -1, 1, 2):
            form, tag, kind = self._near(index, offset)
            found += [f"{offset}={form}", f"{offset}/{tag}"] + [f"{offset}:{kind}"] * (
                abs(offset) == 1
            )
        for place, names in self._units[index].links.items():
            other, broad = self._units[place], self._class(place).broad
            found.append(f"with={other.lemma}")
            for name in names:
                found += name, f"{name}:{self._types[place]}", f"{name}={other.lemma}"
                found += [f"{name}b{broad}"] * bool(broad)
        return [*dict.fromkeys(found), f"frame={self._frame(index)}"]

    def _frame(self, index: int) -> str:
        links = self._units[index].links.values()
        return "+".join(
            sorted({n for names in links for n in names if n[-1] == ">" and " " not in n})
        )

    def concepts(self, index: int) -> list[str]:
        """For the concepts and constants that a unit gives."""
        unit, context = self._units[index], self._context(index)
        word, (field, broad, narrow, gender) = unit.word, self._class(index)
        kind = f"{word.kind},{word.detail}"
        shape = f"{unit.text[:1].isupper()},{unit.is_first}"
        sources = sorted({spelling.source for spelling in self.lemmas[index]})
        features = [
            "",
            kind,
            f"={unit.form}",
            f"={unit.lemma},{word.kind}",
            f"={unit.form},{word.tag}",
        ]
        features += f"/{word.tag},{shape}", f"{kind},{sources}", f"ends={unit.form[-3:]}"
        features += (f"{word.kind},{name}" for name in (f"f{field}", f"b{broad}", f"n{narrow}"))
        features += f"{word.kind},{gender}", f"starts={unit.lemma[:5]},{word.kind}"
        features += (f"{word.kind},{name}" for name in self.constants[index])
        features += f"{word.kind},content={unit.is_content}", f"{unit.lemma},{unit.is_content}"
        features += [f"{unit.lemma},{word.tag},{self._near(index, 1)[1]},{self._near(index, 2)[1]}"]
        features += (f"{word.kind},{item}" for item in context)
        features += (f"{unit.lemma},{item}" for item in context)
        for spelling in self.lemmas[index]:
            if spelling.covers:
                found = bundled_wordnet().word_class(spelling.text, "n")
                features += f"phrase={spelling.text}", f"phrase,f{found.field},{found.gender}"
        if word.kind == words.NAME or shape == "True,False":
            features += name_features(self._labeller, word.lemma)
            features += (
                f"bearer={self._bearer(index)}",
                f"bearer={self._bearer(index)},{word.detail}",
            )
        return features

    def senses(self, index: int, label: str) -> list[Sense]:
        """The concepts that may stand for the word itself, in a unit with this label."""
        wordnet, unit, context = bundled_wordnet(), self._units[index], self._context(index)
        own, tag = self._letter(index), unit.word.tag
        links = [name for names in unit.links.values() for name in names]
        frame = context[-1]
        found = []
        for spelling in self.lemmas[index]:
            for letter in "nvar":
                senses = wordnet.senses(spelling.text, letter)
                is_fallback = not senses and letter == own and spelling is self.lemmas[index][0]
                kind = f"{spelling.source}.{letter}"
                shared = [f"{kind},{tag}", f"{kind},{own},{label}", f"{kind},{frame}"]
                shared += f"{spelling.text}.{letter}", f"{spelling.text}.{letter},{tag}"
                shared += (f"{letter},{own},{name}" for name in links)
                if spelling.covers:
                    last = self._units[spelling.covers[-1]]
                    shared += (
                        f"{kind},{last.word.tag}",
                        f"{kind}={last.form}",
                        f"{kind},{len(spelling.covers)}",
                    )
                if is_fallback:
                    found.append(Sense(f"{spelling.text}.{letter}.01", spelling, [*shared, "new"]))
                total = sum(sense.frequency for sense in senses) + len(senses)
                limit = None if letter == own else _OTHER_SENSES
                for number, (synset, frequency) in enumerate(senses[:limit], 1):
                    concept = f"{spelling.text}.{letter}.{number:02}"
                    field, broad, narrow, _ = wordnet.word_class(spelling.text, letter, number)
                    share = round(-1.5 * log2((frequency + 1) / total))
                    features = [*shared, concept, f"{concept},{tag}", f"{concept},{label}"]
                    features += (
                        f"{letter}#{min(number, 6)}",
                        f"{letter}%{share}",
                        f"{letter}%{share},{number == 1}",
                    )
                    features += (
                        f"s{synset}",
                        f"f{field}",
                        f"b{broad}",
                        f"n{narrow}",
                        f"f{field},{label}",
                    )
                    features += (f"{concept},{item}" for item in context)
                    features += (f"f{field},{item}" for item in context if item[0] not in "-12")
                    features += (f"n{narrow},{item}" for item in context if item.startswith("with"))
                    features += (f"frame{n},{frame}" for n in wordnet.frames(synset))
                    found.append(Sense(concept, spelling, features))
        return found

    def tense(self, placed: Placed) -> list[str]:
        """For whether a concept has a time, and which."""
        index, unit = placed.place, self._units[placed.place]
        own = f"{_parts(placed)[1]},{unit.tense}"
        before = [self._near(index, -distance)[0] for distance in (1, 2, 3)]
        clues = ["", unit.word.tag, unit.lemma, placed.label, str(unit.is_first), f"{before[:2]}"]
        clues += (f"after={form},{unit.word.tag}" for form in before)
        clues += (
            f"slot={self._units[place].form},{names[0]}" for place, names in unit.links.items()
        )
        return [own[0], *(f"{own},{clue}" for clue in (*clues, *self._context(index)))]

    def pairs(self, placed: list[Placed]) -> Iterator[tuple[Placed, Placed, int]]:
        """The concepts that a role may join, with the number of units with concepts between."""
        by_place: dict[int, list[Placed]] = {}
        ranks: dict[int, int] = {}
        places: list[int] = []
        for right in placed:
            if right.place not in by_place:
                ranks[right.place] = len(places)
                places.append(right.place)
            by_place.setdefault(right.place, []).append(right)
            unit, rank = self._units[right.place], ranks[right.place]
            is_pronoun = unit.word.kind == words.PRONOUN
            near = places[max(rank - (_PRONOUN_WINDOW if is_pronoun else _WINDOW), 0) : rank]
            near = [p for p in near if is_pronoun or self._units[p].sentence == unit.sentence]
            for place in sorted(
                {*near, *(p for p in unit.links if p in ranks and p < right.place)}
            ):
                yield from ((left, right, rank - ranks[place] - 1) for left in by_place[place])

    def _between(self, left: Placed, right: Placed) -> list[str]:
        """The last few small words between two concepts."""
        small = (words.PREPOSITION, words.WH, words.MARK)
        units = self._units[max(left.place + 1, right.place - 4) : right.place]
        return [unit.form for unit in units if unit.word.kind in small or unit.lemma == "be"]

    def link(self, left: Placed, right: Placed, gap: int) -> list[str]:
        """For whether any role joins two concepts."""
        one, other = self._units[left.place], self._units[right.place]
        names, between = one.links.get(right.place, []), self._between(left, right)
        path, distance = "+".join(sorted(names)), min(gap, 4)
        shapes = [f"{p.label}#{p.rank}{_parts(p)[1]}" for p in (left, right)]
        letters = f"{_parts(left)[1]}{_parts(right)[1]}"
        tags = f"{one.word.tag},{other.word.tag}"
        views = ["", letters, tags, *(f"{side}{s}" for side, s in enumerate(shapes)), f"{shapes}"]
        views += (
            f"{left.node.concept},{_parts(right)[1]}",
            f"{_parts(left)[1]},{right.node.concept}",
        )
        ways = [
            f"path={path}",
            f"gap={distance},{bool(names)}",
            f"{between[-1:]},{distance},{bool(names)}",
        ]
        ways += (f"link={name}" for name in names)
        features = [f"{view},{way}" for view in views for way in ways]
        features += (f"{letters},between={form},{bool(names)}" for form in between)
        features += (f"{shapes[1]},{item}" for item in (one.form, self._types[left.place]))
        features += f"{one.lemma},{other.lemma}", f"{letters},{one.sentence == other.sentence}"
        features += [f"{other.form},{left.node.concept},{path},{one.is_first}"]
        features += [f"{other.word.tag},{left.node.concept == right.node.concept},{bool(names)}"]
        for side, placed in enumerate((left, right)):
            for offset in (-1, 1):
                form, tag, _ = self._near(placed.place, offset)
                features += (f"{side}{offset},{letters},{path},{clue}" for clue in (form, tag))
                features += [f"{side}{offset},{tags},{distance},{tag}"]
            frame = self._frame(placed.place)
            features += [f"{side},{letters},{frame},{distance},{bool(names)}"]
        for place in one.links.keys() & other.links.keys():
            steps = one.links[place][0], other.links[place][0], self._units[place].word.kind
            features += f"{letters},{steps},{path}", f"{shapes},{steps}"
        return features

    def role(self, left: Placed, right: Placed) -> list[str]:
        """For the name and the direction of the role that joins two concepts."""
        names = self._units[left.place].links.get(right.place, [])
        preposition = self._between(left, right)[-1:]
        sides = [self._views(placed) for placed in (left, right)]
        letters = f"{_parts(left)[1]}{_parts(right)[1]}"
        ways = [f"{letters}{'+'.join(sorted(names))}", f"{letters}{preposition}"]
        features = [*ways, *(f"{letters}{name}" for name in names)]
        for side, (placed, views) in enumerate(zip((left, right), sides, strict=True)):
            frame, tag = self._frame(placed.place), self._units[placed.place].word.tag
            features += (f"{side}{view}" for view in views)
            features += (f"{way},{side}{view}" for way in ways for view in views)
            features += (f"{ways[0]},{side}{view},{frame}" for view in views[:3])
            features += [f"{ways[1]},{side}{views[0]},{tag},{'patient>' in frame}"]
            features += (f"{ways[1]},{side}{view},{sides[1 - side][3]}" for view in views[:3])
            features += (f"{letters}{name},{side}{views[0]}" for name in names)
        return [*features, f"{sides[0][0]},{sides[1][0]}", f"{ways[0]},{sides[0][3]},{sides[1][3]}"]

    def _views(self, placed: Placed) -> list[str]:
        """A concept itself, its two classes, its type, and more."""
        lemma, letter, number = _parts(placed)
        wordnet, unit = bundled_wordnet(), self._units[placed.place]
        field, broad, narrow, gender = wordnet.word_class(lemma, letter, int(number))
        kind = "person" if gender else f"f{field}"
        views = [placed.node.concept, f"n{narrow}", f"b{broad}", kind, f"={unit.lemma}"]
        views += [f"{placed.label}#{placed.rank}"]
        senses = wordnet.senses(lemma, letter)[int(number) - 1 : int(number)]
        return views + [
            f"frames{wordnet.frames(sense.synset)}" for sense in senses if letter == "v"
        ]


def _parts(placed: Placed) -> tuple[str, ...]:
    """The lemma, the part of speech and the number of a concept."""
    match = CONCEPT.fullmatch(placed.node.concept)
    assert match is not None
    return match.groups()
