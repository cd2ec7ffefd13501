"""Turns a well-typed λ-term into nested Python functions.

Each part of the term becomes a function of a tuple of values: the word that is being read, and
then those of the variables, from the outermost in.
"""

from collections.abc import Callable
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
        case terms.Lambda(name, body):
            inner = code_of(body, (*names, name))
            return lambda values: lambda value: inner((*values, value))
        case terms.Apply(terms.Name(name), arguments) if name not in names:
            return _primitive(name, arguments, names)
        case terms.Apply(function, (argument,)):
            called, given = code_of(function, names), code_of(argument, names)
            return lambda values: called(values)(given(values))
        case terms.Merge(parts):
            return _merge([code_of(part, names) for part in parts])
        case terms.New(name, body):
            sort, inner = name[0] if name[0] in "esp" else ENTITY, code_of(body, (*names, name))
            return lambda values: [x := Referent(sort), *inner((*values, x))]
        case terms.Bind(name, phrase, body):
            binder, inner = code_of(phrase, names), code_of(body, (*names, name))
            return lambda values: binder(values)(nothing)(lambda x: inner((*values, x)))
    raise AssertionError(f"{term} has not been checked")


def _place(name: str, names: tuple[str, ...]) -> int:
    return len(names) - 1 - names[::-1].index(name)


def _constant(value: Any) -> Code:
    return lambda _: value


def _merge(parts: list[Code]) -> Code:
    def merged(values: tuple[Any, ...]) -> Items:
        items: Items = []
        for part in parts:
            items += part(values)
        return items

    return merged


def _primitive(name: str, arguments: tuple[terms.Term, ...], names: tuple[str, ...]) -> Code:
    primitive = PRIMITIVES[name]
    if not signature_of(name).takes_word:
        given = code_of(arguments[0], names)
        return lambda values: primitive(given(values))
    # Most calls take only variables and a last symbol, which need no code of their own.
    texts = [last.text] if isinstance(last := arguments[-1], terms.Text) else []
    rest = arguments[: len(arguments) - len(texts)]
    places = [_place(a.name, names) for a in rest if isinstance(a, terms.Name) and a.name in names]
    if rest and len(places) == len(rest):
        variables = itemgetter(0, *places)
        return lambda values: primitive(*variables(values), *texts)
    codes = [code_of(argument, names) for argument in arguments]
    return lambda values: primitive(values[0], *[code(values) for code in codes])
