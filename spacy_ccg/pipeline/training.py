"""Reads the gold answers from training examples."""

from collections.abc import Iterator, Sequence
from itertools import repeat
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from spacy.attrs import ORTH
from spacy.tokens import Doc
from spacy.training import Example

from spacy_ccg.grammar import Category, Rule
from spacy_ccg.grammar.derivation import Step
from spacy_ccg.models.inputs import TREE_COLUMNS, SentenceArrays, is_parsed, read_sentences
from spacy_ccg.pipeline.labels import ATTRIBUTES
from spacy_ccg.pipeline.records import Record, has_records, read_record, read_steps
from spacy_ccg.pipeline.sentences import sentence_bounds, word_positions


class Gold(NamedTuple):
    """A training sentence: the model's input, and the answers.

    Attributes:
        steps: The derivation, or its fragments, in postorder.
        attributes: Words × `ATTRIBUTES`.
        candidates: The likely supertags, as a record has them, if a model made the derivation.
    """

    sentence: SentenceArrays
    steps: Sequence[Step]
    is_complete: bool
    attributes: NDArray[np.uint64]
    candidates: Record | None = None

    @property
    def length(self) -> int:
        """The number of words."""
        return len(self.attributes)

    @property
    def supertags(self) -> list[Category]:
        """Each word's category."""
        leaf = Rule.LEAF
        return [category for category, rule in self.steps if rule is leaf]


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
    are_parsed = repeat(is_parsed(source) or is_parsed(reference))
    places = [aligned[positions] if source is predicted else positions for _, positions in usable]
    table, strings = source.to_array(TREE_COLUMNS), source.vocab.strings
    sentences = read_sentences(table, places, strings, are_parsed)
    for (record, positions), sentence in zip(usable, sentences, strict=True):
        yield Gold(
            sentence._replace(offsets=aligned[positions] + offset),
            read_steps(record["analyses"][0]),
            record["reason"] is None,
            attributes[positions],
            record.get("candidates"),
        )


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
