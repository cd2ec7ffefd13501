"""Reads WordNet 3.0's database files into the labeller's table of word classes."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from spacy_ccg.errors import CCGError
from spacy_ccg.semantics.labeller import GENDERS, key_of

_FILES = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}
_PEOPLE = 18
# How far below the root a broad class lies. The hierarchy of verbs is shallow.
_BROAD = {"n": 5, "v": 0, "a": 0, "r": 0}
_DEFINED = {
    "female": re.compile(r"(\S+ ){0,3}(woman|female|girl|wife|mother|sister|daughter)\b"),
    "male": re.compile(r"(\S+ ){0,3}(man|male|boy|husband|father|brother|son)\b"),
}
_DESCRIBED = {
    "female": re.compile(r"\b(she|her|woman|actress|queen|wife|daughter|feminist|soprano)\b", re.I),
    "male": re.compile(r"\b(he|his|man|actor|king|son|statesman|general|president)\b", re.I),
}


class _Synset(NamedTuple):
    field: int
    lemmas: list[str]
    hypernym: int
    is_instance: bool
    gloss: str


def read_word_classes(folder: Path) -> dict[str, NDArray[Any]]:
    """The arrays of `Labeller` for each word's first sense, and the likely sex of given names."""
    if not (folder / "data.noun").exists():
        raise CCGError(f"{folder} does not hold WordNet's data.noun; set vars.wordnet")
    rows = {}
    for letter, name in _FILES.items():
        synsets = dict(_synsets(folder / f"data.{name}"))
        for fields in _records(folder / f"index.{name}"):
            first = int(fields[-int(fields[2])])
            path = [first]
            while (above := synsets[path[0]].hypernym) and above not in path:
                path.insert(0, above)
            broad, synset = path[: _BROAD[letter] + 1][-1], synsets[first]
            row = synset.field + 1, broad, synset.hypernym, GENDERS.index(_gender(synset))
            rows[key_of(f"{fields[0]}.{letter}")] = row
        if letter == "n":
            for given, sex in _given_names(synsets).items():
                rows[key_of(f"{given}.name")] = 0, 0, 0, GENDERS.index(sex)
    keys = sorted(rows)
    return {
        "wordnet.keys": np.array(keys, dtype=np.uint32),
        "wordnet.classes": np.array([rows[key] for key in keys], dtype=np.uint32),
    }


def _records(path: Path) -> Iterator[list[str]]:
    """The licence at the top of each file is indented."""
    lines = path.read_text(encoding="utf-8").splitlines()
    return (line.split() for line in lines if not line.startswith(" "))


def _synsets(path: Path) -> Iterator[tuple[int, _Synset]]:
    for fields in _records(path):
        end, bar = 4 + 2 * int(fields[3], 16), fields.index("|")
        pointers = [fields[at : at + 2] for at in range(end + 1, end + 1 + 4 * int(fields[end]), 4)]
        kind, hypernym = next((p for p in pointers if p[0] in ("@", "@i", "&")), ("", "0"))
        gloss = " ".join(fields[bar + 1 :]).split(";")[0]
        synset = _Synset(int(fields[1]), fields[4:end:2], int(hypernym), kind == "@i", gloss)
        yield int(fields[0]), synset


def _gender(synset: _Synset) -> str:
    if synset.field != _PEOPLE and synset.lemmas[0] != "person":
        return ""
    return next((sex for sex, words in _DEFINED.items() if words.match(synset.gloss)), "person")


def _given_names(synsets: dict[int, _Synset]) -> dict[str, str]:
    votes: dict[str, Counter[str]] = defaultdict(Counter)
    for synset in synsets.values():
        if synset.is_instance and synset.field == _PEOPLE:
            sex = next((s for s, words in _DESCRIBED.items() if words.search(synset.gloss)), None)
            for given in sorted({n.split("_")[0].lower() for n in synset.lemmas if "_" in n}):
                votes[given][sex or "person"] += 1 if sex else 0
    return {
        given: max(("person", "male", "female"), key=c.__getitem__) for given, c in votes.items()
    }
