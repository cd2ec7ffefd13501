"""Reads search patterns. The syntax is Tregex's, with Semgrex's attributes in braces."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple, NoReturn

from spacy_ccg.errors import CCGError
from spacy_ccg.grammar import Category, Rule
from spacy_ccg.grammar.category import PUNCTUATION
from spacy_ccg.grammar.derivation import FRAGMENTS

MAX_LENGTH, MAX_DEPTH = 2000, 50
ATTRIBUTES = "cat", "rule", "word", "lemma", "tag"

# A name that is made of these atoms is a category, and any other is a word.
_ATOMS = PUNCTUATION | {"S", "NP", "N", "PP", "PR", "conj", "UNKNOWN", FRAGMENTS}
_RELATION = re.compile(r"[<>]arg[0-9]?\b|<<[,-]?|>>[,-]?|[<>][,:12-]?|\$[-+.,]?|\.\.?|,,?")
_QUOTED = re.compile(r'"((?:[^"\\]|\\.)+)"')
_REGEX = re.compile(r"/((?:[^/\\]|\\.)+)/")
_NAME = re.compile(r'[^\s<>$!&|{}"=]+')
_VALUE = re.compile(r"[^\s;}]+")
_KEY = re.compile(r"(\w+):")

Test = Callable[[str], object]


class Label(NamedTuple):
    """One thing that a node may be called: a test of its category, of its word, or of both."""

    category: Test | None
    word: Test | None


class Link(NamedTuple):
    """The node stands in this relation, such as "<", to one that fits the pattern."""

    relation: str
    other: Pattern


class Logic(NamedTuple):
    """All the parts hold ("&"), any does ("|"), or none does ("!")."""

    operator: str
    parts: list[Link | Logic]


@dataclass(eq=False)
class Pattern:
    """A node has one of the labels, or if negated none; all the attributes; and the links."""

    labels: list[Label]
    is_negated: bool
    attributes: list[tuple[str, Test]]
    links: Logic


def read_pattern(text: str) -> Pattern:
    """The pattern, or an error that says where it is wrong."""
    if len(text) > MAX_LENGTH:
        raise CCGError(f"a pattern may have {MAX_LENGTH:,} characters")
    reader = _Reader(text)
    pattern = reader.pattern()
    if reader.rest():
        reader.refuse("expected a relation, such as < or <<")
    return pattern


class _Reader:
    def __init__(self, text: str) -> None:
        self.text, self.place, self.depth = text, 0, 0

    def refuse(self, cause: object) -> NoReturn:
        raise CCGError(f"bad pattern at character {self.place + 1}: {cause}")

    def rest(self) -> str:
        rest = self.text[self.place :].lstrip()
        self.place = len(self.text) - len(rest)
        return rest

    def take(self, mark: str) -> bool:
        is_there = self.rest().startswith(mark)
        self.place += len(mark) if is_there else 0
        return is_there

    def match(self, regex: re.Pattern[str]) -> re.Match[str] | None:
        found = regex.match(self.rest())
        self.place += found.end() if found else 0
        return found

    def open(self) -> None:
        self.depth += 1
        if self.depth > MAX_DEPTH:
            self.refuse(f"more than {MAX_DEPTH} brackets are open")

    def close(self, mark: str) -> None:
        self.depth -= 1
        if not self.take(mark):
            self.refuse(f"expected {mark}")

    def pattern(self) -> Pattern:
        pattern = self.node()
        pattern.links.parts.append(self.alternatives())
        return pattern

    def alternatives(self) -> Logic:
        parts: list[Link | Logic] = [self.links()]
        while self.take("|"):
            parts.append(self.links(is_needed=True))
        return Logic("|", parts)

    def links(self, is_needed: bool = False) -> Logic:
        parts: list[Link | Logic] = []
        while link := self.link(is_needed or self.take("&")):
            parts.append(link)
            is_needed = False
        return Logic("&", parts)

    def link(self, is_needed: bool) -> Link | Logic | None:
        is_negated = self.take("!")
        link: Link | Logic
        if self.take("["):
            self.open()
            link = self.alternatives()
            self.close("]")
        elif relation := self.match(_RELATION):
            link = Link(relation[0], self.node())
        elif is_needed or is_negated:
            self.refuse("expected a relation, such as < or <<")
        else:
            return None
        return Logic("!", [link]) if is_negated else link

    def node(self) -> Pattern:
        # A bracket that a category does not close opens a pattern.
        if self.rest().startswith("(") and not _is_category(self.name()):
            self.take("(")
            self.open()
            pattern = self.pattern()
            self.close(")")
            return pattern
        is_negated = self.take("!")
        labels = [Label(bool, bool)] if self.rest().startswith("{") else [self.label()]
        while self.text.startswith("|", self.place):
            self.place += 1
            labels.append(self.label())
        if self.rest().startswith("{") and any(label.category is None for label in labels):
            self.refuse("a word has no attributes; ask its supertag, as in {word:saw;tag:VBD}")
        return Pattern(labels, is_negated, self.attributes(), Logic("&", []))

    def name(self) -> str:
        """The name that comes next, less the brackets that close something else."""
        found = _NAME.match(self.rest())
        name, depth = found[0] if found else "", 0
        for place, character in enumerate(name):
            depth += (character in "([") - (character in ")]")
            if depth < 0:
                return name[:place]
        return name

    def label(self) -> Label:
        if quoted := self.match(_QUOTED):
            return Label(None, _same_word(_unescaped(quoted)))
        if regex := self.regex():
            return Label(regex, regex)
        name = self.name() or self.refuse("expected a category, a word, a /regex/ or __")
        if name == "__":
            label = Label(bool, bool)
        elif _is_category(name):
            label = Label(_same_category(Category(name)), None)
        elif re.search(r"[()\[\]/\\]", name):
            self.refuse(f"{name} is no category. If it is a word, put it in double quotes")
        else:
            label = Label(None, _same_word(name))
        self.place += len(name)
        return label

    def regex(self) -> Test | None:
        found = self.match(_REGEX)
        try:
            return re.compile(found[1]).search if found else None
        except (re.error, OverflowError) as error:
            self.refuse(error)

    def attributes(self) -> list[tuple[str, Test]]:
        found: list[tuple[str, Test]] = []
        if self.take("{"):
            while not found or self.take(";"):
                key = self.match(_KEY)
                if key is None or key[1] not in ATTRIBUTES:
                    self.refuse(f"expected one of {', '.join(ATTRIBUTES)}, and a colon")
                found.append((key[1], self.regex() or self.value(key[1])))
            if not self.take("}"):
                self.refuse("expected }")
        return found

    def value(self, key: str) -> Test:
        if quoted := self.match(_QUOTED):
            value = _unescaped(quoted)
        else:
            value = (self.match(_VALUE) or self.refuse("expected a value"))[0]
        if key == "rule" and value not in list(Rule):
            self.refuse(f"the rules are {', '.join(Rule)}")
        if key in ("word", "lemma"):
            return _same_word(value)
        return (Category(value) if key == "cat" else value).__eq__


def _unescaped(quoted: re.Match[str]) -> str:
    return re.sub(r"\\(.)", r"\1", quoted[1])


def _is_category(name: str) -> bool:
    try:
        return all(atom.name in _ATOMS for atom in Category(name).atoms())
    except CCGError:
        return False


def _same_word(word: str) -> Test:
    folded = word.casefold()
    return lambda other: other.casefold() == folded


def _same_category(wanted: Category) -> Test:
    """An atom without a feature stands for itself with any."""

    def test(text: str) -> bool:
        category = Category(text)
        pairs = zip(wanted.atoms(), category.atoms(), strict=False)
        return category.shape == wanted.shape and all(
            a.feature in ("", b.feature) for a, b in pairs
        )

    return test
