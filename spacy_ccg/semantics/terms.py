r"""λ-terms as data, and the reader for their spelling in the lexicon.

    \a b. body     a function of a, and then of b
    f(a)           application
    one + other    the merge of two DRSs; [] is the empty one
    new x; body    a DRS with a new referent, whose sort is its first letter
    x <- np; body  body, in the scope of the noun phrase np, which binds x

A name that nothing binds is one of `primitives`.
"""

import re
from dataclasses import dataclass
from typing import NoReturn

from spacy_ccg.errors import CCGError

_TOKEN = re.compile(r'"\w*"|\w+|<-|\[\]|\S')


@dataclass(frozen=True)
class Term:
    """Any term. Calling one applies it, and adding two merges them."""

    def __call__(self, *arguments: Term) -> Term:
        return Apply(self, arguments)

    def __add__(self, other: Term) -> Term:
        sides = (side.parts if isinstance(side, Merge) else (side,) for side in (self, other))
        return Merge(tuple(part for side in sides for part in side))


@dataclass(frozen=True)
class Name(Term):
    """A variable, or a primitive."""

    name: str


@dataclass(frozen=True)
class Text(Term):
    """A symbol that a primitive takes, such as the name of a role."""

    text: str


@dataclass(frozen=True)
class Lambda(Term):
    """A function."""

    name: str
    body: Term


@dataclass(frozen=True)
class Apply(Term):
    """A function with its arguments."""

    function: Term
    arguments: tuple[Term, ...]


@dataclass(frozen=True)
class Merge(Term):
    """One DRS of several."""

    parts: tuple[Term, ...]


@dataclass(frozen=True)
class New(Term):
    """A DRS with a referent that is made anew each time, so that no two copies share it."""

    name: str
    body: Term


@dataclass(frozen=True)
class Bind(Term):
    """A DRS in the scope of a noun phrase."""

    name: str
    phrase: Term
    body: Term


EMPTY = Merge(())


def function(names: str, body: Term) -> Term:
    """A function of each of these names in turn."""
    for name in reversed(names.split()):
        body = Lambda(name, body)
    return body


def read_term(text: str) -> Term:
    """The term that this spells."""
    tokens = ["", "", *reversed(_TOKEN.findall(text))]

    def refuse(wanted: str) -> NoReturn:
        raise CCGError(f"expected {wanted}, but found {tokens[-1] or 'the end'}")

    def takes(token: str) -> bool:
        return tokens[-1] == token and bool(tokens.pop())

    def expect(token: str) -> None:
        if not takes(token):
            refuse(token)

    def name() -> str:
        return tokens.pop() if tokens[-1].isidentifier() else refuse("a name")

    def until(token: str) -> Term:
        inner = term()
        expect(token)
        return inner

    def term() -> Term:
        if takes("\\"):
            names = [name()]
            while not takes("."):
                names.append(name())
            return function(" ".join(names), term())
        if takes("new"):
            bound = name()
            expect(";")
            return New(bound, term())
        if tokens[-2] == "<-":
            bound = name()
            expect("<-")
            return Bind(bound, until(";"), term())
        found = operand()
        while takes("("):
            arguments = [term()]
            while takes(","):
                arguments.append(term())
            expect(")")
            found = found(*arguments)
        return found + term() if takes("+") else found

    def operand() -> Term:
        if takes("("):
            return until(")")
        if takes("[]"):
            return EMPTY
        return Text(tokens.pop()[1:-1]) if tokens[-1][1:].endswith('"') else Name(name())

    whole = term()
    return refuse("the end") if tokens[-1] else whole
