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
    host: Variable | None = None
    relation: str = ""


class Draft(NamedTuple):
    """A clause before its variables have names."""

    box: Variable
    operator: str
    arguments: tuple[Variable | str, ...]
    tokens: tuple[int, ...] = ()


# Each pair of a box that declares a referent and a box that uses it.
_Uses = set[tuple[Variable, Variable]]


def finish(drafts: list[Draft]) -> list[Clause]:
    """Well-formed clauses: each box is connected to the rest, and none is above itself."""
    homes: dict[Variable, Variable] = {}
    users: dict[Variable, set[Variable]] = defaultdict(set)
    for box, operator, arguments, _ in drafts:
        for argument in arguments:
            if type(argument) is Variable:
                if operator == "REF":
                    homes[argument.resolve()] = box
                else:
                    users[argument.resolve()].add(box)
    drafts = [draft for draft in drafts if draft.operator != "REF" or draft.arguments[0] in users]
    uses = {(homes[x], user) for x in homes.keys() & users.keys() for user in users[x]}
    boxes = list({draft.box: None for draft in drafts})
    _merge_unfit_presuppositions(boxes, uses)
    structure = list(_segments(boxes))
    if _has_loop(drafts + structure, uses):
        structure = []
        for box in boxes:
            while box.host is not None:
                box.host.absorb(box)
                box = box.host
    return _named(drafts + structure)


def _resolved(uses: _Uses) -> _Uses:
    pairs = ((home.resolve(), user.resolve()) for home, user in uses)
    return {(home, user) for home, user in pairs if home is not user}


def _is_presupposed(box: Variable) -> bool:
    return box.host is not None and not box.relation


def _merge_unfit_presuppositions(boxes: list[Variable], uses: _Uses) -> None:
    """A presupposition keeps its box only if another uses it, and it uses nothing asserted."""
    while True:
        uses = _resolved(uses)
        unfit = set(filter(_is_presupposed, map(Variable.resolve, boxes)))
        unfit -= {home for home, _ in uses}
        unfit |= {
            user for home, user in uses if _is_presupposed(user) and not _is_presupposed(home)
        }
        if not unfit:
            return
        for box in unfit:
            assert box.host is not None
            box.host.absorb(box)


def _segments(boxes: list[Variable]) -> Iterable[Draft]:
    by_host: dict[Variable, list[Variable]] = defaultdict(list)
    for box in dict.fromkeys(map(Variable.resolve, boxes)):
        if box.host is not None and box.relation:
            by_host[box.host].append(box)
    for host, segments in by_host.items():
        if len(segments) == 1:
            host.absorb(segments[0])
        else:
            yield from (Draft(host, "DRS", (segment,)) for segment in segments)
            yield from (Draft(host, pair[1].relation, pair) for pair in pairwise(segments))


def _has_loop(drafts: list[Draft], uses: _Uses) -> bool:
    order: TopologicalSorter[Variable] = TopologicalSorter()
    for home, user in _resolved(uses):
        order.add(user, home)
    for box, _, arguments, _ in drafts:
        if type(last := arguments[-1]) is Variable and last.sort == "b":
            inner = (own for own in arguments if type(own) is Variable and own.sort == "b")
            for upper, lower in pairwise([box, *inner]):
                order.add(lower.resolve(), upper.resolve())
    try:
        order.prepare()
    except CycleError:
        return True
    return False


class _Names(dict[Variable | str, str]):
    """Numbers the variables of each sort in the order that they are asked for."""

    def __init__(self) -> None:
        self._counts: Counter[str] = Counter()

    def __missing__(self, term: Variable | str) -> str:
        if isinstance(term, str):
            name = term
        elif term.alias is not None:
            name = self[term.resolve()]
        else:
            self._counts[term.sort] += 1
            name = f"{term.sort}{self._counts[term.sort]}"
        self[term] = name
        return name


def _named(drafts: list[Draft]) -> list[Clause]:
    name = _Names().__getitem__
    found = {
        (name(box), operator, tuple(map(name, arguments))): tokens
        for box, operator, arguments, tokens in drafts
    }
    return [Clause(*fields, tokens) for fields, tokens in found.items()]
