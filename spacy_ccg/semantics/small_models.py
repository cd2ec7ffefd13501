"""Looks for a model with only one thing in it, which settles most open problems without Z3.

There, any two variables are equal, and a predicate is simply true or false.
"""

from collections.abc import Sequence

from spacy_ccg.semantics.formulas import Formula

# A longer chain of reasoning is left to Z3.
_MOST_ROUNDS = 12


def has_small_model(formulas: Sequence[Formula]) -> bool:
    """Whether all hold once each predicate that they call for is made true."""
    true = {"="}
    for _ in range(_MOST_ROUNDS):
        known, is_model = len(true), True
        for formula in formulas:
            if not _holds(formula, true):
                is_model = False
                _require(formula, true)
        if len(true) == known:
            return is_model
    return False


def _holds(formula: Formula, true: set[str]) -> bool:
    operator, parts, _ = formula
    if operator == "and":
        return all(_holds(part, true) for part in parts)
    if not parts:
        return operator in true
    first = _holds(parts[0], true)
    if operator == "or":
        return first or _holds(parts[1], true)
    if operator == "implies":
        return not first or _holds(parts[1], true)
    return first != (operator == "not")


def _require(formula: Formula, true: set[str]) -> None:
    """Make a false formula true, as far as making predicates true can."""
    operator, parts, _ = formula
    if not parts:
        true.add(operator)
    elif operator != "not":
        for part in parts if operator == "and" else parts[-1:]:
            if not _holds(part, true):
                _require(part, true)
