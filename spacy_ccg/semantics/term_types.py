"""The types of λ-terms and of categories, and the check that a term has its category's."""

from collections.abc import Callable
from functools import cache, lru_cache
from inspect import Parameter, signature
from typing import Any, NamedTuple, get_args, get_origin

from spacy_ccg.errors import CCGError
from spacy_ccg.grammar import Category
from spacy_ccg.grammar.category import Atom, Conjunct, Functor
from spacy_ccg.grammar.merging import Mergeable
from spacy_ccg.semantics import terms
from spacy_ccg.semantics.drs import Referent
from spacy_ccg.semantics.items import Items
from spacy_ccg.semantics.primitives import PRIMITIVES
from spacy_ccg.semantics.words import Word

# One of the three below; a pair, for a function; or an `_Open` one, which is yet to be found.
Type = Any
REFERENT, BOX, TEXT = "referent", "DRS", "text"

_PROPERTY = REFERENT, BOX
_CLAUSE = _PROPERTY, BOX
_ATOMS = {"S": _CLAUSE, "NP": (_PROPERTY, _CLAUSE), "PP": (_CLAUSE, BOX)}
# Stands for `*` in a row's category. A term for any category can assume nothing of it.
ANY_ATOM = "ANY"


class _Open(Mergeable):
    __slots__ = ()


class Signature(NamedTuple):
    """What a primitive takes besides the word that is being read, and what it gives."""

    takes_word: bool
    parameters: list[Type]
    required: int
    result: Type


@lru_cache(maxsize=16384)
def type_of(category: Category) -> Type:
    """The type of the meanings of a category."""
    if isinstance(category, Conjunct):
        return type_of(category.base)
    if isinstance(category, Functor):
        return type_of(category.argument), type_of(category.result)
    assert isinstance(category, Atom)
    return ANY_ATOM if category == ANY_ATOM else _ATOMS.get(category.name, _PROPERTY)


@cache
def signature_of(name: str) -> Signature:
    """A primitive's type, from its annotations."""
    if name not in PRIMITIVES:
        raise CCGError(f"nothing binds {name}, and it is no primitive")
    found = signature(PRIMITIVES[name])
    parameters = list(found.parameters.values())
    takes_word = parameters[0].annotation is Word
    own = parameters[takes_word:]
    return Signature(
        takes_word,
        [_annotated(parameter.annotation) for parameter in own],
        sum(parameter.default is Parameter.empty for parameter in own),
        _annotated(found.return_annotation),
    )


def _annotated(annotation: Any) -> Type:
    if get_origin(annotation) is Callable:
        (argument,), result = get_args(annotation)
        return _annotated(argument), _annotated(result)
    return {Referent: REFERENT, Items: BOX, str: TEXT}[annotation]


def check(term: terms.Term, wanted: Type) -> None:
    """Raise a CCGError unless the term can have this type."""
    _check(term, wanted, {})


def _check(term: terms.Term, wanted: Type, bound: dict[str, Type]) -> None:
    match term:
        case terms.Text():
            _unify(TEXT, wanted)
        case terms.Name(name) if name in bound:
            _unify(bound[name], wanted, name)
        case terms.Name(name):
            takes_word, parameters, _, result = signature_of(name)
            if takes_word:
                raise CCGError(f"{name} needs its arguments")
            _unify((parameters[0], result), wanted, name)
        case terms.Lambda(name, body):
            argument, result = _Open(), _Open()
            _unify((argument, result), wanted, f"the function of {name}")
            _check(body, result, bound | {name: argument})
        case terms.Apply(terms.Name(name), arguments) if name not in bound:
            _, parameters, required, result = signature_of(name)
            if not required <= len(arguments) <= len(parameters):
                raise CCGError(f"{name} takes {required} arguments, not {len(arguments)}")
            for given, parameter in zip(arguments, parameters, strict=False):
                _check(given, parameter, bound)
            _unify(result, wanted, f"what {name} gives")
        case terms.Apply(function, (given,)):
            argument = _Open()
            _check(function, (argument, wanted), bound)
            _check(given, argument, bound)
        case terms.Apply():
            raise CCGError("a function takes one argument at a time, as in f(a)(b)")
        case terms.Merge(parts):
            _unify(BOX, wanted)
            for part in parts:
                _check(part, BOX, bound)
        case terms.New(name, body):
            _unify(BOX, wanted)
            _check(body, BOX, bound | {name: REFERENT})
        case terms.Bind(name, phrase, body):
            _check(phrase, _ATOMS["NP"], bound)
            _check(terms.New(name, body), wanted, bound)


def _unify(found: Type, wanted: Type, what: str = "a part of the term") -> None:
    def fits(one: Type, other: Type) -> bool:
        one, other = _known(one), _known(other)
        if isinstance(other, _Open):
            one, other = other, one
        if isinstance(one, _Open) and one is not other:
            if _occurs(one, other):
                return False
            one.alias = other
            return True
        if isinstance(one, tuple) and isinstance(other, tuple):
            return fits(one[0], other[0]) and fits(one[1], other[1])
        return bool(one == other)

    if not fits(found, wanted):
        raise CCGError(f"{what} has the type {_spelled(found)}, but needs {_spelled(wanted)}")


def _known(found: Type) -> Type:
    while isinstance(found, _Open) and found.alias is not None:
        found = found.alias
    return found


def _occurs(variable: _Open, inside: Type) -> bool:
    inside = _known(inside)
    if isinstance(inside, tuple):
        return any(_occurs(variable, part) for part in inside)
    return inside is variable


def _spelled(found: Type) -> str:
    found = _known(found)
    if isinstance(found, tuple):
        return f"({_spelled(found[0])} → {_spelled(found[1])})"
    return "?" if isinstance(found, _Open) else str(found)
