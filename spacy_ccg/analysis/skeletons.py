"""Co-indexed categories as immutable tuples of numbered variables, which can be cached."""

from functools import lru_cache
from typing import Any

from spacy_ccg.grammar import Category
from spacy_ccg.grammar.category import Conjunct, Functor
from spacy_ccg.grammar.coindexation import (
    Indexed,
    Variable,
    index_change,
    index_raised,
    index_word,
)

# A variable, and for a functor the skeletons of its result and its argument; else two Nones.
Skeleton = tuple[int, Any, Any]

# Each word and each change of type owns this many variables. A word's first stands for itself.
STRIDE = 1024


def _freeze(indexed: Indexed, numbers: dict[Variable, int], first: int) -> Skeleton:
    number = first + numbers.setdefault(indexed.variable.resolve(), len(numbers))
    if indexed.parts is None:
        return number, None, None
    result, argument = indexed.parts
    return number, _freeze(result, numbers, first), _freeze(argument, numbers, first)


@lru_cache(maxsize=65536)
def word_skeleton(
    category: Category, word: str | None, position: int
) -> tuple[Skeleton, tuple[tuple[int, int], ...]]:
    """A word's skeleton, and each of its slots with the variable that fills it."""
    indexed, slots = _indexed_word(category, word)
    numbers: dict[Variable, int] = {}
    skeleton, first = _freeze(indexed, numbers, position * STRIDE), position * STRIDE
    return skeleton, tuple((slot, first + numbers[v.resolve()]) for slot, v in reversed(slots))


_indexed_word = lru_cache(maxsize=4096)(index_word)


@lru_cache(maxsize=65536)
def change_skeletons(
    source: Category, target: Category, is_raising: bool, owner: int
) -> tuple[Skeleton, Skeleton]:
    """The input and the output of a change of type, which share variables."""
    before = _unbound(source)
    if is_raising and isinstance(target, Functor):
        after = index_raised(before, target)
    else:
        after = index_change(source, before, target)
    numbers: dict[Variable, int] = {}
    return _freeze(before, numbers, owner * STRIDE), _freeze(after, numbers, owner * STRIDE)


def _unbound(category: Category) -> Indexed:
    if isinstance(category, Conjunct):
        return _unbound(category.base)
    if isinstance(category, Functor):
        return Indexed(parts=(_unbound(category.result), _unbound(category.argument)))
    return Indexed()
