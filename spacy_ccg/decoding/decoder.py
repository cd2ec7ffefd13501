"""Gives the A* extension a grammar as integer tables, and reads its answers back."""

import zlib
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from spacy_ccg.decoding import _astar
from spacy_ccg.decoding.constraints import Constraint
from spacy_ccg.decoding.labels import fitting_categories, narrowed, search_choices, split_choices
from spacy_ccg.errors import CCGError
from spacy_ccg.grammar import Category, Grammar, Rule
from spacy_ccg.grammar.category import NP
from spacy_ccg.grammar.inventory import Instance
from spacy_ccg.grammar.rules import PUNCTUATED_CHILD, TYPE_CHANGES

MAX_NBEST = 1000
# Many derivations share their dependencies, so an n-best search looks at up to this many times n.
_MAX_OVERSHOOT = 64
# The surprisal up to which a change of type is not rare.
_USUAL = 2.0
# Past this many words, the budget grows with the number of spans.
_LONG = 60
# Far below any real difference in score, and far above the rounding error of a sum of scores.
_TIE_COST = 1e-10
_RULE_RANKS = {rule: rank for rank, rule in enumerate(Rule)}

_REASONS = {
    _astar.EXHAUSTED: "no derivation spans the sentence",
    _astar.OVER_BUDGET: "the search used up its work budget",
}


@dataclass(frozen=True)
class SearchSettings:
    """How hard to search.

    Attributes:
        betas: Keep the supertags within this factor of a word's best. Each is tried in turn until
            the sentence parses; 0 keeps them all.
        nbest: How many derivations to return.
        budget: The most work for one search, in pairs of categories tried. A long sentence
            gets more.
        unary_penalty: What a type-raising or type-changing rule costs, in log probability.
        rarity_penalty: What it costs besides, for each nat by which it was rare in training. The
            supertag scores alone would let a rare rule glue wrong supertags together.
        roots: The categories that a sentence may have, instead of the grammar's own. One
            without features, such as S, stands for itself with any.
    """

    betas: tuple[float, ...] = (1e-4, 1e-7)
    nbest: int = 1
    budget: int = 5_000_000
    unary_penalty: float = 0.1
    rarity_penalty: float = 0.35
    roots: tuple[str, ...] | None = None

    def __post_init__(self) -> None:
        if not self.betas or not all(0 <= beta <= 1 for beta in self.betas):
            raise CCGError(f"betas must be one or more numbers from 0 to 1, not {self.betas}")
        if not 1 <= self.nbest <= MAX_NBEST:
            raise CCGError(f"nbest must be from 1 to {MAX_NBEST}, not {self.nbest}")
        if not 1 <= self.budget < 1e18 or not (
            self.unary_penalty >= 0 and self.rarity_penalty >= 0
        ):
            raise CCGError("budget must be from 1 to 10^18, and no penalty negative")


class Analysis(NamedTuple):
    """A derivation, or a row of fragments, as its nodes in postorder."""

    steps: list[tuple[Category, Rule]]
    score: float


class Result(NamedTuple):
    """The best derivations in order; or one analysis that holds fragments, and the reason."""

    analyses: list[Analysis]
    reason: str | None = None


def _tie_cost(instance: Instance) -> float:
    """A tiny cost of its own for each use of a rule, so that the best derivation is unique.

    Trees with the same supertags and heads would tie, and the order of the search would choose.
    This prefers application to composition, and lets a phrase take a mark after it has changed
    into an NP or a modifier.
    """
    rule, result, inputs = instance
    is_early_mark = rule in PUNCTUATED_CHILD and not (result.is_modifier or result == NP)
    last_resort = zlib.crc32(" ".join((result, *inputs)).encode()) / 2**32
    return _TIE_COST * (_RULE_RANKS[rule] + is_early_mark + last_resort)


