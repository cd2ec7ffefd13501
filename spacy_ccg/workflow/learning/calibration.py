"""Fits a component's confidences to held-out derivations, and measures them."""

import random
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
import spacy
from spacy.tokens import Doc

from spacy_ccg.analysis.dependencies import dependencies
from spacy_ccg.analysis.scoring import Matches
from spacy_ccg.errors import CCGError
from spacy_ccg.formats.tokens import Token
from spacy_ccg.grammar import Derivation
from spacy_ccg.jobs.pipelines import configure, load_model, upstream_of
from spacy_ccg.pipeline.accurate import ACCURATE
from spacy_ccg.pipeline.confidence import (
    Calibration,
    Confidence,
    Evidence,
    Floats,
    logistic,
    whole_features,
)
from spacy_ccg.pipeline.extension import DocCCG
from spacy_ccg.pipeline.storage import DEFAULT_WEIGHTS
from spacy_ccg.pipeline.trees import plain_doc, tree_doc
from spacy_ccg.pipeline.weights import bundled_folder, update_header
from spacy_ccg.training.pairs import read_pairs

_COMMON_SUPERTAGS = 150
_FEWEST_SENTENCES = 100
# A shorter sentence, shuffled, is often a sentence again.
_SHORTEST_SHUFFLED = 8


def calibrate(
    held_out: Path, name: str, model: Path | None = None, parser: str | None = None
) -> None:
    """Fit the confidences of a component, and store them with its weights.

    Args:
        held_out: Gold derivations that it was not trained on.
        name: The component's name.
        model: The folder of its pipeline, or "accurate"; by default, the weights "fast".
        parser: A pipeline that gives a converter its trees, in place of those of `held_out`.
    """
    analyser, recorder = _Analyser(name, model, parser), _Recorder()
    analyser.component.calibration = recorder
    evidence, is_right, matches = [], [], []
    for tokens, gold in read_pairs(held_out):
        recorder.seen.clear()
        (ours,) = analyser.analyse([tokens])
        # The network does not see all the words of some sentences, or not in one piece.
        if [seen.lengths.tolist() for seen in recorder.seen] == [[len(tokens)]]:
            evidence += recorder.seen
            is_right += _right_supertags(gold, ours)
            matches.append(_matches(gold, ours))
    if len(evidence) < _FEWEST_SENTENCES:
        raise CCGError(
            f"calibration needs {_FEWEST_SENTENCES} sentences, and {held_out} has {len(evidence)}"
        )
    calibration = fit(_concatenated(evidence), np.array(is_right, float), matches)
    is_bundled = model is None or not model.exists()
    folder = (
        bundled_folder(name, str(model or DEFAULT_WEIGHTS))
        if is_bundled
        else Path(str(model), name)
    )
    update_header(folder, {"calibration": asdict(calibration)})


def fit(evidence: Evidence, is_right: Floats, matches: Sequence[Matches]) -> Calibration:
    """Predict whether each supertag is right, and then the F1 of each analysis's dependencies."""
    is_supertag = evidence.supertags[:, None] == np.arange(_COMMON_SUPERTAGS)
    inputs = np.column_stack([*evidence.features.values(), is_supertag])
    weights = _regress(inputs, is_right, np.ones(len(inputs)))
    named = dict(zip(evidence.features, weights, strict=False))
    calibration = Calibration(named, weights[len(named) :])
    features = whole_features(evidence, calibration.of_words(evidence))
    shares, counts = np.array([(m.f1, (m.gold + m.predicted) / 2) for m in matches]).T
    weights = _regress(np.column_stack([*features.values()]), shares, counts)
    calibration.wholes = dict(zip(features, weights, strict=True))
    return calibration


def _regress(inputs: Floats, shares: Floats, counts: Floats) -> list[float]:
    """Logistic regression by Newton's method, with a standard normal prior on each weight."""
    weights = np.zeros(inputs.shape[1])
    for _ in range(20):
        found = logistic(inputs @ weights)
        curvature = (inputs.T * (counts * found * (1 - found))) @ inputs + np.eye(len(weights))
        weights += np.linalg.solve(curvature, inputs.T @ (counts * (shares - found)) - weights)
    return weights.round(4).tolist()


