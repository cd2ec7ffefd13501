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
# The kinds of word that a phrase's concept may stand at.
_HEADS = frozenset(words.KINDS) - {words.PREPOSITION, words.DETERMINER, words.WH}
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
    unit, phrases = units[index], bundled_wordnet().phrases
    found = _own_spellings(unit.form, unit.lemma, unit.word.kind == words.VERB)
    for guess in _phrases(units, index):
        if guess[0] in phrases and all(guess[0] != own.text for own in found):
            found = [*found, Spelling(*guess)]
    return found


@lru_cache(maxsize=16384)
def _own_spellings(form: str, lemma: str, is_verb: bool) -> list[Spelling]:
    # A verb may have a particle after it, and an adjective its degree before it.
    guesses = [
        (form, "form"),
        (lemma.split("_")[0 if is_verb else -1], "bare"),
        (lemma.replace("-", "_"), "lemma"),
        (lemma.replace("-", ""), "lemma"),
        (form.rpartition("_")[2], "head"),
    ]
    for ending, other in _ENDINGS if len(form) > 3 else ():
        if form.endswith(ending):
            stem = form.removesuffix(ending)
            guesses.append((stem + other, "stem"))
            if stem[-1:] == stem[-2:-1]:
                guesses.append((stem[:-1], "stem"))
    found = {lemma: Spelling(lemma, "lemma")}
    for text, source in guesses:
        if text not in found and any(bundled_wordnet().senses(text, letter) for letter in "nvar"):
            found[text] = Spelling(text, source)
    return list(found.values())


def _phrases(units: list[Unit], index: int) -> Iterator[tuple[str, str, Sequence[int]]]:
    """The fields of the spellings that would take in other units."""
    unit, kind = units[index], units[index].word.kind
    own = {unit.form: " form", unit.lemma: ""}.items()
    if kind in _HEADS:
        first = ""
        for start in reversed(range(max(index - _LONGEST_PHRASE + 1, 0), index)):
            first = f"{units[start].form}_{first}"
            for text, source in own:
                yield first + text, f"before{source}", range(start, index)
                yield f"{first[:-1]}-{text}", f"before{source}", range(start, index)
    if kind in (words.VERB, words.ADJECTIVE):
        last = ""
        for end in range(index + 1, min(index + _LONGEST_PHRASE, len(units))):
            last += f"_{units[end].form}"
            for text, source in own:
                yield text + last, f"after{source}", range(index + 1, end + 1)
    if kind == words.VERB:
        for later in range(index + 2, min(index + _PARTICLE_REACH, len(units))):
            if units[later].word.kind in (words.PREPOSITION, words.ADVERB):
                yield f"{unit.lemma}_{units[later].form}", "particle", [later]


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
