"""The bundled part of WordNet 3.0: each word's senses, and the links between them."""

from bisect import bisect_left
from enum import IntEnum
from functools import cache, cached_property, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

BUNDLED = Path(__file__).parent.parent / "bundled" / "meaning" / "wordnet.npz"
GENDERS = "", "person", "male", "female"

# How far below the root a noun's broad class lies. The hierarchy of verbs is shallow.
_BROAD_DEPTH = 5
# A sense is common if it is the first, or has this share of a word's uses. Where WordNet
# counted no uses, its order means nothing, and all senses are common.
_COMMON = 0.2


class Link(IntEnum):
    """How one synset leads to another."""

    HYPERNYM = 0
    INSTANCE_OF = 1
    # From an adjective to the head of its cluster: from "huge" to "large".
    SIMILAR = 2
    ANTONYM = 3
    # From an adjective to its noun, or from an adverb to its adjective.
    PERTAINS_TO = 4


_UPWARD = Link.HYPERNYM, Link.INSTANCE_OF, Link.SIMILAR


class Field(IntEnum):
    """Some of the lexicographer files, as `WordNet.field` numbers them."""

    ANIMAL = 6
    ARTEFACT = 7
    FOOD = 14
    PLACE = 16
    PERSON = 19
    PLANT = 21


class Sense(NamedTuple):
    """A word's synset, and how often the word has it in the texts that WordNet counted."""

    synset: int
    frequency: int


class WordClass(NamedTuple):
    """Where WordNet puts a sense. All is empty or 0 for a word that it lacks.

    Attributes:
        field: One more than the number of its lexicographer file, such as that of animals.
        broad: The synset of a hypernym near the top, and `narrow` that of the nearest one.
        gender: One of `GENDERS`; all but the first are for people.
    """

    field: int = 0
    broad: int = 0
    narrow: int = 0
    gender: str = ""


class WordNet:
    """Synsets are numbers from 1. A part of speech is n, v, a or r, or "name" for given names.

    Args:
        arrays: "words" is the sorted lines "LEMMA.PART_OF_SPEECH" in UTF-8. Each word has its
            "sense_counts" rows of "synsets" and "frequencies". Each synset has a row of "fields",
            "genders" and "frames", and its "link_counts" rows of "link_kinds" and "link_targets".
    """

    def __init__(self, arrays: dict[str, NDArray[Any]]) -> None:
        # A view gives its few numbers much sooner than an array does.
        self._arrays = {name: array.data for name, array in arrays.items()}
        self._words = arrays["words"].tobytes().decode().split("\n")
        self._sense_starts, self._link_starts = (
            np.concatenate([[0], arrays[name].cumsum(dtype=np.int64)]).data
            for name in ("sense_counts", "link_counts")
        )
        self.senses = lru_cache(maxsize=32768)(self._senses)
        self.ancestors = lru_cache(maxsize=32768)(self._ancestors)
        self._path = lru_cache(maxsize=32768)(self._find_path)
        self.word_class = lru_cache(maxsize=32768)(self._word_class)

    @cached_property
    def phrases(self) -> frozenset[str]:
        """The entries of several words."""
        return frozenset(w.rpartition(".")[0] for w in self._words if "_" in w or "-" in w)

    def _senses(self, lemma: str, part_of_speech: str) -> tuple[Sense, ...]:
        """A word's senses in WordNet's order, which has the commonest first."""
        word = f"{lemma.replace('~', '_')}.{part_of_speech}"
        row = bisect_left(self._words, word)
        if self._words[row : row + 1] != [word]:
            return ()
        rows = slice(self._sense_starts[row], self._sense_starts[row + 1])
        return tuple(
            map(
                Sense,
                self._arrays["synsets"][rows],
                self._arrays["frequencies"][rows],
                strict=False,
            )
        )

    def common_senses(self, lemma: str, part_of_speech: str) -> list[int]:
        """The synsets that a word is often used for."""
        senses = self.senses(lemma, part_of_speech)
        least = _COMMON * sum(sense.frequency for sense in senses)
        return [sense.synset for sense in senses if sense is senses[0] or sense.frequency >= least]

    def usual_senses(self, lemma: str, part_of_speech: str) -> list[int]:
        """A word's synsets in the field of a common one, such as that of artefacts or motion."""
        fields = set(map(self.field, self.common_senses(lemma, part_of_speech)))
        senses = self.senses(lemma, part_of_speech)
        return [sense.synset for sense in senses if self.field(sense.synset) in fields]

    def is_a(self, synset: int, noun: str, number: int = 1) -> bool:
        """Whether a synset is, or is more specific than, a noun's sense with this number."""
        return self.senses(noun, "n")[number - 1].synset in self.ancestors(synset)

    def linked(self, synset: int, *kinds: Link) -> list[int]:
        """The synsets that links of these kinds lead to."""
        rows = range(self._link_starts[synset], self._link_starts[synset + 1])
        link_kinds, targets = self._arrays["link_kinds"], self._arrays["link_targets"]
        return [targets[row] for row in rows if link_kinds[row] in kinds]

    def _ancestors(self, synset: int) -> frozenset[int]:
        """A synset and all those that are more general."""
        found, waiting = set(), [synset]
        while waiting:
            if (current := waiting.pop()) not in found:
                found.add(current)
                waiting += self.linked(current, Link.HYPERNYM, Link.SIMILAR)
        return frozenset(found)

    def lemmas(self, synset: int) -> list[str]:
        """The words that have this sense."""
        senses = np.flatnonzero(np.asarray(self._arrays["synsets"]) == synset)
        rows = np.searchsorted(self._sense_starts, senses, "right") - 1
        return [self._words[row].rpartition(".")[0] for row in rows]

    def field(self, synset: int) -> int:
        """One more than the number of a synset's lexicographer file."""
        return self._arrays["fields"][synset]

    def gender(self, synset: int) -> str:
        """One of `GENDERS`."""
        return GENDERS[self._arrays["genders"][synset]]

    def frames(self, synset: int) -> list[int]:
        """The numbers of a verb's sentence frames, such as 8 for "Somebody does something"."""
        bits = self._arrays["frames"][synset]
        return [number for number in range(bits.bit_length()) if bits >> number & 1]

    def _find_path(self, synset: int) -> tuple[int, ...]:
        """From the top of the hierarchy down to a synset. One pair of verbs forms a cycle."""
        above = self.linked(synset, *_UPWARD)[:1]
        if not above or synset in self.linked(above[0], *_UPWARD):
            return *above, synset
        return *self._path(above[0]), synset

    def _word_class(self, lemma: str, part_of_speech: str, number: int = 1) -> WordClass:
        """The class of a word's first sense, or of that with the given number."""
        senses = self.senses(lemma, part_of_speech)
        if not 0 < number <= len(senses):
            return WordClass()
        synset = senses[number - 1].synset
        path = self._path(synset)
        broad = path[: _BROAD_DEPTH + 1][-1] if part_of_speech == "n" else path[0]
        return WordClass(self.field(synset), broad, path[-2:][0], self.gender(synset))


@cache
def bundled_wordnet() -> WordNet:
    """The WordNet that the workflow's step `meaning` made."""
    with np.load(BUNDLED) as arrays:
        return WordNet(dict(arrays))
