"""The bundled classifiers for the PMB's labels."""

import json
from collections.abc import Callable, Iterator, Sequence
from functools import cache, lru_cache
from pathlib import Path

import numpy as np
from safetensors import safe_open

from spacy_ccg.semantics.templates import Array, Features, spread
from spacy_ccg.semantics.wordnet import bundled_wordnet

BUNDLED = Path(__file__).parent.parent / "bundled" / "meaning" / "labeller.safetensors"

# How many examples are scored together, which bounds the memory that a long text takes.
_BATCH = 256

# Whether an example may have a label.
LabelFilter = Callable[[str], bool]


class Weights:
    """A logistic regression, with a weight for each feature and label that were seen together.

    Args:
        keys: Each weight's feature, in order, and `labels` its label.
    """

    def __init__(self, keys: Array, labels: Array, weights: Array) -> None:
        self._labels, self._weights = labels.astype(np.intp), weights.astype(float)
        self._starts = np.flatnonzero(np.diff(keys.astype(np.int64), prepend=-1, append=2**32))
        self._keys = np.concatenate([keys[self._starts[:-1]], [2**32]], dtype=np.int64)
        # A feature is looked for from the first key that starts with the same bits.
        self._shift = 31 - len(self._keys).bit_length()
        firsts = np.arange(2 ** (32 - self._shift)) << self._shift
        self._firsts = self._keys.searchsorted(firsts).astype(np.int32)

    def scores(self, features: Features, labels: int) -> Array:
        """A row for each example, with a score for each label."""
        keys, owners = features.flat()
        places = self._firsts[keys >> self._shift]
        early = np.flatnonzero(self._keys[places] < keys)
        while len(early):
            places[early] += 1
            early = early[self._keys[places[early]] < keys[early]]
        known = np.flatnonzero(self._keys[places] == keys)
        places, cells = places[known], owners[known] * labels
        if labels > 1:
            starts = self._starts[places]
            places, uses = spread(starts, self._starts[places + 1] - starts)
            cells = cells[uses] + self._labels[places]
        sums = np.bincount(cells, self._weights[places], features.size * labels)
        return sums.astype(float, copy=False).reshape(features.size, labels)


class Labeller:
    """A classifier for each task. Its methods take a function that describes some of the items.

    Args:
        arrays: For each task, the arguments of `Weights`: "TASK.keys" and so on.
        labels: Each task's labels.
    """

    def __init__(self, arrays: dict[str, Array], labels: dict[str, list[str]]) -> None:
        self.arrays, self.labels = arrays, labels
        self.weights = cache(self._weights)
        self.words = cache(self._words)
        self.bearers = lru_cache(maxsize=16384)(self._bearers)
        self._penalties = cache(self._find_penalties)

    def _weights(self, task: str) -> Weights:
        return Weights(*(self.arrays[f"{task}.{part}"] for part in ("keys", "labels", "weights")))

    def _words(self, name: str) -> frozenset[str]:
        """A list that is stored as if it were a task's labels."""
        return frozenset(self.labels[name])

    def _scores[Item](
        self, task: str, items: Sequence[Item], describe: Callable[[Sequence[Item]], Features]
    ) -> Iterator[Array]:
        for batch in batches(items):
            yield self.weights(task).scores(describe(batch), len(self.labels[task]))

    def _find_penalties(self, task: str, allows: LabelFilter) -> Array:
        return np.where(list(map(allows, self.labels[task])), 0, -np.inf)

    def best[Item](
        self,
        task: str,
        items: Sequence[Item],
        describe: Callable[[Sequence[Item]], Features],
        filter_of: Callable[[Item], LabelFilter | None] = lambda _: None,
    ) -> list[str]:
        """Each item's likeliest label, among those that its filter allows, if it has one."""
        found: list[str] = []
        for scores in self._scores(task, items, describe):
            for row, item in enumerate(items[len(found) : len(found) + len(scores)]):
                if allows := filter_of(item):
                    scores[row] += self._penalties(task, allows)
            found += map(self.labels[task].__getitem__, scores.argmax(axis=1).tolist())
        return found

    def probabilities[Item](
        self, task: str, items: Sequence[Item], describe: Callable[[Sequence[Item]], Features]
    ) -> Array:
        """A row for each item, with the probability of each label."""
        empty = np.zeros((0, len(self.labels[task])))
        scores = np.concatenate([empty, *self._scores(task, items, describe)])
        odds = np.exp(scores - scores.max(axis=1, keepdims=True))
        return odds / odds.sum(axis=1, keepdims=True)

    def _bearers(self, name: str) -> dict[str, float]:
        """How likely a name is to be that of a "male", a "female" and a "thing"."""
        [shares] = self.probabilities("name", [name], describe_names).tolist()
        return dict(zip(self.labels["name"], shares, strict=True))

    def bearer(self, name: str) -> str:
        """Who likeliest bears a name: a "male", a "female" or a "thing"."""
        shares = self.bearers(name)
        return max(shares, key=shares.__getitem__)


def batches[Item](items: Sequence[Item]) -> Iterator[Sequence[Item]]:
    """The items, a few hundred at a time."""
    return (items[start : start + _BATCH] for start in range(0, len(items), _BATCH))


@cache
def bundled_labeller() -> Labeller:
    """The labeller that the workflow's step `meaning` made."""
    with safe_open(BUNDLED, "numpy") as file:
        names = file.keys()
        arrays = {name: file.get_tensor(name) for name in names}
        return Labeller(arrays, json.loads(file.metadata()["labels"]))


def describe_names(names: Sequence[str]) -> Features:
    """For who bears each name."""
    return Features(len(names)).add_each(list(map(name_features, names)))


@lru_cache(maxsize=4096)
def name_features(name: str) -> list[str]:
    """What a name's spelling shows of its bearer."""
    word_class, parts = bundled_wordnet().word_class, name.split("~")
    first, last, known = parts[0], parts[-1], word_class(name, "n")
    as_noun = word_class(last, "n")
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
        f"first sex={word_class(first, 'name').gender}",
        f"last field={as_noun.field},{len(parts) > 1}",
        f"last narrow={as_noun.narrow}",
    ]
