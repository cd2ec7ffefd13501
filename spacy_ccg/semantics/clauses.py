"""The PMB's clauses, and the boxes that they stand in."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from graphlib import CycleError, TopologicalSorter
from itertools import pairwise
from typing import NamedTuple

from spacy_ccg.grammar.merging import Mergeable


class Clause(NamedTuple):
    """As in `b1 Agent e1 x1`. A constant has quotation marks.

    Attributes:
        tokens: The positions of the tokens that it came from.
    """

    box: str
    operator: str
    arguments: tuple[str, ...]
    tokens: tuple[int, ...] = ()

    def __str__(self) -> str:
        return " ".join((self.box, self.operator, *self.arguments))


@dataclass(eq=False, slots=True)
class Variable(Mergeable):
    """A referent or a box, which has no name until all clauses are known.

    Attributes:
        host: For a presupposition or a segment, the box that it would otherwise be part of.
        relation: For a segment, its relation to the one before.
    """

    sort: str
    host: "Variable | None" = None
    relation: str = ""


class Draft(NamedTuple):
    """A clause before its variables have names."""

    box: Variable
    operator: str
    arguments: tuple[Variable | str, ...]
    tokens: tuple[int, ...] = ()

    def variables(self) -> list[Variable]:
        """The arguments that are not constants."""
        return [a.resolve() for a in self.arguments if isinstance(a, Variable)]


def finish(drafts: list[Draft]) -> list[Clause]:
    """Well-formed clauses: each box is connected to the rest, and none is above itself."""
    used = {v for draft in drafts if draft.operator != "REF" for v in draft.variables()}
    drafts = [draft for draft in drafts if draft.operator != "REF" or draft.arguments[0] in used]
    _merge_unfit_presuppositions(drafts)
    structure = list(_segments(drafts))
    if _has_loop(drafts + structure):
        structure = []
        for box in {draft.box for draft in drafts}:
            while box.host is not None:
                box.host.absorb(box)
                box = box.host
    return _named(drafts + structure)


def _uses(drafts: list[Draft]) -> set[tuple[Variable, Variable]]:
    """Each pair of a box that declares a referent and another that uses it."""
    homes = {d.variables()[0]: d.box.resolve() for d in drafts if d.operator == "REF"}
    pairs = ((homes.get(v), draft.box.resolve()) for draft in drafts for v in draft.variables())
    return {(home, user) for home, user in pairs if home is not None and home is not user}


def _is_presupposed(box: Variable) -> bool:
    return box.host is not None and not box.relation


def _merge_unfit_presuppositions(drafts: list[Draft]) -> None:
    """One stands alone only if another box uses it, and it uses nothing that is asserted."""
    while True:
        uses = _uses(drafts)
        unfit = {box for d in drafts if _is_presupposed(box := d.box.resolve())}
        unfit -= {home for home, _ in uses}
        unfit |= {
            user for home, user in uses if _is_presupposed(user) and not _is_presupposed(home)
        }
        if not unfit:
            return
        for box in unfit:
            assert box.host is not None
            box.host.absorb(box)


def _segments(drafts: list[Draft]) -> Iterable[Draft]:
    by_host: dict[Variable, list[Variable]] = defaultdict(list)
    for box in dict.fromkeys(draft.box.resolve() for draft in drafts):
        if box.host is not None and box.relation:
            by_host[box.host].append(box)
    for host, segments in by_host.items():
        if len(segments) == 1:
            host.absorb(segments[0])
        else:
            yield from (Draft(host, "DRS", (segment,)) for segment in segments)
            yield from (Draft(host, pair[1].relation, pair) for pair in pairwise(segments))


def _has_loop(drafts: list[Draft]) -> bool:
    order: TopologicalSorter[Variable] = TopologicalSorter()
    for home, user in _uses(drafts):
        order.add(user, home)
    for draft in drafts:
        boxes = [variable for variable in draft.variables() if variable.sort == "b"]
        for upper, lower in pairwise([draft.box.resolve(), *boxes]):
            order.add(lower, upper)
    try:
        order.prepare()
    except CycleError:
        return True
    return False


def _named(drafts: list[Draft]) -> list[Clause]:
    names: dict[Variable, str] = {}
    counts: Counter[str] = Counter()

    def name(term: Variable | str) -> str:
        if isinstance(term, str):
            return term
        if (variable := term.resolve()) not in names:
            counts[variable.sort] += 1
            names[variable] = f"{variable.sort}{counts[variable.sort]}"
        return names[variable]

    found = [Clause(name(d.box), d.operator, (*map(name, d.arguments),), d.tokens) for d in drafts]
    return list({clause[:3]: clause for clause in found}.values())
