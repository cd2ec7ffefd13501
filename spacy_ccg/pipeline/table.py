"""The tokens of a batch of Docs as one table, which is read from each Doc once."""

from collections.abc import Sequence
from functools import cached_property
from itertools import accumulate, pairwise

import numpy as np
from numpy.typing import NDArray
from spacy.attrs import ENT_IOB, ENT_TYPE, IDX, IS_SPACE, ORTH, SENT_START, SPACY
from spacy.tokens import Doc, Span

from spacy_ccg.models.inputs import TREE_COLUMNS

_COLUMNS = [*TREE_COLUMNS, ENT_TYPE, ENT_IOB, SENT_START, IS_SPACE, SPACY, IDX]


class TokenTable:
    """`table[ORTH]` is a column, and `table[[TAG, POS]]` a copy of several.

    Attributes:
        offsets: The row of each Doc's first token, and then the number of rows.
    """

    def __init__(self, docs: Sequence[Doc]) -> None:
        self.docs, self.offsets = docs, list(accumulate(map(len, docs), initial=0))
        empty = np.empty((0, len(_COLUMNS)), np.uint64)
        self._rows = np.concatenate([empty, *(doc.to_array(_COLUMNS) for doc in docs)])

    def __len__(self) -> int:
        return len(self._rows)

    def __getitem__(self, attribute: int | list[int]) -> NDArray[np.uint64]:
        if isinstance(attribute, list):
            return self._rows[:, [*map(_COLUMNS.index, attribute)]]
        return self._rows[:, _COLUMNS.index(attribute)]

    @cached_property
    def words(self) -> NDArray[np.int64]:
        """The rows of the tokens that are not white space."""
        if all(doc.vocab.lang for doc in self.docs):
            return (self[IS_SPACE] == 0).nonzero()[0]
        # A bare Vocab, such as a DocBin is often read with, leaves `is_space` unset.
        return np.flatnonzero([not token.text.isspace() for doc in self.docs for token in doc])

    def sentence_bounds(self) -> list[tuple[int, int]]:
        """The first row of each sentence, and the row after its last."""
        is_edge = np.append(self[SENT_START] == 1, True)
        is_edge[self.offsets] = True
        return list(pairwise(is_edge.nonzero()[0].tolist()))

    def span(self, doc: int, start: int, end: int) -> Span:
        """The tokens of a Doc, by its number, from one row up to another."""
        return self.docs[doc][start - self.offsets[doc] : end - self.offsets[doc]]

    def texts(self, rows: NDArray[np.int64]) -> list[str]:
        """The tokens at these rows."""
        return [self.docs[0].vocab.strings[orth] for orth in self[ORTH][rows].tolist()]
