"""A DRS before it is resolved: a list of referents, conditions and the kinds of item here."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from spacy_ccg.semantics.drs import Condition, Referent
from spacy_ccg.semantics.words import Word

Items = list[Any]
Property = Callable[[Referent], Items]
# The meanings of S and of NP.
ClauseMeaning = Callable[[Property], Items]
NounPhraseMeaning = Callable[[Property], ClauseMeaning]

DESCRIPTION = "description"


@dataclass(eq=False, slots=True)
class Presupposition:
    """Content that looks for an antecedent for its referent.

    Attributes:
        binding: `DESCRIPTION`, `NAME`, or how a pronoun finds one.
    """

    referent: Referent
    content: Items
    binding: str
    word: Word


@dataclass(eq=False, slots=True)
class Same:
    """An equality that makes one referent of two, if this box declares the second."""

    equality: Condition


@dataclass(eq=False, slots=True)
class Joined:
    """Two clauses that both hold."""

    connective: str
    first: Items
    second: Items


@dataclass(eq=False, slots=True)
class Implied:
    """What a word implies besides what the sentence states."""

    content: Items


def flattened(items: Items) -> Iterator[Any]:
    """The items of one box, with joined clauses opened."""
    for item in items:
        if type(item) is Joined:
            yield from flattened(item.first + item.second)
        else:
            yield item


def depth_of(items: Items) -> int:
    """How many boxes and presuppositions lie around the innermost item."""
    depth, level = -1, [items]
    while level:
        inside: list[Items] = []
        for item in (item for box in level for item in flattened(box)):
            if type(item) is Condition:
                inside += item.boxes
            elif type(item) in (Presupposition, Implied):
                inside.append(item.content)
        depth, level = depth + 1, inside
    return depth
