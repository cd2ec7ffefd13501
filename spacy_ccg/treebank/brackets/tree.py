"""Bracketed trees and their reader."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from spacy_ccg.errors import InputError
from spacy_ccg.lang.en.tags import MARKS
from spacy_ccg.treebank.functions import ADVERBIAL, Tag

EMPTY = "-NONE-"

ESCAPES = {"-LRB-": "(", "-RRB-": ")", "-LSB-": "[", "-RSB-": "]", "-LCB-": "{", "-RCB-": "}"}
# SU and CODE are a transcript's markup, which nobody said.
_TAG_ALIASES = {"-LSB-": "-LRB-", "-RSB-": "-RRB-", "SU": EMPTY, "CODE": EMPTY}


@dataclass(eq=False)
class Tree:
    """A phrase; a word, which has a position; or a gap, which has neither that nor children.

    A label may be a part-of-speech tag over several words, as in "worst - case" or "to and from".

    Attributes:
        index: Links a trace to its filler.
        coordinated: The children are just conjuncts, conjunctions and punctuation.
    """

    label: str
    children: list[Tree] = field(default_factory=list)
    tags: set[Tag] = field(default_factory=set)
    word: str = ""
    position: int | None = None
    index: str | None = None
    coordinated: bool = False

    @property
    def is_gap(self) -> bool:
        """Whether this stands for a phrase that was moved away."""
        return self.position is None and not self.children

    @property
    def is_mark(self) -> bool:
        """Whether this is a punctuation mark."""
        return self.label in MARKS and self.position is not None

    @property
    def is_adverbial(self) -> bool:
        """Whether the function tags make this an adjunct."""
        return bool(self.tags & ADVERBIAL) and not self.tags & {Tag.PRD, Tag.CLR, Tag.SBJ}

    @property
    def is_bracketed(self) -> bool:
        """Whether the phrase is enclosed in brackets."""
        return len(self.children) > 2 and self.children[0].label == "-LRB-"

    @property
    def is_year(self) -> bool:
        """Whether this is just a number of four digits."""
        words = self.words()
        return len(words) == 1 and len(words[0].word) == 4 and words[0].word.isdigit()

    @property
    def lower(self) -> str:
        """The word in lower case; empty for a phrase."""
        return self.word.lower()

    @property
    def content(self) -> list[Tree]:
        """The children that are not punctuation."""
        return [child for child in self.children if not child.is_mark]

    def walk(self) -> Iterator[Tree]:
        """Every node, parents first."""
        pending = [self]
        while pending:
            node = pending.pop()
            yield node
            pending += node.children[::-1]

    def words(self) -> list[Tree]:
        """The spoken leaves, in order."""
        if self.position is not None:
            return [self]
        return [word for child in self.children for word in child.words()]

    def copy(self) -> Tree:
        """A copy that shares nothing."""
        children, tags = [child.copy() for child in self.children], set(self.tags)
        return Tree(
            self.label, children, tags, self.word, self.position, self.index, self.coordinated
        )

    def tagged(self, *tags: Tag) -> Tree:
        """A copy with these tags too, which shares the children."""
        return replace(self, tags=self.tags.union(tags))

    def untagged(self, *tags: Tag) -> Tree:
        """The same without these tags."""
        return replace(self, tags=self.tags.difference(tags))

    def relabelled(self, label: str) -> Tree:
        """The same with another label."""
        return replace(self, label=label)

    def replacing(self, old: Tree, *new: Tree) -> Tree:
        """A copy with other nodes, or none, in place of one. A phrase that this empties goes."""
        children: list[Tree] = []
        for child in self.children:
            if child is old:
                children += new
            elif not child.children:
                children.append(child)
            elif (copy := child.replacing(old, *new)).children:
                children.append(copy)
        return replace(self, children=children)

    def parents(self) -> dict[Tree, Tree]:
        """Each node's parent."""
        return {child: node for node in self.walk() for child in node.children}

    def remove(self, unwanted: set[Tree]) -> None:
        """Take nodes out, along with any phrase that this leaves empty."""
        kept = []
        for child in self.children:
            if child in unwanted:
                continue
            if child.children:
                child.remove(unwanted)
                if not child.children:
                    continue
            kept.append(child)
        self.children = kept

    def __str__(self) -> str:
        inside = " ".join(map(str, self.children)) or self.word or "_"
        return f"({'-'.join([self.label, *sorted(tag.name for tag in self.tags)])} {inside})"


class Bracketing(NamedTuple):
    """A sentence's tree, and all its words, of which the tree may lack the punctuation."""

    root: Tree
    words: list[Tree]

    def __str__(self) -> str:
        return str(self.root)


def fluent_words(tree: Tree) -> list[Tree]:
    """Cut out what the speaker took back, and return the words that are left, renumbered."""
    tree.remove({node for node in tree.walk() if node.label == "EDITED"})
    words = tree.words()
    for position, word in enumerate(words):
        word.position = position
    return words


def read_trees(text: str, source: str = "<text>") -> Iterator[Tree]:
    """Read Penn brackets. Each tree gets a root labelled TOP."""
    stack = [Tree("")]
    count = 0
    for match in re.finditer(r"\(([^\s()]*)|\)|[^\s()]+", text):
        token = match[0]
        if token[0] == "(":
            stack.append(_labelled(match[1]))
            stack[-2].children.append(stack[-1])
        elif len(stack) == 1:
            line = text.count("\n", 0, match.start()) + 1
            raise InputError(source, line, f"{token!r} is outside any tree")
        elif token == ")":
            stack.pop()
            if len(stack) == 1:
                tree, count = stack[0].children.pop(), 0
                yield Tree("TOP", [tree] if tree.label else tree.children)
        elif stack[-1].label == EMPTY:
            stack[-1].word, _, index = token.partition("-")
            stack[-1].index = index or None
        else:
            stack[-1].word, stack[-1].position = ESCAPES.get(token, token), count
            count += 1
    if len(stack) > 1:
        raise InputError(source, text.count("\n") + 1, "the last tree is not closed")


def _labelled(text: str) -> Tree:
    if text.startswith("-"):
        return Tree(_TAG_ALIASES.get(text, text))
    label, *parts = re.split("[-=]", text)
    tags = {Tag[part] for part in parts if part in Tag.__members__}
    if "=" in text:
        tags.add(Tag.GAPPED)
    index = re.search(r"-(\d+)", text)
    return Tree(_TAG_ALIASES.get(label, label), tags=tags, index=index[1] if index else None)
