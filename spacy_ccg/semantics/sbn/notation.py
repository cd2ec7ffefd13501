"""SBN as a graph: reading it, writing it, and its triples for the Smatch score."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from graphlib import CycleError, TopologicalSorter

from spacy_ccg.analysis.matching import Fields
from spacy_ccg.errors import CCGError

CONCEPT = re.compile(r"(.+)\.([nvarx])\.(\d+)")
# The roles that can be written backwards, with "Of" after them.
INVERTIBLE = frozenset({"Attribute", "Colour", "Content", "Instance", "Part", "Sub"})

_TOKEN = re.compile(r'"[^"]*"(?!\S)|\S+')
_ROLE = re.compile(r"[A-Z][\w-]*")
_INDEX = re.compile(r"[-+<>]\d{1,6}")
_BOX_RELATION = re.compile(r"[A-Z]{4,}")


@dataclass(eq=False)
class Node:
    """A concept such as "cat.n.01". Each role leads to a concept, a box or a constant."""

    concept: str
    roles: list[tuple[str, Node | Box | str]] = field(default_factory=list)


@dataclass(eq=False)
class Box:
    """Some concepts, and the relation to them from an earlier box, such as NEGATION."""

    relation: str = ""
    parent: Box | None = None
    members: list[Node] = field(default_factory=list)


def nodes_of(boxes: list[Box]) -> list[Node]:
    """All concepts, in order."""
    return [node for box in boxes for node in box.members]


def parse(text: str, is_gold: bool = False) -> list[Box]:
    """The boxes of one text. Raises a CCGError that says why, if the text is not SBN.

    A few gold texts have an index that points outside them. There it counts as a constant.
    """
    boxes, nodes = [Box()], list[Node]()
    roles: list[tuple[int, int, str, str]] = []

    def target[Item](items: Sequence[Item], origin: int, index: str) -> Item | None:
        place = origin + int(index[1:]) * (1 if index[0] in "+>" else -1)
        if not 0 <= place < len(items) and not is_gold:
            raise CCGError(f"the index {index} points outside the text")
        return items[place] if 0 <= place < len(items) else None

    tokens = iter(_TOKEN.findall(text))
    for token in tokens:
        if CONCEPT.fullmatch(token):
            nodes.append(Node(token))
            boxes[-1].members.append(nodes[-1])
        elif not _ROLE.fullmatch(token) or (value := next(tokens, None)) is None:
            raise CCGError(f"{token!r:.40} is neither a concept nor a role with a value")
        elif _BOX_RELATION.fullmatch(token) and _INDEX.fullmatch(value):
            boxes.append(Box(token, None if value == "<0" else target(boxes, len(boxes), value)))
        elif nodes:
            roles.append((len(nodes) - 1, len(boxes) - 1, token, value))
        else:
            raise CCGError(f"the role {token} comes before any concept")
    for node, box, role, value in roles:
        found: Node | Box | None = None
        if _INDEX.fullmatch(value):
            found = target(boxes, box, value) if value[0] in "<>" else target(nodes, node, value)
        nodes[node].roles.append((role, found or value))
    return boxes


def spell(boxes: list[Box]) -> str:
    """The boxes on one line."""
    places: dict[Node | Box, int] = {box: place for place, box in enumerate(boxes)}
    places |= {node: place for place, node in enumerate(nodes_of(boxes))}
    tokens: list[str] = []
    for box in boxes:
        if places[box]:
            tokens += box.relation, f"<{places[box] - places[box.parent or box]}"
        for node in box.members:
            tokens.append(node.concept)
            for role, target in node.roles:
                if isinstance(target, Node):
                    target = f"{places[target] - places[node]:+}"
                elif isinstance(target, Box):
                    distance = places[target] - places[box]
                    target = f"{'>' if distance > 0 else '<'}{abs(distance)}"
                tokens += role, target
    return " ".join(tokens)


def safe(text: str) -> str:
    """A word without the signs that the PMB's formats have for quotations and comments."""
    return text.replace('"', "'").replace("%", "percent")


def constant(text: str, is_name: bool = False) -> str:
    """A value that cannot be taken for an index, a concept, a comment or several tokens."""
    text = " ".join(safe(text).split())
    is_plain = re.fullmatch(r"\w[\w:/]*(\.\d+)?", text) and not is_name
    return text if is_plain else f'"{text}"'


def _edges(boxes: list[Box]) -> Iterator[tuple[Node | Box, str, Node | Box | str]]:
    for box in boxes:
        if box.parent is not None:
            yield box.parent, box.relation, box
        for node in box.members:
            yield box, "member", node
            yield from ((node, role, target) for role, target in node.roles)


def check(boxes: list[Box]) -> None:
    """Raise a CCGError unless the graph has a concept, has no cycle, and reaches every box."""
    if not nodes_of(boxes):
        raise CCGError("it has no concept")
    order: TopologicalSorter[Node | Box | str] = TopologicalSorter()
    reached: set[Node | Box | str] = {boxes[0]}
    for source, _, target in _edges(boxes):
        order.add(target, source)
        reached.add(target)
    if not reached.issuperset(boxes):
        raise CCGError("nothing leads to one of its boxes")
    try:
        order.prepare()
    except CycleError:
        raise CCGError("its roles form a cycle") from None


def triples(boxes: list[Box]) -> list[Fields]:
    """What Smatch counts. As there, a constant's letter case and quotation marks do not matter."""
    items: list[Node | Box] = [*boxes, *nodes_of(boxes)]
    names = {item: f"v{number}" for number, item in enumerate(items)}
    found: list[Fields] = [
        (name, "instance", f'"{item.concept.lower() if isinstance(item, Node) else "box"}"')
        for item, name in names.items()
    ]
    for source, role, target in _edges(boxes):
        if isinstance(target, str):
            found.append((names[source], role, '"{}"'.format(target.strip('"').lower())))
        elif role.endswith("Of") and role[:-2] in INVERTIBLE:
            found.append((names[target], role[:-2], names[source]))
        else:
            found.append((names[source], role, names[target]))
    return list(dict.fromkeys(found))
