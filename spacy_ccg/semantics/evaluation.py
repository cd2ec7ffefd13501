"""Turns a well-typed λ-term into nested Python functions.

Each part of the term becomes a function of a tuple of values: the word that is being read, and
then those of the variables, from the outermost in.
"""

# Adding tuples and lists is quicker than unpacking them.
# ruff: noqa: RUF005

from collections.abc import Callable, Sequence
from operator import itemgetter
from typing import Any

from spacy_ccg.semantics import terms
from spacy_ccg.semantics.conditions import nothing
from spacy_ccg.semantics.drs import ENTITY, Referent
from spacy_ccg.semantics.items import Items
from spacy_ccg.semantics.primitives import PRIMITIVES
from spacy_ccg.semantics.term_types import signature_of

# A meaning of any type. docs/lexicon.md gives the type of each category.
Meaning = Any
Code = Callable[[tuple[Any, ...]], Meaning]


def code_of(term: terms.Term, names: tuple[str, ...] = ("",)) -> Code:
    """From the values of these names to the term's. The first is the word."""
    match term:
        case terms.Name(name) if name in names:
            return itemgetter(_place(name, names))
        case terms.Name(name):
            return _constant(PRIMITIVES[name])
        case terms.Text(text):
            return _constant(text)
        case terms.Lambda():
            return _function(term, names)
        case terms.Apply(terms.Name(name), arguments) if name not in names:
            return _primitive(name, arguments, names)
        case terms.Apply(function, (argument,)):
            return _application(function, argument, names)
        case terms.Merge(parts):
            return _merge([code_of(part, names) for part in parts])
        case terms.New(name, body):
            sort, inner = name[0] if name[0] in "esp" else ENTITY, code_of(body, (*names, name))
            return lambda values: [x := Referent(sort)] + inner(values + (x,))
        case terms.Bind(name, phrase, body):
            binder, inner = code_of(phrase, names), code_of(body, (*names, name))
            return lambda values: binder(values)(nothing)(lambda x: inner(values + (x,)))
    raise AssertionError(f"{term} has not been checked")


def _place(name: str, names: tuple[str, ...]) -> int:
    return len(names) - 1 - names[::-1].index(name)


def _places(parts: Sequence[terms.Term], names: tuple[str, ...]) -> list[int] | None:
    """Where these are among the values, if all are variables."""
    places = [_place(p.name, names) for p in parts if isinstance(p, terms.Name) and p.name in names]
    return places if len(places) == len(parts) else None


def _constant(value: Any) -> Code:
    return lambda _: value


# The special cases below each save calls, which are most of the time that a DRS takes.


def _function(term: terms.Term, names: tuple[str, ...]) -> Code:
    count = 0
    while isinstance(term, terms.Lambda) and count < 3:
        names, count = (*names, term.name), count + 1
        term = term.body
    inner = code_of(term, names)
    if count == 1:
        return lambda values: lambda a: inner(values + (a,))
    if count == 2:
        return lambda values: lambda a: lambda b: inner(values + (a, b))
    return lambda values: lambda a: lambda b: lambda c: inner(values + (a, b, c))


def _application(function: terms.Term, argument: terms.Term, names: tuple[str, ...]) -> Code:
    if places := _places((function, argument), names):
        first, second = places
        return lambda values: values[first](values[second])
    called, given = code_of(function, names), code_of(argument, names)
    return lambda values: called(values)(given(values))


def _merge(parts: list[Code]) -> Code:
    if len(parts) == 1:
        return parts[0]
    if len(parts) == 2:
        first, second = parts
        return lambda values: first(values) + second(values)

    def merged(values: tuple[Any, ...]) -> Items:
        items: Items = []
        for part in parts:
            items += part(values)
        return items

    return merged


def _primitive(name: str, arguments: tuple[terms.Term, ...], names: tuple[str, ...]) -> Code:
    primitive, codes = PRIMITIVES[name], [code_of(argument, names) for argument in arguments]
    if not signature_of(name).takes_word:
        (only,) = codes
        return lambda values: primitive(only(values))
    match _places(arguments, names), _places(arguments[:-1], names), arguments[-1]:
        case [x], _, _:
            return lambda values: primitive(values[0], values[x])
        case [x, y], _, _:
            return lambda values: primitive(values[0], values[x], values[y])
        case _, [x, y], terms.Text(text):
            return lambda values: primitive(values[0], values[x], values[y], text)
    if len(codes) == 3:
        a, b, c = codes
        return lambda values: primitive(values[0], a(values), b(values), c(values))
    return lambda values: primitive(values[0], *[code(values) for code in codes])
