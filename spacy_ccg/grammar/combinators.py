"""The combinatory rules: what two adjacent categories can make."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

from spacy_ccg.grammar.category import (
    BACKWARD,
    FORWARD,
    NP,
    PUNCTUATION,
    Category,
    Conjunct,
    Functor,
    conjunct,
    functor,
)
from spacy_ccg.grammar.rules import Rule
from spacy_ccg.grammar.unification import carry_feature, unify

COORDINATORS = frozenset({"conj", ",", ";", ":"})
# The marks and conjunctions. Before a phrase, one of these never heads the node over both.
LINKS = PUNCTUATION | COORDINATORS


@dataclass(frozen=True)
class Composition:
    r"""Function composition, `X/Y Y/Z ⇒ X/Z` and its kin. Degree 0 is application.

    Attributes:
        slash: The primary functor's slash, which also says on which side it stands.
        degree: How many arguments of the secondary category pass to the result.
        crossed: Whether the innermost of these looks the other way than the primary.
    """

    slash: str
    degree: int = 0
    crossed: bool = False

    def __call__(self, left: Category, right: Category) -> Category | None:
        primary, secondary = (left, right) if self.slash == FORWARD else (right, left)
        if not isinstance(primary, Functor) or primary.slash != self.slash:
            return None
        passed: list[Functor] = []
        for _ in range(self.degree):
            if not isinstance(secondary, Functor):
                return None
            passed.append(secondary)
            secondary = secondary.result
        if passed and (passed[-1].slash != self.slash) != self.crossed:
            return None
        # Crossing into nominals would scramble them: "the in Paris man".
        if self.crossed and secondary.shape in ("N", "NP"):
            return None
        unified = unify(primary.argument, secondary)
        if unified is None:
            return None
        if primary.result == primary.argument:
            result = unified
        else:
            result = carry_feature(primary.result, primary.argument, unified)
        if result == "NP[nb]":
            result = NP
        for layer in reversed(passed):
            result = functor(result, layer.slash, carry_feature(layer.argument, secondary, unified))
        return result


def conjunction(left: Category, right: Category) -> Category | None:
    """`conj X ⇒ X[conj]`: "and dogs", or the ", dogs" of a list or an apposition."""
    if left in COORDINATORS and right not in PUNCTUATION and not isinstance(right, Conjunct):
        return conjunct(right)
    return None


def coordination(left: Category, right: Category) -> Category | None:
    """`X X[conj] ⇒ X`: "cats and dogs"."""
    return unify(left, right.base) if isinstance(right, Conjunct) else None


def left_punctuation(left: Category, right: Category) -> Category | None:
    """`, X ⇒ X`, for any mark or quote."""
    return right if left in PUNCTUATION else None


def right_punctuation(left: Category, right: Category) -> Category | None:
    """`X . ⇒ X`, for any mark or quote."""
    return left if right in PUNCTUATION else None


COMPOSITIONS = {
    Rule.FORWARD_APPLICATION: Composition(FORWARD),
    Rule.BACKWARD_APPLICATION: Composition(BACKWARD),
    Rule.FORWARD_COMPOSITION: Composition(FORWARD, 1),
    Rule.BACKWARD_COMPOSITION: Composition(BACKWARD, 1),
    Rule.BACKWARD_CROSSED: Composition(BACKWARD, 1, crossed=True),
    Rule.FORWARD_CROSSED: Composition(FORWARD, 1, crossed=True),
    Rule.GENERALISED_FORWARD: Composition(FORWARD, 2),
    Rule.GENERALISED_BACKWARD: Composition(BACKWARD, 2),
    Rule.GENERALISED_BACKWARD_CROSSED: Composition(BACKWARD, 2, crossed=True),
    Rule.GENERALISED_FORWARD_CROSSED: Composition(FORWARD, 2, crossed=True),
}
COMBINATORS: dict[Rule, Callable[[Category, Category], Category | None]] = {
    **COMPOSITIONS,
    Rule.COORDINATION: coordination,
    Rule.RIGHT_PUNCTUATION: right_punctuation,
    Rule.LEFT_PUNCTUATION: left_punctuation,
    Rule.CONJUNCTION: conjunction,
}


@lru_cache(maxsize=65536)
def combine(left: Category, right: Category) -> tuple[tuple[Rule, Category], ...]:
    """Every rule that applies to the pair, with its result."""
    results = ((rule, combinator(left, right)) for rule, combinator in COMBINATORS.items())
    return tuple((rule, result) for rule, result in results if result is not None)


def type_raise(category: Category, target: Category, slash: str) -> Functor:
    r"""`X ⇒ T/(T\X)` or `T\(T/X)`: a subject that seeks its verb, as in "that Kyle saw"."""
    return functor(
        target, slash, functor(target, BACKWARD if slash == FORWARD else FORWARD, category)
    )


def is_type_raised(child: Category, parent: Category) -> bool:
    """Whether `parent` is `child` after type raising."""
    return (
        isinstance(parent, Functor)
        and unify(parent, type_raise(child, parent.result, parent.slash)) is not None
    )


def infer_rule(parent: Category, *children: Category) -> Rule:
    """Name the rule behind a node. What no combinator explains is a change of type."""
    if len(children) == 1:
        return Rule.TYPE_RAISING if is_type_raised(children[0], parent) else Rule.UNARY_CHANGE
    for rule, result in combine(*children):
        if agree(result, parent):
            return rule
    return Rule.BINARY_CHANGE


def agree(one: Category, other: Category) -> bool:
    """Whether two categories can be the same, given that treebanks leave features out."""
    if isinstance(one, Conjunct) and isinstance(other, Conjunct):
        one, other = one.base, other.base
    return unify(one, other) is not None
