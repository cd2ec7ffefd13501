r"""Labels that leave features out, as textbooks do: `S\NP` for `S[dcl]\NP`, `S[b]\NP` and so on.

The A* search takes one category for a span. So it first runs with such a span unlabelled, which
mostly gives a fitting category anyway, and otherwise once for each category that fits.
"""

from collections.abc import Callable, Collection, Hashable, Mapping, Sequence
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from spacy_ccg.decoding.constraints import Constraint, unmet
from spacy_ccg.grammar import Category
from spacy_ccg.grammar.category import Conjunct, Functor
from spacy_ccg.grammar.derivation import build_forest

if TYPE_CHECKING:
    from spacy_ccg.decoding.decoder import Analysis, Result

# The constraints that any of several categories would meet, with those categories.
Choices = Mapping[Constraint, Sequence[Category]]
# Searches under exact constraints, with a share of the usual budget.
Search = Callable[[list[Constraint], float], "Result"]

# Several labels multiply their choices. Past this many searches, the best so far stands.
_MOST_SEARCHES = 100
_SHARES = 0.02, 0.2, 1
_RULED_OUT = -1e4


def fitting_categories(constraint: Constraint, known: Collection[Category]) -> list[Category]:
    """The known categories that a label stands for: itself, unless it must lack features."""
    label = constraint.category
    if label is None:
        return []
    if label in known and (constraint.is_leaf or not has_open_clause(label)):
        return [label]
    return [category for category in known if constraint.admits(category)]


def has_open_clause(label: Category) -> bool:
    r"""Whether an `S` lacks its feature. In a modifier, such as `(S\NP)\(S\NP)`, none is due."""
    if isinstance(label, Conjunct):
        return has_open_clause(label.base)
    if isinstance(label, Functor):
        return not label.is_modifier and any(map(has_open_clause, (label.result, label.argument)))
    return label == "S"


def split_choices(fitting: Choices) -> tuple[list[Constraint], Choices]:
    """What the search can be given at once, and the labels that still have several categories."""
    choices = {constraint: own for constraint, own in fitting.items() if len(own) > 1}
    exact = [
        Constraint(c.start, c.end)
        if c in choices
        else c._replace(category=own[0] if own else c.category)
        for c, own in fitting.items()
    ]
    return exact, choices


def narrowed(
    tags: NDArray[np.float32], supertags: Sequence[Category], choices: Choices
) -> NDArray[np.float32]:
    """The scores, with those supertags ruled out that a word's label does not stand for."""
    tags = tags.copy()
    for label, categories in choices.items():
        if label.is_leaf:
            tags[label.start, [tag not in categories for tag in supertags]] = _RULED_OUT
    return tags


def search_choices(
    search: Search,
    exact: list[Constraint],
    choices: Choices,
    length: int,
    nbest: int,
    identity: Callable[[Analysis], Hashable] | None,
) -> Result:
    """The best derivations in which each label has one of its categories, by branch and bound."""
    first = search(exact, 1)
    # A label on the whole sentence allows roots that the search without it does not.
    whole = next((label for label in choices if label[:2] == (0, length)), None)
    pending, searches = [(first, exact)], 0
    found: list[Analysis] = []
    while pending:
        result, given = pending.pop()
        if result.reason is not None:
            label = whole if given is exact else None
        elif len(found) == nbest and result.analyses[0].score <= found[-1].score:
            label = None
        else:
            missed = [unmet(build_forest(a.steps, range(length)), choices) for a in result.analyses]
            fitting = [a for a, own in zip(result.analyses, missed, strict=True) if not own]
            found = _best_distinct(found + fitting, identity)[:nbest]
            label = None if fitting else missed[0][0]
        if label is not None and searches < _MOST_SEARCHES:
            branches = [[*given, label._replace(category=category)] for category in choices[label]]
            pending += _searched(search, branches)
            searches += len(branches)
    if found:
        return first._replace(analyses=found, reason=None)
    # Any one choice fails too, and its search gives the fragments and the reason.
    return search([*exact, *(c._replace(category=own[0]) for c, own in choices.items())], 1)


def _searched(
    search: Search, branches: list[list[Constraint]]
) -> list[tuple[Result, list[Constraint]]]:
    """The branches that have a derivation, the best last.

    A hopeless one uses up any budget, while A* ends the better ones sooner. So budgets start small.
    """
    for share in _SHARES:
        results = ((search(branch, share), branch) for branch in branches)
        if complete := [pair for pair in results if pair[0].reason is None]:
            break
    return sorted(complete, key=lambda pair: pair[0].analyses[0].score)


def _best_distinct(
    analyses: list[Analysis], identity: Callable[[Analysis], Hashable] | None
) -> list[Analysis]:
    distinct: dict[Hashable, Analysis] = {}
    for analysis in sorted(analyses, key=lambda analysis: -analysis.score):
        distinct.setdefault(identity(analysis) if identity else tuple(analysis.steps), analysis)
    return list(distinct.values())
