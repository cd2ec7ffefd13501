"""What the PMB 2.2.0 asks of a DRS in clause form."""

from graphlib import CycleError, TopologicalSorter
from itertools import pairwise

_OPERATORS = {"NOT", "POS", "NEC", "IMP", "DIS", "PRP", "DRS"}


def faults(clauses):
    found, homes, order = [], {}, TopologicalSorter()
    for box, operator, name, *_ in clauses:
        if operator == "REF":
            homes.setdefault(name, box)
    boxes, inner, lenders = {clause[0] for clause in clauses}, set(), set()
    for box, operator, *arguments in clauses:
        below = [name for name in arguments if name[0] == "b"]
        for upper, lower in pairwise([box, *below]):
            order.add(lower, upper)
        inner.update(below if operator in _OPERATORS else ())
        for name in arguments:
            if name[0] not in 'b"' and name not in homes:
                found.append(f"{name} is not declared")
            elif operator != "REF" and homes.get(name, box) != box:
                order.add(box, homes[name])
                lenders.add(homes[name])
    try:
        order.prepare()
    except CycleError:
        found.append("a box is above itself")
    segmented = {box for box, operator, *_ in clauses if operator == "DRS"}
    if any(box in segmented and name[0] != "b" for box, _, name, *_ in clauses):
        found.append("a box has both segments and conditions")
    holders = {box for box, operator, *_ in clauses if operator in _OPERATORS}
    if len(boxes - inner - (lenders - holders)) > 1 and len(boxes - inner - lenders) > 1:
        found.append("there are several main boxes")
    return found
