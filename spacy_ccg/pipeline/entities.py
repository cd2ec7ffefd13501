"""Named entities, as a network scores them and as a Doc holds them.

The scores have a column for "outside", then one for the first word of each type of entity, and
then one for a later word of each type.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

# The values of spaCy's `ENT_IOB`. 0 means that nothing is known.
INSIDE, OUTSIDE, BEGINS = 1, 2, 3
_LETTERS = "", "I", "O", "B"


def entity_tag(label: str, iob: int) -> str:
    """A token's tag, such as "B-PERSON" or "O"; empty if nothing is known."""
    return f"{_LETTERS[iob]}-{label}" if label else "O" if iob else ""


def read_entity_tag(tag: str) -> tuple[str, int]:
    """The inverse of `entity_tag`."""
    return tag[2:], _LETTERS.index(tag[:1])


def entity_columns(types: Sequence[str]) -> int:
    """How many columns these types take."""
    return 2 * len(types) + 1 if types else 0


def entity_column(
    types: NDArray[np.int64], iob: NDArray[np.uint64], count: int
) -> NDArray[np.int64]:
    """Each word's column, from the number of its type among `count`; -1 stands for none in both."""
    outside = np.where((iob == OUTSIDE) & (count > 0), 0, -1)
    return np.where(types >= 0, 1 + types + count * (iob == INSIDE), outside)


def best_entities(
    scores: NDArray[np.float32], starts: list[int]
) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """The number of each word's type, or -1, and its `ENT_IOB`. An entity's words vote on its type.

    Args:
        scores: Log probabilities for sentences that are laid end to end, and have these `starts`.
    """
    types, iob = np.full(len(scores), -1), np.full(len(scores), OUTSIDE)
    is_named = scores[:, 0] < np.log(0.5)
    words = is_named.nonzero()[0]
    if len(words):
        follows_name = np.concatenate([[False], is_named[:-1]])
        follows_name[starts] = False
        first, later = np.exp(scores[words, 1:]).reshape(len(words), 2, -1).swapaxes(0, 1)
        begins = (first.sum(1) > later.sum(1)) | ~follows_name[words]
        votes = np.add.reduceat(first + later, begins.nonzero()[0])
        types[words] = votes.argmax(1)[begins.cumsum() - 1]
        iob[words] = np.where(begins, BEGINS, INSIDE)
    return types, iob


def with_entities(given: NDArray[np.uint64], found: NDArray[np.uint64]) -> NDArray[np.uint64]:
    """Tokens × (`ENT_TYPE`, `ENT_IOB`), with each found entity that overlaps no given one."""
    if not found[:, 1].all():
        # A token that the model did not read, such as a line break, is in the entity around it.
        for place in (found[:, 1] == 0).nonzero()[0][::-1].tolist():
            is_within = place + 1 < len(found) and found[place + 1, 1] == INSIDE
            found[place] = found[place + 1] if is_within else (0, OUTSIDE)
    is_taken = given[:, 1] % 2 == 1
    if not is_taken.any():
        return found
    phrases = (found[:, 1] != INSIDE).cumsum()
    found[np.isin(phrases, phrases[is_taken])] = 0, OUTSIDE
    return np.where(is_taken[:, None], given, found)
