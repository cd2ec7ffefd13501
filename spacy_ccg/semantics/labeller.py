"""The bundled classifiers for the PMB's labels, and the WordNet classes that they read."""

import json
from collections.abc import Iterable
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, NamedTuple
from zlib import crc32

import numpy as np
from numpy.typing import NDArray
from safetensors import safe_open

BUNDLED = Path(__file__).parent.parent / "bundled" / "meaning" / "labeller.safetensors"
GENDERS = "", "person", "male", "female"


class WordClass(NamedTuple):
    """Where WordNet puts a word's first sense. All is empty or 0 for a word that it lacks.

    Attributes:
        field: One more than the number of its lexicographer file.
        broad: The synset of a hypernym near the top, and `narrow` that of the nearest one.
        gender: One of `GENDERS`; all but the first are for people.
    """

    field: int = 0
    broad: int = 0
    narrow: int = 0
    gender: str = ""


def key_of(text: str) -> int:
    """The hash of a feature, or of a lemma and its part of speech."""
    return crc32(text.encode(errors="replace"))


def rows_of(table: NDArray[Any], keys: NDArray[Any]) -> tuple[NDArray[Any], NDArray[Any]]:
    """The places of all the copies of these keys in a sorted table, and how many each key has."""
    ends = table.searchsorted(keys, "right")
    sizes = ends - table.searchsorted(keys)
    shifts = (ends - sizes.cumsum()).repeat(sizes)
    return shifts + np.arange(len(shifts)), sizes


class Labeller:
    """A logistic regression for each task, with weights for the features seen with each label.

    Args:
        arrays: For each task "TASK.keys" (the features' hashes, sorted), "TASK.labels" and
            "TASK.weights"; and "wordnet.keys" and "wordnet.classes".
        labels: Each task's labels.
    """

    def __init__(self, arrays: dict[str, NDArray[Any]], labels: dict[str, list[str]]) -> None:
        self.arrays, self.labels = arrays, labels
        self.word_class = lru_cache(maxsize=32768)(self._word_class)

    def _word_class(self, lemma: str, part_of_speech: str) -> WordClass:
        keys = self.arrays["wordnet.keys"]
        key = np.uint32(key_of(f"{lemma.replace('~', '_')}.{part_of_speech}"))
        row = min(int(keys.searchsorted(key)), len(keys) - 1)
        if keys[row] != key:
            return WordClass()
        field, broad, narrow, gender = self.arrays["wordnet.classes"][row].tolist()
        return WordClass(field, broad, narrow, GENDERS[gender])

    def _scores(self, task: str, features: Iterable[str]) -> NDArray[Any]:
        arrays = self.arrays
        keys = np.array(list(map(key_of, features)), np.uint32)
        rows, _ = rows_of(arrays[f"{task}.keys"], keys)
        labels, weights = arrays[f"{task}.labels"][rows], arrays[f"{task}.weights"][rows]
        return np.bincount(labels, weights, len(self.labels[task]))

    def best(self, task: str, features: Iterable[str]) -> str:
        """The likeliest label."""
        return self.labels[task][self._scores(task, features).argmax()]

    def probabilities(self, task: str, features: Iterable[str]) -> dict[str, float]:
        """The probability of each label."""
        odds = np.exp(self._scores(task, features))
        return dict(zip(self.labels[task], (odds / odds.sum()).tolist(), strict=True))


@cache
def bundled_labeller() -> Labeller:
    """The one that the workflow's step `meaning` made."""
    with safe_open(BUNDLED, "numpy") as file:
        names = file.keys()
        arrays = {name: file.get_tensor(name) for name in names}
        return Labeller(arrays, json.loads(file.metadata()["labels"]))


def name_features(labeller: Labeller, name: str) -> list[str]:
    """What a name's spelling shows of its bearer."""
    parts = name.split("~")
    first, last, known = parts[0], parts[-1], labeller.word_class(name, "n")
    as_noun = labeller.word_class(last, "n")
    return [
        "name",
        f"name={name}",
        f"first={first}",
        f"last={last}",
        f"parts={min(len(parts), 3)}",
        *(f"first ends={first[-size:]}" for size in (1, 2, 3)),
        f"last ends={last[-3:]}",
        f"name field={known.field},{len(parts) > 1}",
        f"name broad={known.broad}",
        f"name narrow={known.narrow}",
        f"first sex={labeller.word_class(first, 'name').gender}",
        f"last field={as_noun.field},{len(parts) > 1}",
        f"last narrow={as_noun.narrow}",
    ]
