"""A text's meaning in SBN."""

from collections import defaultdict
from collections.abc import Iterable

from spacy_ccg.semantics.discourse import PlacedDerivation
from spacy_ccg.semantics.drs import DRS
from spacy_ccg.semantics.labeller import Labeller, bundled_labeller
from spacy_ccg.semantics.sbn.boxing import Boxes
from spacy_ccg.semantics.sbn.labels import OUTSIDE, Labels
from spacy_ccg.semantics.sbn.notation import INVERTIBLE, Box, Node, nodes_of, spell
from spacy_ccg.semantics.sbn.units import Row

TIME = "time.n.08"

# The most concepts and boxes that are searched for a cycle. A role that needs more is left out.
_LONGEST_SEARCH = 2000


def to_sbn(
    sentences: Iterable[PlacedDerivation], drs: DRS, labeller: Labeller | None = None
) -> str:
    """The sentences, whose DRS is given, as one well-formed line."""
    drs = drs.as_worded()
    row = Row(sentences, drs)
    labels, layout = Labels(row, labeller or bundled_labeller()), Boxes(row, drs)
    nodes: dict[int, list[Node]] = defaultdict(list)
    for placed in labels.placed:
        nodes[placed.place].append(placed.node)
    for place in range(len(row.units)):
        layout.add(place, nodes[place], labels.relations.get(place))
    boxes = layout.boxes
    _add_roles(boxes, labels.roles)
    _add_times(boxes, labels.tenses)
    if not nodes_of(boxes):
        boxes[-1].members.append(Node("entity.n.01"))
    return spell(boxes)


def _add_times(boxes: list[Box], tenses: dict[Node, str]) -> None:
    for box in boxes:
        members, box.members = box.members, []
        for node in members:
            box.members.append(node)
            if tense := tenses.get(node):
                time = Node(TIME, [(tense.removesuffix(OUTSIDE), "now")])
                node.roles.append(("Time", time))
                home = box.parent if tense.endswith(OUTSIDE) else None
                (home or box).members.append(time)


def _add_roles(boxes: list[Box], roles: list[tuple[Node, str, Node]]) -> None:
    """A role that would close a cycle is written backwards if it can be, and else left out."""
    below: dict[Node | Box, list[Node | Box]] = {box: list(box.members) for box in boxes}
    for box in boxes:
        if box.parent is not None:
            below[box.parent].append(box)
        for node in box.members:
            below[node] = [target for _, target in node.roles if not isinstance(target, str)]
    for source, name, target in roles:
        options = [(source, name, target)]
        if (base := name.removesuffix("Of")) in INVERTIBLE:
            options.append((target, f"{base}Of" if name == base else base, source))
        for one, role, other in options:
            if not _may_reach(below, other, one):
                one.roles.append((role, other))
                below[one].append(other)
                break


def _may_reach(below: dict[Node | Box, list[Node | Box]], start: Node, goal: Node) -> bool:
    seen: set[Node | Box] = {start}
    waiting: list[Node | Box] = [start]
    while waiting and goal not in seen and len(seen) <= _LONGEST_SEARCH:
        new = [item for item in below[waiting.pop()] if item not in seen]
        seen.update(new)
        waiting += new
    return goal in seen or bool(waiting)
