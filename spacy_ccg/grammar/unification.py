"""Feature unification. The featureless `S` atoms of one category share one variable."""

from spacy_ccg.grammar.category import Atom, Category, Functor, atom, functor


def unify(one: Category, other: Category) -> Category | None:
    """The category with the features of both, or None if they clash."""
    if isinstance(one, Atom) and isinstance(other, Atom) and one.name == other.name:
        # [nb] only records that a determiner made the phrase: it never blocks a match.
        if other.feature in ("", "nb", one.feature):
            return one
        return other if one.feature in ("", "nb") else None
    if isinstance(one, Functor) and isinstance(other, Functor) and one.slash == other.slash:
        result, argument = unify(one.result, other.result), unify(one.argument, other.argument)
        if result is not None and argument is not None:
            return functor(result, one.slash, argument)
    return None


def carry_feature(category: Category, pattern: Category, unified: Category) -> Category:
    """Give `category` the clause feature that unification gave to the variable in `pattern`."""
    for before, after in zip(pattern.atoms(), unified.atoms(), strict=True):
        if before == "S" and after.feature:
            return _fill(category, after.feature)
    return category


def _fill(category: Category, feature: str) -> Category:
    if isinstance(category, Functor):
        result, argument = _fill(category.result, feature), _fill(category.argument, feature)
        return functor(result, category.slash, argument)
    return atom("S", feature) if category == "S" else category
