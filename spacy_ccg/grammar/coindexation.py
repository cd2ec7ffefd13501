"""Co-indexation: which parts of a category stand for the same thing.

Four principles cover nearly every category; `coindexation.txt` lists the exceptions.

1. A word heads its own result: "sees" heads the `S` of `(S\\NP)/NP`.
2. A modifier's result is its argument, and a determiner's is its noun.
3. An argument that lacks an `NP` takes it from the nearest nominal that the word has. This is
   control ("wants to go"), and extraction ("cats that sleep", "which cats sleep").
4. Failing that, a pronoun fills the gap itself: "who sleeps", "what Kyle saw".
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from spacy_ccg.grammar.category import Category, Conjunct, Functor
from spacy_ccg.grammar.merging import Mergeable
from spacy_ccg.grammar.tables import read_table


class Variable(Mergeable):
    """Stands for the head of a phrase."""

    __slots__ = ()
    bind = Mergeable.absorb


@dataclass(eq=False, slots=True)
class Indexed:
    """A category's skeleton with a variable on every part. `parts` is (result, argument)."""

    variable: Variable = field(default_factory=Variable)
    parts: tuple[Indexed, Indexed] | None = None

    @classmethod
    def fresh(cls, category: Category) -> Indexed:
        """The skeleton of `category`, in which only a phrase and its result are bound."""
        if isinstance(category, Conjunct):
            category = category.base
        if not isinstance(category, Functor):
            return cls()
        result, argument = cls.fresh(category.result), cls.fresh(category.argument)
        return cls(Variable() if passes_head(category) else result.variable, (result, argument))

    def bind(self, other: Indexed) -> None:
        """Bind two skeletons part by part."""
        self.variable.bind(other.variable)
        if self.parts and other.parts:
            for mine, theirs in zip(self.parts, other.parts, strict=True):
                mine.bind(theirs)

    def atoms(self) -> Iterator[Indexed]:
        """The atoms from left to right."""
        if self.parts is None:
            yield self
        else:
            for part in self.parts:
                yield from part.atoms()


def _read_exceptions() -> dict[tuple[str, str | None], list[list[int]]]:
    exceptions: dict[tuple[str, str | None], list[list[int]]] = {}
    for marked, *words in read_table(__package__, "coindexation.txt"):
        letters = re.findall(r"[A-Z]+(?:\[\w+?\])?(?:_([a-z]))?", marked)
        groups = [
            [position for position, other in enumerate(letters) if other == letter]
            for letter in sorted(set(letters) - {""})
        ]
        for word in words or [""]:
            exceptions[re.sub("_[a-z]", "", marked), word or None] = groups
    return exceptions


_EXCEPTIONS = _read_exceptions()
# In lower case. No other word is co-indexed differently from the rest of its category.
EXCEPTIONAL_WORDS = frozenset(word for _, word in _EXCEPTIONS if word is not None)


def passes_head(category: Category) -> bool:
    """Whether the argument heads the result, as under a modifier or a determiner."""
    return category.is_modifier or category.shape == "NP/N"


def arity(category: Category) -> int:
    """How many arguments a category takes before it is atomic."""
    return 1 + arity(category.result) if isinstance(category, Functor) else 0


def index_word(category: Category, word: str | None) -> tuple[Indexed, list[tuple[int, Variable]]]:
    """Co-index a word's category. Also returns its argument slots, numbered as in CCGbank."""
    whole = Indexed.fresh(category)
    itself = whole.variable
    arguments: list[tuple[Category, Indexed]] = []
    slots = []
    current, part = whole, category
    while isinstance(part, Functor) and current.parts:
        result, argument = current.parts
        arguments.append((part.argument, argument))
        # "to" shares its verb's subject but is no predicate of it.
        if not (part == r"S[to]\NP" and category == r"(S[to]\NP)/(S[b]\NP)"):
            slots.append((arity(part), argument.variable))
        if passes_head(part):
            result.bind(argument)
            if isinstance(part.argument, Functor) and part.argument.shape == r"S\NP":
                # A modified verb phrase lacks nothing of its own, but it can lend its subject.
                arguments[-1] = part.argument.argument, list(argument.atoms())[-1]
            break
        current, part = result, part.result

    groups = _EXCEPTIONS.get((category, word)) or _EXCEPTIONS.get((category, None))
    if groups:
        atoms = list(whole.atoms())
        for first, *others in groups:
            for other in others:
                atoms[first].bind(atoms[other])
    elif not category.is_modifier:
        _bind_gaps(arguments, itself if part.shape in ("S", "NP") else None)
    return whole, slots


def _bind_gaps(arguments: list[tuple[Category, Indexed]], pronoun: Variable | None) -> None:
    for index, (category, argument) in enumerate(arguments):
        if not isinstance(category, Functor) or argument.parts is None:
            continue
        if category.argument.shape != "NP" or next(category.atoms()).name not in ("S", "PP"):
            continue
        # Arguments taken earlier come first, so an object controls before the subject does.
        nearest = [*reversed(arguments[:index]), *arguments[index + 1 :]]
        nominals = [
            indexed.variable
            for other, indexed in nearest
            if other.shape in ("N", "NP") and other != "NP[expl]"
        ]
        if nominals:
            argument.parts[1].variable.bind(nominals[0])
        elif pronoun is not None and category.result in ("S[dcl]", "S[q]", r"S[to]\NP"):
            argument.parts[1].variable.bind(pronoun)


def index_change(source: Category, indexed: Indexed, target: Category) -> Indexed:
    r"""Co-index a change of type.

    A clause that becomes a modifier gets its missing `NP` from what it modifies: the noun in
    "cats seen there", the subject in "left to rest".
    """
    changed = Indexed.fresh(target)
    changed.variable.bind(indexed.variable)
    if isinstance(target, Conjunct):
        target = target.base
    if not isinstance(target, Functor) or changed.parts is None:
        return changed
    result, argument = changed.parts
    missing = indexed.parts[1] if indexed.parts and isinstance(source, Functor) else None
    if target.shape == r"S\NP":
        result.variable.bind(indexed.variable)
        lender = argument
    elif target.result.shape == target.argument.shape:
        result.bind(argument)
        lender = argument.parts[1] if argument.parts else argument
        if target.argument == "S" and source.shape != "S/S":
            return changed
    elif argument.parts:
        # Topicalisation, X ⇒ S/(S/X), passes the phrase on just as type raising does.
        return index_raised(indexed, target)
    else:
        return changed
    if missing is not None:
        (result if source.shape == "S/S" and result.parts else lender).variable.bind(
            missing.variable
        )
    return changed


def index_raised(indexed: Indexed, target: Functor) -> Indexed:
    r"""Co-index `X ⇒ T/(T\X)`: both `T` are one, and the `X` is the raised phrase."""
    result = Indexed.fresh(target.result)
    sought = Variable() if target.argument.is_modifier else result.variable
    return Indexed(result.variable, (result, Indexed(sought, (result, indexed))))
