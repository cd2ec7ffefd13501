"""CCGbank categories."""

import re
from collections.abc import Iterator
from functools import cached_property, lru_cache
from typing import NoReturn, Self

from spacy_ccg.errors import CCGError

FORWARD, BACKWARD = "/", "\\"
# X marks a disfluent word. Like a mark, it joins any neighbour and leaves that unchanged.
PUNCTUATION = frozenset({",", ".", ":", ";", "LRB", "RRB", "LQU", "RQU", "X"})
MAX_ATOMS = 100

_CONJUNCT = "[conj]"
_ATOM = re.compile(r"([A-Za-z]+|[,.:;])(?:\[([A-Za-z]+)\])?")
_TOKEN = re.compile(rf"{_ATOM.pattern}|.", re.DOTALL)


class Category(str):
    r"""An immutable category. It is also its own CCGbank spelling, so it equals that string.

    `Category(text)` gives an `Atom`, a `Functor` or a `Conjunct`.

    >>> verb = Category(r"(S[dcl]\NP)/NP")
    >>> verb.result == r"S[dcl]\NP", verb.slash, verb.argument
    (True, '/', 'NP')
    """

    def __new__(cls, text: str) -> Category:
        return _parse(str(text))

    @classmethod
    def _create(cls, text: str, **parts: object) -> Self:
        category = str.__new__(cls, text)
        category.__dict__.update(parts)
        return category

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError("categories are immutable")

    def __reduce__(self) -> tuple[type[Category], tuple[str]]:
        return Category, (str(self),)

    @cached_property
    def shape(self) -> str:
        """The spelling without features. Only categories of one shape can unify."""
        return re.sub(r"\[(?!conj\])\w+\]", "", self)

    @cached_property
    def is_modifier(self) -> bool:
        r"""Whether this is an adjunct's category, such as `N/N` or `(S\NP)\(S\NP)`."""
        if not isinstance(self, Functor) or self.result != self.argument:
            return False
        # "help" in "help make it" is (S[b]\NP)/(S[b]\NP), and heads its phrase.
        return all(atom.name != "S" or atom.feature in ("", "adj", "wq") for atom in self.atoms())

    def atoms(self) -> Iterator[Atom]:
        """The atoms from left to right."""
        raise NotImplementedError


class Atom(Category):
    """A basic category. An empty feature is a variable, which matches any other."""

    name: str
    feature: str

    def atoms(self) -> Iterator[Atom]:
        yield self


class Functor(Category):
    """A category that seeks its argument on the side of its slash."""

    result: Category
    slash: str
    argument: Category

    def atoms(self) -> Iterator[Atom]:
        yield from self.result.atoms()
        yield from self.argument.atoms()


class Conjunct(Category):
    """`X[conj]`: a conjunction and the conjunct after it, as in "and dogs"."""

    base: Category

    def atoms(self) -> Iterator[Atom]:
        return self.base.atoms()


@lru_cache(maxsize=4096)
def atom(name: str, feature: str = "") -> Atom:
    """Make `name[feature]`."""
    return Atom._create(f"{name}[{feature}]" if feature else name, name=name, feature=feature)


@lru_cache(maxsize=65536)
def functor(result: Category, slash: str, argument: Category) -> Functor:
    """Make the category that gives `result` once it has found `argument`."""
    left, right = (
        f"({part})" if isinstance(part, Functor) else part for part in (result, argument)
    )
    return Functor._create(f"{left}{slash}{right}", result=result, slash=slash, argument=argument)


@lru_cache(maxsize=4096)
def conjunct(base: Category) -> Conjunct:
    """Make `base[conj]`."""
    return Conjunct._create(base + _CONJUNCT, base=base)


@lru_cache(maxsize=65536)
def _parse(text: str) -> Category:
    def refuse(cause: str) -> NoReturn:
        raise CCGError(f"bad category {text[:80]!r}: {cause}")

    def operand() -> Category:
        token = tokens.pop() if tokens else refuse("it ends too early")
        if token[0] == "(":
            inner = expression()
            if not tokens or tokens.pop()[0] != ")":
                refuse("a bracket is not closed")
            return inner
        if token[1] is None or token[2] == "conj":
            refuse(f"unexpected {token[0]!r}")
        # C&C and depccg spell the feature variable out, as S[X].
        return atom(token[1], "" if token[2] in (None, "X") else token[2])

    def expression() -> Category:
        category = operand()
        while tokens and tokens[-1][0] in (FORWARD, BACKWARD):
            category = functor(category, tokens.pop()[0], operand())
        return category

    if max(text.count("("), text.count(FORWARD) + text.count(BACKWARD)) >= MAX_ATOMS:
        refuse(f"more than {MAX_ATOMS} parts")
    tokens = list(_TOKEN.finditer(text.removesuffix(_CONJUNCT)))[::-1]
    category = expression()
    if tokens:
        refuse(f"unexpected {tokens[-1][0]!r}")
    return conjunct(category) if text.endswith(_CONJUNCT) else category


S, NP, N, PP, CONJ, DISFLUENCY = (atom(name) for name in ("S", "NP", "N", "PP", "conj", "X"))
