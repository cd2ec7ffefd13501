"""The meaning of two phrases that a conjunction or a comma joins."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from spacy_ccg.grammar import Category
from spacy_ccg.grammar.category import Functor
from spacy_ccg.semantics.drs import ENTITY, OR, Referent
from spacy_ccg.semantics.primitives import (
    Items,
    Property,
    indefinite,
    joined,
    lift,
    negated,
    nothing,
    operator,
    predicate,
    role,
    same,
)
from spacy_ccg.semantics.terms import Meaning
from spacy_ccg.semantics.words import MARK, Word

_either = operator(OR)


class TooLargeError(Exception):
    """Conjunctions inside one another's scope multiply its copies."""


class Nouns(NamedTuple):
    """Joined nouns. What takes them takes each: "every man and woman" speaks of no man-woman."""

    word: Word
    left: Meaning
    right: Meaning
    whole: Property

    def __call__(self, x: Referent) -> Items:
        return self.whole(x)


class Coordinator:
    """Joins phrases in one sentence, and bounds how often what they share is copied.

    Args:
        distributes: "Kim and Kyle sing" says that each does. Otherwise they form a group.
    """

    def __init__(self, copies: int, distributes: bool) -> None:
        self._copies, self._distributes = copies, distributes

    def __call__(self, category: Category, word: Word, left: Meaning, right: Meaning) -> Meaning:
        is_choice = word.lemma in ("or", "nor")
        if category.is_modifier and not is_choice:
            return lambda head: right(left(head))
        if category.shape == "NP" and word.kind == MARK:
            return _apposition(word, left, right)
        if category.shape == "NP" and not self._distributes and not is_choice:
            members = _members(word, left, right)
            return lambda r: lambda k: [x := Referent(ENTITY), *members(x), *r(x), *k(x)]
        if category.shape == "N" and not is_choice:
            phrases = (partial(_indefinite, word, noun) for noun in (left, right))
            return Nouns(word, left, right, _members(word, *phrases))
        whole = self._pointwise(category, word, left, right, [])
        return Nouns(word, left, right, whole) if category.shape == "N" else whole

    def apply(
        self, function: Meaning, argument: Meaning, result: Category, is_bare: bool
    ) -> Meaning:
        """Apply a function to nouns. An "or" stays inside a determiner: "no man or woman"."""
        if type(argument) is not Nouns or result.shape not in ("N", "NP") or not self._distributes:
            return function(argument)
        if argument.word.lemma == "or" and result.shape == "NP" and not is_bare:
            return function(argument)
        halves = (self.apply(function, half, result, is_bare) for half in argument[1:3])
        return self(result, argument.word, *halves)

    def _pointwise(
        self,
        category: Category,
        word: Word,
        left: Meaning,
        right: Meaning,
        given: list[tuple[bool, Meaning]],
    ) -> Meaning:
        """Collect the arguments. A noun phrase is shared: in "a cat came and went" there is one."""
        if isinstance(category, Functor):
            is_shared = category.argument.shape == "NP"
            return lambda argument: self._pointwise(
                category.result, word, left, right, [*given, (is_shared, argument)]
            )

        def both(arguments: list[Meaning]) -> Items:
            self._copies -= 1
            if self._copies < 0:
                raise TooLargeError
            one, other = left, right
            for argument in arguments:
                one, other = one(argument), other(argument)
            if word.lemma not in ("or", "nor"):
                return joined(word, one, other)
            choice = _either(word, one, other)
            return choice if word.lemma == "or" else negated(word, choice)

        if category.shape == "NP":
            return lambda restriction: lambda scope: _share(given, [restriction, scope], both)
        return lambda last: _share(given, [last], both)


def _share(
    given: list[tuple[bool, Meaning]], later: list[Meaning], both: Callable[[list[Meaning]], Items]
) -> Items:
    """The last argument, which is the subject, takes the widest scope."""
    if not given:
        return both(later)
    *earlier, (is_shared, argument) = given
    if not is_shared:
        return _share(earlier, [argument, *later], both)
    return argument(nothing)(lambda x: _share(earlier, [lift(x), *later], both))


def _apposition(word: Word, left: Meaning, right: Meaning) -> Meaning:
    """In "Kim, a doctor," both phrases describe one referent."""

    def phrase(restriction: Property) -> Meaning:
        return left(lambda x: right(nothing)(lambda y: same(word, x, y)) + restriction(x))

    return phrase


def _members(word: Word, *phrases: Meaning) -> Property:
    def is_group(group: Referent) -> Items:
        items = predicate(word, group, "group")
        for phrase in phrases:
            items += phrase(nothing)(lambda x: role(word, x, group, "member"))
        return items

    return is_group


def _indefinite(word: Word, noun: Property, restriction: Property) -> Meaning:
    return partial(indefinite, word, noun, restriction)
