"""Finds the nodes of a derivation that fit a pattern. Each word is a node below its supertag."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property, lru_cache, partial
from itertools import compress, count
from typing import Any

from spacy_ccg.analysis.dependencies import Dependency, dependencies
from spacy_ccg.analysis.patterns import Link, Logic, Pattern, read_pattern
from spacy_ccg.grammar import Derivation, Node, Rule

_LEAF = Rule.LEAF


class Query:
    """A pattern, ready to be matched against many derivations."""

    def __init__(self, text: str) -> None:
        self.pattern = read_pattern(text)
        self.label_tests = {
            own: [lru_cache(4096)(partial(_has_label, own, is_word)) for is_word in (False, True)]
            for own, _ in _parts(self.pattern)
        }
        self.relations = {relation for _, relation in _parts(self.pattern) if relation}
        self.reads_trees = any(own[0] in "<>$" and "arg" not in own for own in self.relations)
        self.reads_lemmas = any(n == "lemma" for own in self.label_tests for n, _ in own.attributes)
        # Most sentences lack one of these, which is quicker to see than that no node fits.
        needed = [self.pattern, *_needed(self.pattern.links)]
        self._needed_labels = [self.label_tests[own] for own in needed[1:]]
        self._needed_values = [attribute for own in needed for attribute in own.attributes]
        labels = self.pattern.labels
        self._finds_words = any(label.word for label in labels) and not self.pattern.attributes

    def find(
        self, derivation: Derivation, links: Sequence[Dependency[int]] | None = None
    ) -> list[Node]:
        """The nodes that fit, from the left and the top. A word is given as its supertag's node.

        Args:
            links: The dependencies, if they are not those of the tree.
        """
        category_fits, word_fits = self.label_tests[self.pattern]
        nodes, size = derivation.nodes, len(derivation.nodes)
        categories = [node[0] for node in nodes]
        for has_category, has_word in self._needed_labels:
            if not (any(map(has_category, categories)) or any(map(has_word, derivation.words))):
                return []
        for name, test in self._needed_values:
            if not any(map(test, _column(derivation, name))):
                return []
        places = list(compress(range(size), map(category_fits, categories)))
        if self._finds_words or self.pattern.is_negated:
            places += compress(count(size), map(word_fits, derivation.words))
        if not places:
            return []
        tree = _Tree(self, derivation, links)
        if self.relations or self.pattern.attributes:
            places = [place for place in places if tree.fits(self.pattern, place)]
        found = {place if place < size else tree.leaves[place - size] for place in places}
        return sorted([nodes[place] for place in sorted(found, reverse=True)], key=_start)


def _column(derivation: Derivation, name: str) -> Sequence[str]:
    """An attribute's value for each node; or for each word, if only supertags have it."""
    if name in ("cat", "rule"):
        return [node.category if name == "cat" else node.rule for node in derivation.nodes]
    column: Sequence[str] = getattr(derivation, f"{name}s")
    return column


def _start(node: Node) -> int:
    return node.start


def _parts(pattern: Pattern, relation: str = "") -> Iterator[tuple[Pattern, str]]:
    """The pattern and those inside it, each with the relation that leads to it."""
    yield pattern, relation
    pending: list[Link | Logic] = [pattern.links]
    for part in pending:
        if isinstance(part, Logic):
            pending += part.parts
        else:
            yield from _parts(part.other, part.relation)


def _needed(link: Link | Logic) -> Iterator[Pattern]:
    """The patterns that some node must fit, if the link is to hold."""
    if isinstance(link, Link):
        yield link.other
        yield from _needed(link.other.links)
    elif link.operator == "&" or (link.operator == "|" and len(link.parts) == 1):
        yield from (pattern for part in link.parts for pattern in _needed(part))


def _has_label(pattern: Pattern, is_word: bool, text: str) -> bool:
    tests = (label.word if is_word else label.category for label in pattern.labels)
    return any(test and test(text) for test in tests) != pattern.is_negated


