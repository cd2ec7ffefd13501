"""Where a Doc's sentences and their words are."""

from itertools import pairwise

import numpy as np
from numpy.typing import NDArray
from spacy.attrs import IS_SPACE, SENT_START
from spacy.tokens import Doc


def sentence_bounds(doc: Doc) -> list[tuple[int, int]]:
    """The start and end of each sentence. Faster than `doc.sents`."""
    if not len(doc):
        return []
    starts = [start for start in (doc.to_array(SENT_START) == 1).nonzero()[0].tolist() if start]
    return list(pairwise([0, *starts, len(doc)]))


def word_positions(doc: Doc, bounds: list[tuple[int, int]]) -> list[NDArray[np.int64]]:
    """For each sentence, the positions of the tokens that are not white space."""
    # A bare Vocab, such as a DocBin is often read with, leaves `is_space` unset.
    spaces = doc.to_array(IS_SPACE) if doc.vocab.lang else [t.text.isspace() for t in doc]
    words = np.logical_not(spaces).nonzero()[0]
    if len(words) == len(doc):
        return [words[start:end] for start, end in bounds]
    return [words[start:end] for start, end in np.searchsorted(words, bounds).tolist()]
