"""Puts a text's concepts into SBN's boxes, which follow its DRS and the order of its words."""

from typing import NamedTuple

from spacy_ccg.semantics import drs as kinds
from spacy_ccg.semantics import words
from spacy_ccg.semantics.drs import DRS, Condition
from spacy_ccg.semantics.sbn.notation import Box, Node
from spacy_ccg.semantics.sbn.units import Row

NEGATION, CONTINUATION, PROPOSITION = "NEGATION", "CONTINUATION", "Proposition"

_MODALS = {kinds.NOT: NEGATION, kinds.POSSIBLY: "POSSIBILITY", kinds.NECESSARILY: "NECESSITY"}


class OperatorBox(NamedTuple):
    """A box of SBN that an operator of the DRS calls for.

    Attributes:
        rank: Which of the operator's boxes it is.
        holder: For a proposition, the place of the word whose role it fills.
    """

    operator: Condition
    rank: int
    relation: str
    holder: int | None = None


Path = tuple[OperatorBox, ...]


class Boxes:
    """The boxes of a text, which are opened as its units are gone through in order.

    What is presupposed, such as a name, stays in whichever box is open, as it does in the PMB.
    """

    def __init__(self, row: Row, drs: DRS) -> None:
        self._row, self.boxes = row, [Box()]
        # Where the DRS asserts each unit, and the boxes that open at each operator's word.
        self._paths: dict[int, Path] = {}
        self._openings: dict[int, Path] = {}
        self._read(drs, ())
        self._opened: dict[Path, Box] = {(): self.boxes[0]}
        self._path: Path = ()
        self._relation, self._sentence = "", 0
        self._holders: dict[int, Node] = {}

    def _read(self, drs: DRS, path: Path) -> None:
        place_of = self._row.place_of
        holders = {
            c.referents[1]: c.referents[0] for c in drs.conditions if c.kind == kinds.RELATION
        }
        for condition in drs.conditions:
            place = place_of(condition.word)
            if condition.boxes:
                holder = holders.get(condition.referents[0]) if condition.referents else None
                paths = self._inner(condition, path, place_of(holder.word) if holder else None)
                for box, inner in zip(condition.boxes, paths, strict=True):
                    self._read(box, inner)
                if place is not None and condition.kind in _MODALS and paths[0] != path:
                    self._openings.setdefault(place, paths[0])
            elif condition.kind not in (kinds.RELATION, kinds.EQUALITY) and place is not None:
                is_presupposed = condition.part is not None and condition.part.connective is None
                if not is_presupposed and condition.detail != kinds.TENSE:
                    # A word that a conjunction has copied is where all its copies are.
                    self._paths[place] = _shared(self._paths.get(place, path), path)

    def _inner(self, operator: Condition, path: Path, holder: int | None) -> list[Path]:
        """SBN says "every" and "or" with negations."""
        kind, word = operator.kind, operator.word
        first, second, third = (OperatorBox(operator, rank, NEGATION) for rank in range(3))
        if kind == kinds.OR:
            return [(*path, first, second), (*path, first, third)]
        if kind == kinds.IMPLIES:
            return [(*path, first), (*path, first, second)]
        if kind == kinds.PROPOSITION:
            tensed = (c.word for c in operator.boxes[0].walk() if c.detail == kinds.TENSE)
            is_finite = any(self._row.place_of(verb) != holder for verb in tensed)
            is_boxed = is_finite and holder is not None
            return [(*path, OperatorBox(operator, 0, CONTINUATION, holder)) if is_boxed else path]
        # The PMB has no box for "would", and a quantity in place of one for "few" or "at most".
        is_unboxed = word.lemma == "would" or word.kind == words.NUMBER
        return [path if is_unboxed else (*path, OperatorBox(operator, 0, _MODALS[kind]))]

    def add(self, place: int, nodes: list[Node], relation: str | None) -> None:
        """Go on to the next unit, which may give concepts and a discourse relation."""
        sentence = self._row.units[place].sentence
        if sentence != self._sentence:
            self._sentence, self._relation = sentence, CONTINUATION
            self._path = ()
        self._relation = relation or self._relation
        if place in self._paths and nodes and place not in self._openings:
            self._enter(self._paths[place])
        if place in self._openings and self._openings[place] not in self._opened:
            self._enter(self._openings[place])
        if nodes:
            if self._relation and place not in self._paths:
                self._enter(() if self._starts_clause(place) else self._path)
            self.boxes[-1].members += nodes
            self._holders[place] = nodes[-1]

    def _starts_clause(self, place: int) -> bool:
        """Whether what is asserted next is outside the boxes that are open."""
        upcoming = (self._paths[p] for p in range(place, place + 8) if p in self._paths)
        return not _shared(next(upcoming, ()), self._path)

    def _enter(self, path: Path) -> None:
        """Make this the open box. One that was left is taken up again by a CONJUNCTION."""
        known = path
        while known not in self._opened:
            known = known[:-1]
        if (
            self._relation
            and not _shared(path, self._path)
            and (self.boxes[1:] or self.boxes[0].members)
        ):
            self._opened[()] = self._open(self._relation, self._opened[()])
            self._path = ()
        self._relation = ""
        if known == path != self._path:
            self._open("CONJUNCTION", self._opened[path])
        for end in range(len(known) + 1, len(path) + 1):
            scope, parent = path[end - 1], self._opened[path[: end - 1]]
            holder = self._holders.get(-1 if scope.holder is None else scope.holder)
            box = self._opened[path[:end]] = self._open(scope.relation, None if holder else parent)
            if holder:
                holder.roles.append((PROPOSITION, box))
        self._path = path

    def _open(self, relation: str, parent: Box | None) -> Box:
        self.boxes.append(Box(relation, parent))
        return self.boxes[-1]


def _shared(one: Path, other: Path) -> Path:
    """The boxes that both are in."""
    pairs = enumerate(zip(one, other, strict=False))
    return one[: next((at for at, (a, b) in pairs if a != b), min(len(one), len(other)))]
