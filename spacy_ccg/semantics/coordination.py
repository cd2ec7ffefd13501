"""The meaning of two phrases that a conjunction or a comma joins."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from spacy_ccg.grammar import Category
from spacy_ccg.grammar.category import NP, Functor
from spacy_ccg.semantics import words
from spacy_ccg.semantics.conditions import (
    apposed,
    either,
    hedged,
    joined,
    negated,
    nothing,
    predicate,
    role,
)
from spacy_ccg.semantics.drs import ENTITY, Referent
from spacy_ccg.semantics.evaluation import Meaning
from spacy_ccg.semantics.items import Items, NounPhraseMeaning, Property
from spacy_ccg.semantics.noun_phrases import excepting, indefinite, lift
from spacy_ccg.semantics.words import AND, AND_NOT, GROUP, NEITHER, OR, Word

_EXCEPTIVE = words.EXCEPT, words.EXCEPT_NONE
# A comma has no reading.
_ADDITIVE = AND, GROUP, ""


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
        reading, shape = word.reading, category.shape
        if category.is_modifier and reading in _ADDITIVE and word.lemma != "but":
            return lambda head: right(left(head))
        if shape == "NP" and not reading:
            return _apposition(word, left, right)
        if shape == "NP" and reading in _EXCEPTIVE:
            return lambda restriction: partial(excepting, word, left, right, restriction)
        if shape == "NP" and (reading == GROUP or (reading == AND and not self._distributes)):
            members = _members(word, left, right)
            return lambda r: lambda k: _group(members, r, k)
        if shape == "N" and reading in _ADDITIVE:
            return Nouns(word, left, right, _members(word, _bare(word, left), _bare(word, right)))
        whole = self._pointwise(category, word, left, right, [])
        return Nouns(word, left, right, whole) if shape == "N" else whole

    def apply(
        self, function: Meaning, argument: Meaning, result: Category, is_bare: bool
    ) -> Meaning:
        """Apply a function to nouns. An "or" stays inside a determiner: "no man or woman"."""
        if type(argument) is not Nouns or result.shape not in ("N", "NP") or not self._distributes:
            return function(argument)
        word = argument.word
        if word.reading == OR and result.shape == "NP" and not is_bare:
            return function(argument)
        left = self.apply(function, argument.left, result, is_bare)
        if word.reading not in _EXCEPTIVE:
            return self(result, word, left, self.apply(function, argument.right, result, is_bare))
        # In "every student but Kim", the determiner is the students' alone.
        right = argument.right
        if result.shape == "NP":
            right = self.apply(partial(_bare, word), right, NP, is_bare=True)
        return self(result, word, left, right)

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
            return _connected(word, one, other)

        if category.shape != "NP":
            return lambda last: _share(given, [last], both)
        noted = _noting if word.reading == AND else lambda scope: scope
        return lambda restriction: lambda scope: _share(given, [restriction, noted(scope)], both)


def _connected(word: Word, one: Items, other: Items) -> Items:
    if word.reading in _ADDITIVE:
        return joined(word, one, other)
    if word.reading == AND_NOT:
        return joined(word, one, negated(word, other))
    if word.reading == OR:
        return either(word, one, other)
    if word.reading == NEITHER:
        return negated(word, either(word, one, other))
    return hedged(word, joined(word, one, other))


def _noting(scope: Property) -> Property:
    """The scope of "Omar and Lena", which tells each of the other, for a later "they"."""
    conjuncts: list[Referent] = []

    def noted(x: Referent) -> Items:
        conjuncts.append(x)
        # The outermost conjunction of a list comes last, and knows them all.
        x.conjuncts = conjuncts
        return scope(x)

    return noted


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
        return left(lambda x: right(nothing)(lambda y: apposed(word, x, y)) + restriction(x))

    return phrase


def _members(word: Word, *phrases: Meaning) -> Property:
    def is_group(group: Referent) -> Items:
        items = predicate(word, group, "group")
        for phrase in phrases:
            items += phrase(nothing)(lambda x: role(word, x, group, "member"))
        return items

    return is_group


def _group(members: Property, restriction: Property, scope: Property) -> Items:
    x = Referent(ENTITY)
    x.description = [x, *members(x), *restriction(x)]
    return x.description + scope(x)


def _bare(word: Word, noun: Property) -> NounPhraseMeaning:
    """The noun as a phrase with no determiner."""
    unspoken = replace(word, kind=words.CHANGE)
    return lambda restriction: partial(indefinite, unspoken, noun, restriction)
