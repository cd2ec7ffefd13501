"""Fits the labeller's logistic regressions."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
import torch

from spacy_ccg.semantics.templates import Array, Features, spread

_STEPS = 70


class Examples(NamedTuple):
    """The features of some examples, and the right label of each."""

    task: str
    features: Features
    labels: Sequence[str]


class Choices(NamedTuple):
    """The features of the options of some choices, how many each has, and which is right."""

    task: str
    features: Features
    sizes: Sequence[int]
    rights: Sequence[int]


def examples_of[Item](
    task: str, describe: Callable[[Sequence[Item]], Features], labels: dict[Item, str]
) -> Iterator[Examples]:
    """The examples for some items with their labels, unless there are none."""
    if labels:
        yield Examples(task, describe(list(labels)), list(labels.values()))


class Settings(NamedTuple):
    """How to fit a task.

    Attributes:
        penalty: The weight of the L2 penalty.
        smallest: Weights below this size are left out.
        rarest: The examples of a label that has fewer are left out.
    """

    penalty: float
    smallest: float = 0.03
    rarest: int = 1


class Task:
    """The examples of one task, with their features as hashes."""

    def __init__(self) -> None:
        self._keys: list[Array] = []
        self._rows: list[Array] = []
        self._size = 0
        self._labels: list[str] = []
        self._counts: list[int] = []
        self._rights: list[int] = []

    def __len__(self) -> int:
        return len(self._labels) + len(self._rights)

    def add(self, examples: Examples | Choices) -> None:
        """Add examples to learn from."""
        if isinstance(examples, Examples):
            self._labels += examples.labels
        else:
            self._counts += examples.sizes
            self._rights += examples.rights
        keys, owners = examples.features.flat()
        self._keys.append(keys)
        self._rows.append((owners + self._size).astype(np.int32))
        self._size += examples.features.size

    def fit(self, settings: Settings) -> tuple[list[str], dict[str, Array]]:
        """The labels, and a weight for each feature and label that are right together."""
        keys, rows = np.concatenate(self._keys).astype(np.int64), np.concatenate(self._rows)
        layout = self._labelled if self._labels else self._ranked
        labels, truth, cells, right_cells, bias = layout(settings.rarest)
        is_right = right_cells[rows] >= 0
        pairs = np.unique(keys[is_right] << 16 | right_cells[rows[is_right]])
        pair_keys, pair_labels = pairs >> 16, pairs & 0xFFFF
        # Each use of a feature adds all its weights to the scores of its example.
        starts = pair_keys.searchsorted(keys)
        used, uses = spread(starts, pair_keys.searchsorted(keys, "right") - starts)
        targets = cells[rows][uses] + pair_labels[used]
        weights = _optimise(targets, used, bias, truth, settings.penalty)
        kept = np.abs(weights) > settings.smallest
        return labels, {
            "keys": pair_keys[kept].astype(np.uint32),
            "labels": pair_labels[kept].astype(np.uint8 if len(labels) <= 256 else np.uint16),
            "weights": weights[kept].astype(np.float16),
        }

    def _labelled(self, rarest: int) -> tuple[Any, ...]:
        """An example has a row of scores, one for each label."""
        labels = [label for label, n in Counter(self._labels).most_common() if n >= rarest]
        numbers = {label: number for number, label in enumerate(labels)}
        truth = np.array([numbers.get(label, -1) for label in self._labels])
        bias = np.zeros((len(truth), len(labels)), np.float32)
        return labels, truth, np.arange(len(truth)) * len(labels), truth, bias

    def _ranked(self, _: int) -> tuple[Any, ...]:
        """A choice has a row of scores, one for each option, and all options share one label."""
        is_option = np.arange(max(self._counts)) < np.array(self._counts)[:, None]
        truth, cells = np.array(self._rights), np.flatnonzero(is_option)
        is_right = cells % is_option.shape[1] == truth[cells // is_option.shape[1]]
        bias = np.where(is_option, 0, -1e4).astype(np.float32)
        return [""], truth, cells, np.where(is_right, 0, -1), bias


def _optimise(cells: Array, used: Array, bias: Array, truth: Array, penalty: float) -> Array:
    """Each weight in `used` adds to the score in `cells`. A truth of -1 does not count."""
    from scipy.sparse import csr_matrix

    shape = bias.size, int(used.max()) + 1
    matrix = csr_matrix((np.ones(len(used), np.float32), (cells, used)), shape)
    weights = torch.zeros(shape[1], requires_grad=True)
    optimizer = torch.optim.LBFGS(
        [weights], max_iter=_STEPS, history_size=10, line_search_fn="strong_wolfe"
    )
    # Steps of one size suit all weights once those of common features are scaled down.
    scale = (np.bincount(used) + 4).astype(np.float32) ** -0.35

    def loss() -> torch.Tensor:
        values = weights.detach().numpy() * scale
        scores = torch.from_numpy(bias + (matrix @ values).reshape(bias.shape)).requires_grad_()
        total = torch.nn.functional.cross_entropy(
            scores, torch.from_numpy(truth), reduction="sum", ignore_index=-1
        )
        [slopes] = torch.autograd.grad(total, scores)
        weights.grad = torch.from_numpy(
            scale * (matrix.T @ slopes.numpy().ravel() + penalty * values)
        )
        return total.detach() + penalty / 2 * float(values @ values)

    optimizer.step(loss)
    return weights.detach().numpy() * scale
