"""The labeller's choices for one text: each unit's concepts, their times, and the roles between.

A unit's label is a piece of SBN, such as `person.n.01 Role +1 $.x.00`, where `OWN` is the word's
own concept and a constant may be a name from `spellings.constants`.
"""

from spacy_ccg.semantics import words
from spacy_ccg.semantics.labeller import Labeller
from spacy_ccg.semantics.sbn.features import Features, Placed
from spacy_ccg.semantics.sbn.notation import Node, nodes_of, parse, safe
from spacy_ccg.semantics.sbn.spellings import NAME, VALUE
from spacy_ccg.semantics.sbn.units import Row

OWN = "$.x.00"
LINKED = "linked"
# After a role, the sign that it leads from the earlier concept to the later one, or back.
FORWARD, BACKWARD = ">", "<"
# After a tense, the sign that the time stands outside its concept's box.
OUTSIDE = "^"

# A role is kept from this probability on. Below a half, since Smatch also counts those missed.
_LIKELY = 0.35
_NEVER_DROPPED = frozenset({words.NOUN, words.NAME, words.NUMBER, words.DATE})
# A concept may have several roles of these names.
_REPEATED = frozenset({"Sub", "Time", "Attribute", "Manner", "Location", "EQU", "Degree", "Theme"})


class Labels:
    """What the labeller says of a text.

    Attributes:
        placed: The concepts in order, with their constants and their roles within a unit.
        relations: The discourse relation, such as CONTRAST, at each unit that has one.
        roles: From a concept, by a name, to another; the likeliest first.
    """

    def __init__(self, row: Row, labeller: Labeller) -> None:
        self._units, self._features, self._labeller = row.units, Features(row, labeller), labeller
        self.relations: dict[int, str] = {}
        self.placed = self._concepts()
        self.tenses = {
            placed.node: labeller.best("sbn tense", self._features.tense(placed))
            for placed in self.placed
            if may_have_tense(placed.node)
        }
        self.roles = self._roles()

    def _concepts(self) -> list[Placed]:
        """A unit that another takes in, as "medal" does "gold", has no concepts of its own."""
        features, labeller = self._features, self._labeller
        found: list[Placed] = []
        covered: set[int] = set()
        for place in range(len(self._units)):
            if place in covered:
                continue
            unit = self._units[place]
            needs_concept = unit.is_content and unit.word.kind in _NEVER_DROPPED
            label = labeller.best("sbn concept", features.concepts(place), needs_concept)
            boxes = parse(label)
            if boxes[-1].relation:
                self.relations[place] = boxes[-1].relation
            for rank, node in enumerate(nodes_of(boxes)):
                if node.concept == OWN:
                    senses = features.senses(place, label)
                    best = senses[labeller.choose("sbn sense", [s.features for s in senses])]
                    node.concept = safe(best.concept)
                    covered.update(best.spelling.covers)
                for number, (role, value) in enumerate(node.roles):
                    if isinstance(value, str) and value.lstrip('"').startswith("$"):
                        spellings = features.constants[place]
                        spelling = spellings.get(
                            value, spellings[NAME if value[0] == '"' else VALUE]
                        )
                        node.roles[number] = role, spelling.text
                        covered.update(spelling.covers)
                found.append(Placed(node, place, label, rank))
        return [placed for placed in found if placed.place not in covered]

    def _roles(self) -> list[tuple[Placed, str, Placed]]:
        features, labeller = self._features, self._labeller
        likely = []
        for left, right, gap in features.pairs(self.placed):
            chance = labeller.probabilities("sbn link", features.link(left, right, gap))[LINKED]
            if chance >= _LIKELY:
                names = labeller.probabilities("sbn role", features.role(left, right))
                ranked = sorted(names, key=names.__getitem__, reverse=True)[:2]
                likely.append((chance * names[ranked[0]], left, right, ranked))
        roles, taken = [], set[tuple[Node, str]]()
        for _, left, right, ranked in sorted(likely, key=lambda item: -item[0]):
            for label in ranked:
                edges = [
                    (left, name[:-1], right) if name[-1] == FORWARD else (right, name[:-1], left)
                    for name in label.split()
                ]
                if all(
                    name in _REPEATED or (one.node, name) not in taken for one, name, _ in edges
                ):
                    taken.update((one.node, name) for one, name, _ in edges)
                    roles += edges
                    break
        return roles


def may_have_tense(node: Node) -> bool:
    """Whether a concept is a verb's or an adjective's."""
    return node.concept.rsplit(".", 2)[1] in "va"