def confidence_accuracy(
    test: Path, name: str, model: Path | None = None, parser: str | None = None
) -> dict[str, float]:
    """Print the errors in all sentences and in the most confident half, and the expected ones.

    The arguments are those of `calibrate`, with other sentences. Shuffling needs a parser.
    """
    analyser, pairs = _Analyser(name, model, parser), list(read_pairs(test))
    found = zip(pairs, analyser.analyse(pair.tokens for pair in pairs), strict=True)
    ranked = sorted(((pair.derivation, ours) for pair, ours in found), key=_confidence)
    figures: dict[str, float] = {}
    for part, sentences in (("all", ranked), ("the confident half", ranked[len(ranked) // 2 :])):
        figures |= {f"{error}, {part}": share for error, share in _errors(sentences).items()}
    long = [tokens for tokens, _ in pairs if len(tokens) >= _SHORTEST_SHUFFLED]
    if long and (parser is not None or analyser.parses):
        chance, tenth = random.Random(0), _confidence(ranked[len(ranked) // 10])
        shuffled = analyser.analyse(chance.sample(tokens, len(tokens)) for tokens in long)
        is_low = [(ours.confidence or 0) < tenth for ours in shuffled]
        figures["Shuffled sentences in the lowest tenth"] = sum(is_low) / len(is_low)
    for figure, share in figures.items():
        print(f"{figure}: {share:.1%}")
    return figures


def _confidence(sentence: tuple[Derivation, Derivation]) -> float:
    return sentence[1].confidence or 0.0


def _errors(sentences: Sequence[tuple[Derivation, Derivation]]) -> dict[str, float]:
    is_right = [right for pair in sentences for right in _right_supertags(*pair)]
    expected = [value for _, ours in sentences for value in ours.supertag_confidences]
    matches = [_matches(*pair) for pair in sentences]
    counts = [m.gold + m.predicted for m in matches]
    confidences = [*map(_confidence, sentences)]
    return {
        "Supertag errors": 1 - np.mean(is_right).item(),
        "Expected supertag errors": 1 - np.mean(expected).item(),
        "Dependency errors": 1 - np.average([m.f1 for m in matches], weights=counts).item(),
        "Expected dependency errors": 1 - np.average(confidences, weights=counts).item(),
    }


class _Analyser:
    """A component with what it needs to run on a gold sentence's words."""

    def __init__(self, name: str, model: Path | None, parser: str | None) -> None:
        self.parser = None if parser is None else load_model(parser)
        self.nlp = spacy.blank("en") if model is None else load_model(str(model))
        component: Any = self.nlp.add_pipe(name) if model is None else self.nlp.get_pipe(name)
        self.component = component
        self.parses = component.weights == ACCURATE or not component.reads_trees
        if component.weights != ACCURATE:
            self.nlp.select_pipes(enable=[*upstream_of(self.nlp, name), name])
        configure(self.nlp, nbest=1)

    def analyse(self, sentences: Iterable[Sequence[Token]]) -> Iterator[Derivation]:
        docs = self.nlp.pipe(map(self._doc, sentences))
        return (DocCCG(doc).entry("").derivations[0] for doc in docs)

    def _doc(self, tokens: Sequence[Token]) -> Doc:
        if self.parser is None and not self.parses:
            return tree_doc(self.nlp.vocab, tokens)
        words = [token.form for token in tokens], [token.space for token in tokens]
        if self.parser is None:
            return plain_doc(self.nlp.vocab, *words)
        return self.parser(plain_doc(self.parser.vocab, *words))


@dataclass
class _Recorder(Calibration):
    """Keeps the evidence that it is shown."""

    seen: list[Evidence] = field(default_factory=list)

    def judge(self, evidence: Evidence) -> list[Confidence]:
        self.seen.append(evidence)
        return super().judge(evidence)


def _concatenated(parts: Sequence[Evidence]) -> Evidence:
    features, supertags, lengths = zip(*parts, strict=True)
    joined = {name: np.concatenate([own[name] for own in features]) for name in features[0]}
    return Evidence(joined, np.concatenate(supertags), np.concatenate(lengths))


def _right_supertags(gold: Derivation, ours: Derivation) -> list[bool]:
    return [one == other for one, other in zip(gold.supertags, ours.supertags, strict=True)]


def _matches(gold: Derivation, ours: Derivation) -> Matches:
    matches = Matches()
    matches.add(set(dependencies(gold)), set(dependencies(ours)))
    return matches
