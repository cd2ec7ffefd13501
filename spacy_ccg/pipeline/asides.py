"""Tokens that the models do not read, and that join the derivation afterwards.

These are emoji, stray apostrophes, and the "or not" of "whether or not". The treebanks have too few
of them to learn from. A sentence of nothing but marks is set aside whole.
"""

import re
from collections.abc import Iterable, Iterator, Sequence

from spacy.strings import StringStore

from spacy_ccg.decoding import Analysis, Result
from spacy_ccg.grammar import Category, Rule
from spacy_ccg.grammar.category import CONJ, atom, conjunct
from spacy_ccg.lang.en.spelling import APOSTROPHES, mended

Step = tuple[Category, Rule]

# Pictographs with their modifiers, joiners and tags, and characters that have no width.
_EMOJI = re.compile(
    "[\U0001f000-\U0001faff☀-➿⬀-⯿\ufe0f\u200b-\u200f\u2060\ufeff\U000e0020-\U000e007f]+"
)
# After these, an emoji stands for a word: "I ❤ cats".
_LEAD_WORDS = frozenset("i we a an the my your".split())
_TAGS = {"or": ("CC", "CCONJ"), "not": ("RB", "PART")}
_CACHE_SIZE = 32768

_plain_words: set[int] = set()


def needs_asides(orths: list[int], strings: StringStore) -> bool:
    """A quick test, which spares most sentences the full one."""
    if len(_plain_words) > _CACHE_SIZE:
        _plain_words.clear()
    for orth in set(orths) - _plain_words:
        text = strings[orth]
        if text in APOSTROPHES or text.lower() == "whether" or _EMOJI.fullmatch(text):
            return True
        _plain_words.add(orth)
    return _has_no_words(strings[orth] for orth in orths)


def _has_no_words(texts: Iterable[str]) -> bool:
    return not any(character.isalnum() for text in texts for character in text)


class Asides:
    """The tokens of one sentence that the models do not read. Its words count from 0.

    Attributes:
        spellings: What the models read in place of a word.
        tags: The fine and the coarse tag of each token that they do not read.
    """

    def __init__(self, words: Sequence[str]) -> None:
        self._words, self.spellings = [word.lower() for word in words], mended(words)
        lower, is_empty = self._words, _has_no_words(words)
        self.tags: dict[int, tuple[str, str]] = {}
        for place, word in enumerate(lower):
            is_emoji = _EMOJI.fullmatch(word) and not (place and lower[place - 1] in _LEAD_WORDS)
            if is_empty or is_emoji or self.spellings.get(place) == "":
                self.tags[place] = "NFP", "PUNCT"
            elif lower[place : place + 3] == ["whether", "or", "not"]:
                self.tags |= {place + 1: _TAGS["or"], place + 2: _TAGS["not"]}
        self.kept = [place for place in range(len(words)) if place not in self.tags]

    def finish(self, result: Result) -> Result:
        """The result for all the words, from that for the kept ones."""
        analyses = [Analysis(list(self._restore(steps)), score) for steps, score in result.analyses]
        return Result(analyses, result.reason)

    def _restore(self, steps: list[Step]) -> Iterator[Step]:
        first = self.kept[0] if self.kept else len(self._words)
        yield from map(self._mark, range(first))
        places = iter(self.kept)
        for category, rule in steps:
            yield category, rule
            if rule is not Rule.LEAF:
                continue
            if (place := next(places)) == first:
                yield from [(category, Rule.LEFT_PUNCTUATION)] * first
            while (place := place + 1) in self.tags:
                if self._words[place] == "or":
                    yield CONJ, Rule.LEAF
                elif self._words[place] == "not":
                    yield category, Rule.LEAF
                    yield from (
                        (conjunct(category), Rule.CONJUNCTION),
                        (category, Rule.COORDINATION),
                    )
                else:
                    yield from (self._mark(place), (category, Rule.RIGHT_PUNCTUATION))

    def _mark(self, place: int) -> Step:
        word = self._words[place]
        name = word if word in (",", ";", ":") else "RQU" if word in APOSTROPHES else "."
        return atom(name), Rule.LEAF
