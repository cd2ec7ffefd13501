"""How likely supertags and derivations are to be right.

A network's own probabilities are too high, and know nothing of the search. Two logistic
regressions, fitted on held-out gold by the workflow's step `calibrate`, turn them into confidences.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, reduce
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from spacy_ccg.decoding import Analysis
from spacy_ccg.grammar import Category, Rule

Floats = NDArray[np.floating]
# By name, a number for each word or for each derivation.
Features = dict[str, Floats]

# Looking a member up on an enum is slow, and the loop runs for every node.
_LEAF = Rule.LEAF


class Confidence(NamedTuple):
    """The confidence in an analysis, and in the supertag of each of its words."""

    whole: float
    words: Floats


class Evidence(NamedTuple):
    """What is known of some analyses that are laid end to end.

    Attributes:
        features: Those of each word.
        supertags: The column of each word's supertag in the network's scores.
        lengths: The number of words of each analysis.
    """

    features: Features
    supertags: NDArray[np.int64]
    lengths: NDArray[np.int64]

    @property
    def starts(self) -> NDArray[np.int64]:
        """The place of each analysis's first word."""
        return self.lengths.cumsum() - self.lengths


@dataclass
class Calibration:
    """The weights of the regressions. The defaults give the network's own probabilities.

    Attributes:
        words: The weight of each feature of a word.
        supertags: What is added for each of the first supertags, which are the commonest.
        wholes: The weight of each feature of an analysis.
    """

    words: dict[str, float] = field(default_factory=lambda: {"supertag": 1.0})
    supertags: list[float] = field(default_factory=list)
    wholes: dict[str, float] = field(default_factory=lambda: {"score": 1.0})

    @cached_property
    def _offsets(self) -> Floats:
        return np.array([*self.supertags, 0.0])

    def judge(self, evidence: Evidence) -> list[Confidence]:
        """The confidence in each analysis."""
        words = self.of_words(evidence)
        wholes = logistic(_weighted(self.wholes, whole_features(evidence, words))).tolist()
        stored = words.astype("<f4")
        rows = zip(wholes, evidence.starts.tolist(), evidence.lengths.tolist(), strict=True)
        return [Confidence(whole, stored[start : start + length]) for whole, start, length in rows]

    def of_words(self, evidence: Evidence) -> Floats:
        """The confidence in each word's supertag."""
        offsets = self._offsets.take(evidence.supertags, mode="clip")
        return logistic(_weighted(self.words, evidence.features) + offsets)


def gather_evidence(
    tags: Floats, analyses: Sequence[tuple[int, Analysis]], columns: Mapping[Category, int]
) -> Evidence:
    """The evidence on analyses, each given with the row of its first word in the `tags` scores."""
    leaves = [[columns[tag] for tag, rule in steps if rule is _LEAF] for _, (steps, _) in analyses]
    lengths, chosen = np.array([*map(len, leaves)]), np.array([c for own in leaves for c in own])
    starts = lengths.cumsum() - lengths
    rows = np.arange(len(chosen)) + ([row for row, _ in analyses] - starts).repeat(lengths)
    own = tags[rows, chosen].astype(np.float64)
    doubt = 1 - np.exp(own)
    before, after = np.zeros((2, len(doubt)))
    before[1:], after[:-1] = doubt[:-1], doubt[1:]
    before[starts] = after[starts - 1] = 0
    scores = np.array([analysis.score for _, analysis in analyses]) / lengths
    features = {
        "bias": np.ones(len(own)),
        "supertag": _log_odds(own),
        "doubt": doubt,
        "neighbours": before + after,
        "rarity": np.log1p(chosen),
        "score": _log_odds(scores).repeat(lengths),
    }
    return Evidence(features, chosen, lengths)


def whole_features(evidence: Evidence, words: Floats) -> Features:
    """The features of each analysis, given the confidences in its words."""
    starts = evidence.starts
    return {
        "bias": np.ones(len(starts)),
        "score": evidence.features["score"][starts],
        "words": _log_odds(np.log(np.add.reduceat(words, starts) / evidence.lengths)),
    }


def joined(pieces: Sequence[Confidence]) -> Confidence:
    """The confidence in analyses that stand side by side. Without any words, there is none."""
    if len(pieces) == 1:
        return pieces[0]
    words = np.concatenate([np.empty(0, "<f4"), *(piece.words for piece in pieces)])
    return Confidence(sum(whole * len(own) for whole, own in pieces) / max(len(words), 1), words)


def _log_odds(log_probabilities: Floats) -> Floats:
    bounded = np.minimum(np.maximum(log_probabilities, -20), -1e-5)
    return bounded - np.log(-np.expm1(bounded))


def _weighted(weights: Mapping[str, float], features: Features) -> Floats:
    return reduce(np.add, (weight * features[name] for name, weight in weights.items()))


def logistic(log_odds: Floats) -> Floats:
    """From log odds to probabilities."""
    return 1 / (1 + np.exp(-log_odds))
