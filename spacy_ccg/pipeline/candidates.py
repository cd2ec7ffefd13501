"""The multi-tagger: each token's supertags within a factor of its best."""

import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from spacy_ccg.grammar import Category


class Candidate(NamedTuple):
    """A supertag that the model thinks possible, before the search chooses among them."""

    category: Category
    probability: float


class CandidateCollector:
    """Gathers the candidates of a batch's tokens, in whichever order they are scored."""

    def __init__(self, supertags: NDArray[np.object_], beta: float) -> None:
        self._names = supertags
        self._margin = math.log(beta) if beta else -math.inf
        self._parts = [(np.empty(0, np.int64), np.empty(0, np.int64), np.empty(0, np.float32))]

    def add(self, places: NDArray[np.int64], tags: NDArray[np.float32]) -> None:
        """Take the log probabilities of the tokens at these places."""
        cells = np.flatnonzero(tags >= tags.max(axis=1, keepdims=True) + self._margin)
        rows, columns = np.divmod(cells, tags.shape[1])
        self._parts.append((places[rows], columns, np.exp(tags[rows, columns])))

    def pack(self, bounds: list[tuple[int, int]]) -> list[dict[str, Any]]:
        """The stored form for each range of places, with each token's best candidate first."""
        places, columns, probabilities = map(np.concatenate, zip(*self._parts, strict=True))
        order = np.lexsort((-probabilities, places))
        names, values = self._names[columns[order]].tolist(), probabilities[order].astype("<f4")
        counts = np.bincount(places, minlength=bounds[-1][1] if bounds else 0).astype("<u4")
        firsts = [0, *counts.cumsum().tolist()]
        return [
            {
                "counts": counts[start:end].tobytes(),
                "categories": " ".join(names[firsts[start] : firsts[end]]),
                "probabilities": values[firsts[start] : firsts[end]].tobytes(),
            }
            for start, end in bounds
        ]


def unpack(stored: dict[str, Any]) -> list[list[Candidate]]:
    """The candidates of each token of a sentence. One that the model did not see has none."""
    values = np.frombuffer(stored["probabilities"], "<f4").tolist()
    found = map(Candidate, map(Category, stored["categories"].split()), values, strict=True)
    return [[next(found) for _ in range(count)] for count in np.frombuffer(stored["counts"], "<u4")]
