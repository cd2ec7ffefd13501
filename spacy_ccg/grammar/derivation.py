"""Immutable derivation trees."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, fields
from functools import cached_property
from typing import Any, Literal, NamedTuple

from spacy_ccg.grammar.category import Category, atom
from spacy_ccg.grammar.rules import UNARY_RULES, Rule

FRAGMENTS = atom("FRAGMENTS")

# Looking a member up on an enum is slow, and these loops run for every node.
_LEAF = Rule.LEAF

# A node of a tree in flat form.
Step = tuple[Category, Rule]
Status = Literal["complete", "fragments"]


class Node(NamedTuple):
    """A constituent over the words from `start` up to, but not including, `end`."""

    category: Category
    rule: Rule
    children: tuple[Node, ...]
    start: int
    end: int

    @classmethod
    def leaf(cls, category: Category, position: int) -> Node:
        """The node for one word."""
        return cls(category, Rule.LEAF, (), position, position + 1)

    @classmethod
    def over(cls, category: Category, rule: Rule, *children: Node) -> Node:
        """The node that spans its children."""
        return cls(category, rule, children, children[0].start, children[-1].end)

    @classmethod
    def fragments(cls, pieces: Sequence[Node], position: int = 0) -> Node:
        """The root of a sentence that has no full derivation. `position` places an empty one."""
        if not pieces:
            return cls(FRAGMENTS, Rule.FRAGMENTS, (), position, position)
        return cls.over(FRAGMENTS, Rule.FRAGMENTS, *pieces)

    def postorder(self) -> list[Node]:
        """Every node, children before parents and left before right."""
        nodes, pending = [], [self]
        while pending:
            node = pending.pop()
            nodes.append(node)
            pending.extend(node.children)
        return nodes[::-1]

    def leaves(self) -> list[Node]:
        """The words' nodes, in order."""
        return [node for node in self.postorder() if node.rule is _LEAF]

    def steps(self) -> Iterator[Step]:
        """The tree in flat form, which `build_forest` reads."""
        for node in self.postorder():
            if node.rule is not Rule.FRAGMENTS:
                yield node.category, node.rule


def build_forest(steps: Iterable[Step], positions: Iterable[int]) -> list[Node]:
    """Rebuild trees from their nodes in postorder, with the leaves at the given positions."""
    stack: list[Node] = []
    position, make = iter(positions), tuple.__new__
    for category, rule in steps:
        if rule is _LEAF:
            start = next(position)
            stack.append(make(Node, (category, rule, (), start, start + 1)))
        elif rule in UNARY_RULES:
            child = stack[-1]
            stack[-1] = make(Node, (category, rule, (child,), child.start, child.end))
        else:
            right, left = stack.pop(), stack[-1]
            stack[-1] = make(Node, (category, rule, (left, right), left.start, right.end))
    return stack


def build_root(steps: Iterable[Step], positions: Iterable[int], is_complete: bool) -> Node:
    """The tree of an analysis, with its leaves at the given positions."""
    forest = build_forest(steps, positions)
    return forest[0] if is_complete else Node.fragments(forest)


def head_first_heads(steps: Iterable[Step]) -> list[int]:
    """Each word's head when the left child heads every node; -1 for the first of a tree."""
    heads: list[int] = []
    starts: list[int] = []
    for _, rule in steps:
        if rule is _LEAF:
            starts.append(len(heads))
            heads.append(-1)
        elif rule not in UNARY_RULES:
            right = starts.pop()
            heads[right] = starts[-1]
    return heads


@dataclass(frozen=True)
class Derivation:
    """One analysis of a sentence. Its nodes count words from 0.

    Attributes:
        score: The log probability that a model gave it, if a model made it.
        reason: Why there is no full derivation, when the root only holds fragments.
        tags: The words' part-of-speech tags, or nothing if they are unknown. Likewise `lemmas`,
            and `entities` and `chunks` as IOB tags.
        confidence: The share of its dependencies that the model that made it expects to be right.
        supertag_confidences: Likewise the probability that each supertag is right, or nothing.
    """

    words: tuple[str, ...]
    root: Node
    score: float | None = None
    reason: str | None = None
    tags: tuple[str, ...] = ()
    lemmas: tuple[str, ...] = ()
    entities: tuple[str, ...] = ()
    chunks: tuple[str, ...] = ()
    confidence: float | None = None
    supertag_confidences: tuple[float, ...] = ()

    def __reduce__(self) -> tuple[Any, ...]:
        """The tree is pickled flat, since it may be deeper than pickle can go."""
        rest = (getattr(self, field.name) for field in fields(self)[2:])
        return _unpickle, (self.words, list(self.root.steps()), self.status == "complete", *rest)

    @cached_property
    def nodes(self) -> list[Node]:
        """The tree in postorder."""
        return self.root.postorder()

    @property
    def made_nodes(self) -> list[Node]:
        """The nodes in postorder, without a root that only holds fragments."""
        return self.nodes[:-1] if self.root.rule is Rule.FRAGMENTS else self.nodes

    @property
    def status(self) -> Status:
        """Whether one tree covers the sentence."""
        return "fragments" if self.root.rule is Rule.FRAGMENTS else "complete"

    @property
    def supertags(self) -> list[Category]:
        """Each word's category."""
        return [node.category for node in self.nodes if node.rule is _LEAF]


def _unpickle(
    words: tuple[str, ...], steps: list[Step], is_complete: bool, *rest: Any
) -> Derivation:
    return Derivation(words, build_root(steps, range(len(words)), is_complete), *rest)
