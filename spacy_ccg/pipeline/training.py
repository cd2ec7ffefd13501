"""Reads the gold answers from training examples, and turns scores into a loss."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from spacy.attrs import ORTH
from spacy.tokens import Doc
from spacy.training import Example
from thinc.api import Ops

from spacy_ccg.grammar import Grammar, Node
from spacy_ccg.grammar.derivation import build_root, head_first_arcs
from spacy_ccg.models.inputs import Scores, Sentence, is_parsed, read_sentences
from spacy_ccg.pipeline.labels import ATTRIBUTES, Labels
from spacy_ccg.pipeline.records import has_records, read_record, read_steps
from spacy_ccg.pipeline.sentences import sentence_bounds, word_positions


class Gold(NamedTuple):
    """A training sentence: the model's input, its tree, and its words' fine and coarse tags."""

    sentence: Sentence
    root: Node
    attributes: NDArray[np.uint64]


def read_gold(example: Example, offset: int = 0) -> Iterator[Gold]:
    """The sentences that have a derivation, and the same tokens on both sides of the example."""
    reference, predicted = example.reference, example.predicted
    if not has_records(reference):
        return
    bounds = sentence_bounds(reference)
    orths, attributes = reference.to_array(ORTH), reference.to_array(ATTRIBUTES)
    aligned = _align(example, orths)
    usable = [
        (read_record(reference, start, orths[start:end]), positions)
        for (start, end), positions in zip(bounds, word_positions(reference, bounds), strict=True)
        if len(positions) and aligned[positions].min() >= 0
    ]
    # A bare predicted Doc, as spaCy's own reader makes, borrows the reference's tree.
    source: Doc = predicted if predicted.has_annotation("DEP") else reference
    obey = not (is_parsed(source) or is_parsed(reference))
    places = [aligned[positions] if source is predicted else positions for _, positions in usable]
    for (record, positions), sentence in zip(
        usable, read_sentences(source, places, 0, obey=obey), strict=True
    ):
        steps = read_steps(record["analyses"][0])
        root = build_root(steps, range(len(positions)), record["reason"] is None)
        yield Gold(
            sentence._replace(offsets=aligned[positions] + offset), root, attributes[positions]
        )


class Survey(NamedTuple):
    """What a model is sized from: a few Docs, and all the sentences, tags and rules."""

    docs: list[Doc]
    sentences: list[Sentence]
    attributes: list[NDArray[np.uint64]]
    grammar: Grammar


def survey(examples: Iterable[Example], min_count: int) -> Survey:
    """Read the training data once. The trees are not kept, as they would fill the memory."""
    found = Survey([], [], [], Grammar())

    def trees() -> Iterator[Node]:
        for example in examples:
            if len(found.docs) < 10:
                found.docs.append(example.predicted)
            for gold in read_gold(example):
                found.sentences.append(gold.sentence)
                found.attributes.append(gold.attributes)
                yield gold.root

    return found._replace(grammar=Grammar.from_trees(trees(), min_count))


def _align(example: Example, orths: NDArray[np.uint64]) -> NDArray[np.int64]:
    """For each reference token, the predicted token with the same text, or -1."""
    predicted = example.predicted.to_array(ORTH)
    if np.array_equal(predicted, orths):
        return np.arange(len(orths))
    matches = example.alignment.y2x
    found = (matches[index] for index in range(len(orths)))
    return np.array(
        [
            match[0] if len(match) == 1 and predicted[match[0]] == orth else -1
            for match, orth in zip(found, orths, strict=True)
        ]
    )


def loss_and_gradient(
    ops: Ops, labels: Labels, group: Sequence[Gold], scores: Scores, scale: float
) -> tuple[float, Scores]:
    """The negative log likelihood of the known answers, times `scale`."""
    tags, heads = [], []
    for gold in group:
        arcs = head_first_arcs(gold.root)
        for leaf in gold.root.leaves():
            tags.append(labels.supertag_columns.get(leaf.category, -1))
            heads.append(arcs.get(leaf.start, -1))
    attributes = labels.attribute_columns(np.concatenate([gold.attributes for gold in group]))
    loss, gradients = 0.0, []
    for log_probabilities, answers in zip(
        scores, (np.c_[tags], np.c_[heads], attributes), strict=True
    ):
        rows, which = np.nonzero(answers >= 0)
        cells = ops.xp.asarray(rows), ops.xp.asarray(answers[rows, which])
        gradient = ops.xp.zeros_like(log_probabilities)
        gradient[cells] = -scale
        loss -= scale * float(log_probabilities[cells].sum())
        gradients.append(gradient)
    return loss, Scores(*gradients)
