"""Shrinks a pipeline's word vectors to a table that is small enough to ship inside a model."""

from collections.abc import Iterable
from itertools import chain, islice
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from spacy.vocab import Vocab
from thinc.api import to_numpy

from spacy_ccg.errors import CCGError
from spacy_ccg.models.inputs import word_keys

# About the size that the trained embeddings beside them grow to.
_DEVIATION = 0.3


class StaticVectors(NamedTuple):
    """Word keys in ascending order, and a row for each."""

    keys: list[int]
    table: NDArray[np.float32]


def shrink_vectors(vocab: Vocab, wanted: Iterable[int], rows: int, width: int) -> StaticVectors:
    """The principal components of the wanted words' vectors, and then of the commonest others'."""
    vectors = vocab.vectors
    if vectors.mode != "default" or min(vectors.shape) < width:
        raise CCGError(f"vectors must name a pipeline with word vectors of width {width} or more")
    # The rows are in order of frequency, so a word gets the vector of its usual spelling.
    row_of: dict[int, int] = {}
    for orth, row in sorted(vectors.key2row.items(), key=lambda item: item[1]):
        row_of.setdefault(word_keys(vocab.strings[orth])[0], row)
    ranked = dict.fromkeys(key for key in chain(wanted, row_of) if key in row_of)
    keys = sorted(islice(ranked, rows))
    table = to_numpy(vectors.data)[[row_of[key] for key in keys]]
    table = table / (np.linalg.norm(table, axis=1, keepdims=True) + 1e-8)
    table -= table.mean(axis=0)
    table = table @ np.linalg.eigh(table.T @ table).eigenvectors[:, -width:]
    return StaticVectors(keys, (table * _DEVIATION / table.std()).astype(np.float32))