class _Tree:
    """A derivation whose nodes are numbers: their places in postorder, and then its words."""

    def __init__(
        self, query: Query, derivation: Derivation, links: Sequence[Dependency[int]] | None
    ) -> None:
        self.tests, self.derivation, self.given_links = query.label_tests, derivation, links
        self.nodes, self.size = derivation.nodes, len(derivation.nodes)
        self.known: dict[tuple[Pattern, int], bool] = {}

    def fits(self, pattern: Pattern, place: int) -> bool:
        is_word = place >= self.size
        label = self.derivation.words[place - self.size] if is_word else self.nodes[place][0]
        if not self.tests[pattern][is_word](label):
            return False
        for name, test in pattern.attributes:
            if is_word or (value := self.attribute(name, place)) is None or not test(value):
                return False
        # Without this memory, each level of a pattern could multiply the time.
        if (key := (pattern, place)) not in self.known:
            self.known[key] = self.holds(pattern.links, place)
        return self.known[key]

    def attribute(self, name: str, place: int) -> str | None:
        node = self.nodes[place]
        if name in ("cat", "rule"):
            return node.category if name == "cat" else node.rule
        column = _column(self.derivation, name)
        return column[node.start] if column and node.rule is _LEAF else None

    def holds(self, link: Link | Logic, place: int) -> bool:
        if isinstance(link, Link):
            for other in _related(link.relation)(self, place):
                if self.fits(link.other, other):
                    return True
            return False
        deciding = link.operator != "&"
        for part in link.parts:
            if self.holds(part, place) == deciding:
                return link.operator == "|"
        return link.operator != "|"

    @cached_property
    def leaves(self) -> list[int]:
        return [place for place, node in enumerate(self.nodes) if node[1] is _LEAF]

    @cached_property
    def children(self) -> list[Sequence[int]]:
        found: list[Sequence[int]] = []
        stack: list[int] = []
        for place, (_, rule, children, start, _) in enumerate(self.nodes):
            if children:
                found.append(stack[-len(children) :])
                stack[-len(children) :] = (place,)
            else:
                found.append((self.size + start,) if rule is _LEAF else ())
                stack.append(place)
        return found + [()] * len(self.derivation.words)

    @cached_property
    def parents(self) -> dict[int, int]:
        return {child: place for place, own in enumerate(self.children) for child in own}

    @cached_property
    def spans(self) -> list[tuple[int, int]]:
        words = [(n, n + 1) for n in range(len(self.derivation.words))]
        return [(node.start, node.end) for node in self.nodes] + words

    @cached_property
    def links(self) -> dict[tuple[str, int], list[tuple[int, int]]]:
        """For a direction and a word, the slot and the other word of each dependency."""
        given, found = self.given_links, defaultdict(list)
        for predicate, _, slot, argument in (
            dependencies(self.derivation) if given is None else given
        ):
            found[">", predicate].append((slot, argument))
            found["<", argument].append((slot, predicate))
        return found

    def down(self, place: int, which: str) -> Sequence[int]:
        """All the children, or the first, the second, the last or the only one."""
        children = self.children[place]
        if which == ":":
            return children if len(children) == 1 else ()
        return children[_CHILDREN[which]]

    def up(self, place: int, which: str) -> Sequence[int]:
        parent = self.parents.get(place)
        return (parent,) if parent is not None and place in self.down(parent, which) else ()

    def onwards(self, place: int, step: Callable[..., Sequence[int]], which: str) -> list[int]:
        """The nodes that one or more steps lead to."""
        found = list(step(self, place, which))
        for other in found:
            found += step(self, other, which)
        return found

    def sisters(self, place: int, side: str) -> list[int]:
        """All of them, or the one just after ("+") or just before ("-")."""
        family = self.children[self.parents[place]] if place in self.parents else (place,)
        if not side:
            return [other for other in family if other != place]
        index = family.index(place) + (1 if side in "+." else -1)
        return [family[index]] if 0 <= index < len(family) else []

    def beside(self, place: int, relation: str) -> Iterator[int]:
        """The nodes after (".") or before (","): next to it, or with the mark doubled anywhere."""
        start, end = self.spans[place]
        for other, (first, last) in enumerate(self.spans):
            gap = first - end if relation[0] == "." else start - last
            if gap == 0 or (gap > 0 and len(relation) == 2):
                yield other

    def linked(self, place: int, relation: str) -> Iterator[int]:
        """The arguments (">arg") or predicates ("<arg") of a word, as words and as supertags."""
        if place < self.size and self.nodes[place].rule is not _LEAF:
            return
        word = place - self.size if place >= self.size else self.nodes[place].start
        for slot, other in self.links.get((relation[0], word), ()):
            if relation[4:] in ("", str(slot)):
                yield from (self.leaves[other], self.size + other)


_FIRST = slice(1)
_CHILDREN = {"": slice(None), ",": _FIRST, "1": _FIRST, "2": slice(1, 2), "-": slice(-1, None)}


@lru_cache(maxsize=128)
def _related(relation: str) -> Callable[[Any, int], Iterable[int]]:
    """The function that gives the nodes to which one stands in a relation."""
    if "arg" in relation:
        return partial(_Tree.linked, relation=relation)
    if relation[0] == "$":
        return partial(_Tree.sisters, side=relation[1:])
    if relation[0] in ".,":
        return partial(_Tree.beside, relation=relation)
    step = _Tree.down if relation[0] == "<" else _Tree.up
    if relation[:2] in ("<<", ">>"):
        return partial(_Tree.onwards, step=step, which=relation[2:])
    return partial(step, which=relation[1:])