class Decoder:
    """Finds the best derivations that a grammar allows."""

    def __init__(self, grammar: Grammar, settings: SearchSettings) -> None:
        self.grammar, self.settings = grammar, settings
        numbers = {category: number for number, category in enumerate(grammar.supertags)}

        def number(category: Category) -> int:
            return numbers.setdefault(category, len(numbers))

        rules = [
            (number(inputs[0]), number(inputs[1]) if inputs[1:] else -1, number(result))
            for _, result, inputs in grammar.instances
        ]
        penalties = [
            settings.unary_penalty * (instance[0] in TYPE_CHANGES)
            + settings.rarity_penalty * max(0, grammar.surprisal(instance) - _USUAL)
            + _tie_cost(instance)
            for instance in grammar.instances
        ]
        roots = list(grammar.roots if settings.roots is None else ())
        for wanted in map(Category, settings.roots or ()):
            matches = [category for category in numbers if wanted in (category, category.shape)]
            if not matches:
                raise CCGError(f"the model's grammar cannot make the root category {wanted}")
            roots += matches
        self._search = _astar.Search(
            len(numbers),
            len(grammar.supertags),
            np.array(rules, dtype=np.int32).reshape(-1, 3),
            np.array(penalties, dtype=np.float64),
            [numbers[root] for root in roots if root in numbers],
        )
        self._numbers = numbers
        self._with_other_roots: dict[SearchSettings, Decoder] = {}
        self._steps = [(tag, Rule.LEAF) for tag in grammar.supertags]
        self._steps += [(result, rule) for rule, result, _ in grammar.instances]

    def with_settings(self, settings: SearchSettings) -> Decoder:
        """A decoder for the same grammar. It shares this one's tables if they still hold."""
        limits = {name: getattr(settings, name) for name in ("betas", "nbest", "budget")}
        if replace(self.settings, **limits) != settings:
            return Decoder(self.grammar, settings)
        twin = object.__new__(Decoder)
        twin.__dict__.update(self.__dict__, settings=settings)
        return twin

    def with_roots(self, roots: tuple[str, ...]) -> Decoder:
        """A decoder that differs only in the categories that a sentence may have."""
        settings = replace(self.settings, roots=roots)
        if settings not in self._with_other_roots:
            self._with_other_roots = {settings: Decoder(self.grammar, settings)}
        return self._with_other_roots[settings]

    def __reduce__(self) -> tuple[type[Decoder], tuple[Grammar, SearchSettings]]:
        return Decoder, (self.grammar, self.settings)

    def decode(
        self,
        tags: NDArray[np.float32],
        heads: NDArray[np.float32],
        identity: Callable[[Analysis], Hashable] | None = None,
        constraints: Sequence[Constraint] = (),
    ) -> Result:
        """Decode one sentence.

        Args:
            tags: Log probabilities, words × supertags.
            heads: Log probabilities, words × words: column j for word j as the head.
            identity: Derivations with the same identity count as one in an n-best list.
            constraints: The result holds them all, or is fragments.
        """
        if not constraints:
            return self._decode(tags, heads, identity, ())
        exact, choices = split_choices({c: self.categories_for(c) for c in constraints})
        if not choices:
            return self._decode(tags, heads, identity, exact)
        search = partial(
            self._decode, narrowed(tags, self.grammar.supertags, choices), heads, identity
        )
        return search_choices(search, exact, choices, len(tags), self.settings.nbest, identity)

    def categories_for(self, constraint: Constraint) -> list[Category]:
        """The grammar's categories that a constraint's label stands for."""
        known = self.grammar.supertags if constraint.is_leaf else self._numbers
        return fitting_categories(constraint, known)

    def _decode(
        self,
        tags: NDArray[np.float32],
        heads: NDArray[np.float32],
        identity: Callable[[Analysis], Hashable] | None,
        constraints: Sequence[Constraint],
        share: float = 1,
    ) -> Result:
        rows, betas = self._rows(constraints), self.settings.betas
        if constraints and betas[-1]:
            betas = (*betas, 0.0)  # A constraint may need supertags that the model finds absurd.
        budget = min(int(share * self.settings.budget * max(1, len(tags) / _LONG) ** 2), 2**62)
        wanted = asked = self.settings.nbest
        kept: list[Analysis] = []
        while True:
            outcome, found = self._search.run(tags, heads, betas, asked, budget, rows)
            analyses = [Analysis([self._steps[i] for i in steps], score) for score, steps in found]
            if len(rows) < len(constraints):
                return Result(analyses[:1], "the model's grammar lacks a category")
            if outcome != _astar.FOUND:
                if kept or asked == 1:
                    return Result(kept) if kept else Result(analyses, _REASONS[outcome])
                # A search for many can run out of budget where a search for one does not.
                wanted = asked = 1
                continue
            if wanted == 1 or identity is None:
                return Result(analyses)
            distinct: dict[Hashable, Analysis] = {}
            for analysis in analyses:
                distinct.setdefault(identity(analysis), analysis)
            kept = max(kept, list(distinct.values())[:wanted], key=len)
            if len(kept) == wanted or len(found) < asked or asked >= wanted * _MAX_OVERSHOOT:
                return Result(kept)
            asked *= 4

    def _rows(self, constraints: Sequence[Constraint]) -> list[tuple[int, int, int, bool]]:
        """The constraints whose categories the grammar has, as the extension takes them."""
        rows = []
        for start, end, category, is_leaf in constraints:
            number = -1 if category is None else self._numbers.get(category)
            if number is not None and (not is_leaf or number < len(self.grammar.supertags)):
                rows.append((start, end, number, is_leaf))
        return rows
