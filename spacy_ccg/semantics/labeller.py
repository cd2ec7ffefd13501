"""The bundled classifiers for the PMB's labels."""

import json
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any
from zlib import crc32

import numpy as np
from numpy.typing import NDArray
from safetensors import safe_open

from spacy_ccg.semantics.wordnet import bundled_wordnet

BUNDLED = Path(__file__).parent.parent / "bundled" / "meaning" / "labeller.safetensors"


def key_of(text: str) -> int:
    """The hash of a feature."""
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
            "TASK.weights".
        labels: Each task's labels.
    """

    def __init__(self, arrays: dict[str, NDArray[Any]], labels: dict[str, list[str]]) -> None:
        self.arrays, self.labels = arrays, labels
        self.word_class = bundled_wordnet().word_class

    def _scores(self, task: str, features: Iterable[str]) -> NDArray[Any]:
        arrays = self.arrays
        keys = np.array(list(map(key_of, features)), np.uint32)
        rows, _ = rows_of(arrays[f"{task}.keys"], keys)
        labels, weights = arrays[f"{task}.labels"][rows], arrays[f"{task}.weights"][rows]
        return np.bincount(labels, weights, len(self.labels[task])).astype(float)

    def best(self, task: str, features: Iterable[str], is_needed: bool = False) -> str:
        """The likeliest label. If one is needed, that is not the empty label."""
        labels, scores = self.labels[task], self._scores(task, features)
        if is_needed:
            scores[labels.index("")] = -np.inf
        return labels[scores.argmax()]

    def choose(self, task: str, options: list[list[str]]) -> int:
        """The place of the likeliest option, given the features of each."""
        keys = np.array([key_of(feature) for own in options for feature in own], np.uint32)
        rows, sizes = rows_of(self.arrays[f"{task}.keys"], keys)
        owners = np.arange(len(options)).repeat(list(map(len, options))).repeat(sizes)
        return int(np.bincount(owners, self.arrays[f"{task}.weights"][rows], len(options)).argmax())

    def probabilities(self, task: str, features: Iterable[str]) -> dict[str, float]:
        """The probability of each label."""
        scores = self._scores(task, features)
        odds = np.exp(scores - scores.max())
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
