"""A batch of gold sentences as plain arrays, which any process can prepare, and its loss."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from spacy.strings import StringStore

from spacy_ccg.grammar.derivation import head_first_heads
from spacy_ccg.models.architectures import Group, ScoringModel, encode_group
from spacy_ccg.models.inputs import Scores
from spacy_ccg.pipeline.labels import Labels
from spacy_ccg.pipeline.prediction import group_by_length
from spacy_ccg.pipeline.training import Gold

# What suits a CPU's cache.
GROUP_WORDS = 4096


class Targets(NamedTuple):
    """The cells of an array of log probabilities that count in the loss, and the weight of each."""

    rows: NDArray[np.int32]
    columns: NDArray[np.int32]
    weights: NDArray[np.float32]


class Exercise(NamedTuple):
    """Sentences that are scored together, and the targets for each of the three `Scores`."""

    group: Group
    targets: tuple[Targets, ...]

    def loss(self, scores: Scores) -> Any:
        """The cross entropy, from PyTorch's tensors."""
        import torch

        total: Any = 0
        for own, targets in zip(scores, self.targets, strict=True):
            rows, columns, weights = (torch.as_tensor(a, device=own.device) for a in targets)
            cells = rows.long() * own.shape[1] + columns
            total = total - own.flatten().index_select(0, cells) @ weights
        return total


def make_exercises(
    model: ScoringModel,
    labels: Labels,
    golds: Sequence[Gold],
    strings: StringStore,
    softness: float = 0.0,
    group_words: int = GROUP_WORDS,
) -> list[Exercise]:
    """The losses of these add up to the mean for a word.

    Args:
        softness: The share of a supertag's target that is spread as its labeller's probabilities.
    """
    exercises, scale = [], 1 / sum(gold.length for gold in golds)
    for group in group_by_length(golds, lambda gold: gold.length, group_words):
        heads = np.c_[[head for gold in group for head in head_first_heads(gold.steps)]]
        attributes = labels.attribute_columns(np.concatenate([gold.attributes for gold in group]))
        parts = _supertag_cells(group, labels, softness), _cells(heads), _cells(attributes)
        targets = tuple(
            Targets(rows.astype("i"), columns.astype("i"), (weights * scale).astype("f"))
            for rows, columns, weights in parts
        )
        encoded = encode_group(model, [gold.sentence for gold in group], strings)
        exercises.append(Exercise(encoded, targets))
    return exercises


def _cells(answers: NDArray[np.int64]) -> tuple[Any, Any, Any]:
    """From each word's right columns, of which -1 is unknown."""
    rows, which = np.nonzero(answers >= 0)
    return rows, answers[rows, which], np.ones(len(rows))


def _supertag_cells(group: Sequence[Gold], labels: Labels, softness: float) -> tuple[Any, Any, Any]:
    known = labels.supertag_columns
    columns = [known.get(tag, -1) for gold in group for tag in gold.supertags]
    rows, weights, end = [np.arange(len(columns))], [np.ones(len(columns))], 0
    for gold in group if softness else ():
        start, end = end, end + gold.length
        if gold.candidates is None:
            continue
        counts = np.frombuffer(gold.candidates["counts"], "<u4")
        if np.count_nonzero(counts) == gold.length:
            weights[0][start:end] = 1 - softness
            rows.append(np.arange(start, end).repeat(counts[counts > 0]))
            columns += [known.get(tag, -1) for tag in gold.candidates["categories"].split()]
            weights.append(softness * np.frombuffer(gold.candidates["probabilities"], "<f4"))
    is_known = (listed := np.array(columns)) >= 0
    return np.concatenate(rows)[is_known], listed[is_known], np.concatenate(weights)[is_known]
