"""The ways in which SBN may spell a word, as a concept or as a constant."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from spacy_ccg.semantics import words
from spacy_ccg.semantics.sbn.notation import constant
from spacy_ccg.semantics.sbn.units import Unit
from spacy_ccg.semantics.wordnet import Link, bundled_wordnet

# What labels call a word's value, and its text as a name.
VALUE, NAME = "$", '"$"'

# An ending, and what takes its place in the stem.
_ENDINGS = (
    ("s", ""), ("es", ""), ("ies", "y"), ("ed", ""), ("ed", "e"), ("ied", "y"), ("ing", ""),
    ("ing", "e"), ("er", ""), ("er", "e"), ("ier", "y"), ("est", ""), ("est", "e"), ("iest", "y"),
)  # fmt: skip
_LONGEST_PHRASE = 4
# How far after its verb a particle may stand.
_PARTICLE_REACH = 5
# The lower-case words that may stand inside a name or a title.
_IN_NAMES = frozenset({"of", "the", "and", "de", "-", "'s", "&", "for", "in", "on", "a", "to"})
_LONGEST_NAME = 12


class Spelling(NamedTuple):
    """A text, how it was found, and the other units that it takes in."""

    text: str
    source: str
    covers: Sequence[int] = ()


def lemmas(units: list[Unit], index: int) -> list[Spelling]:
    """The lemma of a unit, and the other words and phrases of WordNet that it may stand for."""
    senses, found = bundled_wordnet().senses, dict[str, Spelling]()
    for spelling in _guesses(units, index):
        if not found or any(senses(spelling.text, letter) for letter in "nvar"):
            found.setdefault(spelling.text, spelling)
    return list(found.values())


def _guesses(units: list[Unit], index: int) -> Iterator[Spelling]:
    unit = units[index]
    form, lemma = unit.form, unit.lemma
    yield from (Spelling(lemma, "lemma"), Spelling(form, "form"))
    parts = lemma.split("_")
    # A verb may have a particle after it, and an adjective its degree before it.
    yield Spelling(parts[0 if unit.word.kind == words.VERB else -1], "bare")
    yield Spelling(lemma.replace("-", "_"), "lemma")
    yield Spelling(lemma.replace("-", ""), "lemma")
    yield Spelling(unit.form.rpartition("_")[2], "head")
    for ending, other in _ENDINGS if len(form) > 3 else ():
        if form.endswith(ending):
            stem = form.removesuffix(ending)
            yield Spelling(stem + other, "stem")
            if stem[-1:] == stem[-2:-1]:
                yield Spelling(stem[:-1], "stem")
    for size in range(1, _LONGEST_PHRASE):
        before, after = range(max(index - size, 0), index), range(index + 1, index + 1 + size)
        first, last = ("_".join(u.form for u in units[r.start : r.stop]) for r in (before, after))
        for own, source in ((lemma, ""), (form, " form")):
            if len(before) == size and unit.word.kind != words.PREPOSITION:
                yield Spelling(f"{first}_{own}", f"before{source}", before)
                yield Spelling(f"{first}-{own}", f"before{source}", before)
            if after.stop <= len(units) and unit.word.kind in (words.VERB, words.ADJECTIVE):
                yield Spelling(f"{own}_{last}", f"after{source}", after)
    if unit.word.kind == words.VERB:
        for later in range(index + 2, min(index + _PARTICLE_REACH, len(units))):
            if units[later].word.kind in (words.PREPOSITION, words.ADVERB):
                yield Spelling(f"{lemma}_{units[later].form}", "particle", [later])


def constants(units: list[Unit], index: int) -> dict[str, Spelling]:
    """The constants that a unit may give, by the names that labels have for them."""
    unit, value = units[index], units[index].word.lemma
    texts = {VALUE: constant(re.sub(r"^0+(?=\d+$)", "", value)), NAME: constant(unit.text, True)}
    if unit.word.detail == "clock" and value < "12":
        texts["$pm"] = f"{int(value[:2]) + 12}{value[2:]}"
    if re.fullmatch(r"[1-9]|1[0-2]", value):
        texts |= {"$hour": f"{int(value):02}:00", "$pm": f"{int(value) % 12 + 12}:00"}
    if unit.text[:1].isupper() and (place := _place_of(unit.form)):
        texts['"$place"'] = constant(place, True)
    found = {name: Spelling(text, "") for name, text in texts.items()}
    if (start := _start_of_name(units, index)) < index:
        text = " ".join(other.text for other in units[start : index + 1])
        text = constant(text.replace(" 's", "'s").replace(" - ", "-"), True)
        found['"$long"'] = Spelling(text, "", range(start, index))
    return found


@lru_cache(maxsize=4096)
def _place_of(adjective: str) -> str:
    """The place that an adjective is of: "japan" for "japanese"."""
    wordnet = bundled_wordnet()
    nouns = [
        lemma.replace("_", " ")
        for sense in wordnet.senses(adjective, "a")[:1]
        for synset in wordnet.linked(sense.synset, Link.PERTAINS_TO)
        for lemma in wordnet.lemmas(synset)
        if lemma != adjective
    ]
    return max(nouns, key=lambda noun: (noun[:3] == adjective[:3], -len(noun)), default="")


def _start_of_name(units: list[Unit], index: int) -> int:
    """Where a name such as "War and Peace" starts, which the parser reads as several."""
    start = index
    earliest = max(index - _LONGEST_NAME, 0) if units[index].text[:1].isupper() else index
    for place in reversed(range(earliest, index)):
        unit = units[place]
        is_name = unit.text[:1].isupper() and (unit.word.kind == words.NAME or not unit.is_first)
        if unit.sentence != units[index].sentence or not (is_name or unit.form in _IN_NAMES):
            break
        start = place if is_name else start
    return start
