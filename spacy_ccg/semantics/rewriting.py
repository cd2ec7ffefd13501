"""A problem's DRSs on their way to logic: an index of them, and what is to replace each condition.

A DRS stays close to the words. The passes that logic.py runs, such as those for times and for
plurals, say what its conditions come to in logic, without changing it.
"""

from collections import defaultdict
from collections.abc import Container, Iterable, Iterator, Sequence
from decimal import Decimal
from itertools import pairwise

from spacy_ccg.semantics.axioms import Axiom, rule
from spacy_ccg.semantics.drs import (
    CARDINALITY,
    DRS,
    NOT,
    PREDICATE,
    RELATION,
    STATE,
    TENSE,
    TIME,
    Condition,
    Referent,
)
from spacy_ccg.semantics.formulas import symbol
from spacy_ccg.semantics.items import flattened
from spacy_ccg.semantics.words import CLASSES, NO_WORD, Word

# Kinds of condition that only logic has: a predicate as it is spelled there; a box with other
# referents in the place of some; and a predicate that is relative to all that a box says.
ATOM, COPY, KEYED = "atom", "copy", "keyed"
# The details of an atom that is left out under a negation, and of one that names its own world.
UPWARD, ABSOLUTE = "upward", "absolute"

# A relation that a number bears to a value: it is at least that, or it is more.
Threshold = tuple[Decimal, bool]


def claim(predicate: str, *referents: Referent, detail: str = "") -> Condition:
    """An atom."""
    return Condition(ATOM, predicate, referents, NO_WORD, detail)


def denial(*conditions: Condition) -> Condition:
    """Not all of these hold."""
    return Condition(NOT, "", (), NO_WORD, "", (DRS([], list(conditions)),))


def copy(box: DRS, names: dict[Referent, Referent]) -> Condition:
    """What the box says of each key holds of its value."""
    return Condition(COPY, "", (*names, *names.values()), NO_WORD, "", (box,))


def keyed(name: str, x: Referent, box: DRS) -> Condition:
    """x is, say, most of what the box describes. That says nothing about any other box."""
    return Condition(KEYED, name, (x,), NO_WORD, "", (box,))


class Rewriting:
    """The conditions of some boxes, by their referents.

    Attributes:
        said: The conditions whose first referent each one is.
        into: The relations whose second referent it is.
        home: The box of each referent and condition.
        tense: The one tense of a problem that has only one; else nothing.
        omitted: Conditions that count only where another one copies them.
    """

    def __init__(self, boxes: Sequence[DRS], trusted: Container[Word]) -> None:
        self.boxes = boxes
        self.conditions: list[Condition] = []
        self.said: dict[Referent, list[Condition]] = defaultdict(list)
        self.into: dict[Referent, list[Condition]] = defaultdict(list)
        self.home: dict[Referent | Condition, DRS] = {}
        self.instead: dict[Condition, list[Condition]] = {}
        self.dropped: set[Referent] = set()
        self.omitted: set[Condition] = set()
        self.axioms: list[Axiom] = []
        self.thresholds: dict[str, set[Threshold]] = defaultdict(set)
        self._outermost = {x for box in boxes for x in box.referents}
        for box in boxes:
            self._index(box)
        for hedge in [c for c in self.conditions if c.is_hedge and c.word not in trusted]:
            self._drop_repeated(hedge)
        tenses = {c.symbol for c in self.conditions if c.kind == TIME and c.detail == TENSE}
        if any(c.word.lemma in CLASSES["past_privative"] for c in self.conditions):
            tenses |= {"past", "present"}
        self.tense = tenses.pop() if len(tenses) == 1 and len(boxes) > 1 else ""

    def _index(self, box: DRS) -> None:
        self.home.update(dict.fromkeys([*box.referents, *box.conditions], box))
        for condition in box.conditions:
            self.conditions.append(condition)
            if condition.referents:
                self.said[condition.referents[0]].append(condition)
            if condition.kind == RELATION:
                self.into[condition.referents[1]].append(condition)
            for inner in condition.boxes:
                self._index(inner)

    def _drop_repeated(self, hedge: Condition) -> None:
        """A hedge's box names its adverb once more, but what almost happened is without it."""
        for s in hedge.boxes[0].referents:
            if s.word is hedge.word and s.sort == STATE and len(self.said[s] + self.into[s]) == 2:
                self.drop(s)

    def is_outermost(self, x: Referent) -> bool:
        """Whether x is declared under no operator."""
        return x in self._outermost

    def predicates(self, *letters: str) -> list[Condition]:
        """The nouns, verbs, adjectives or adverbs, by their letters."""
        return [c for c in self.conditions if c.kind == PREDICATE and c.detail in letters]

    def kept(self, x: Referent) -> list[Condition]:
        """What is said of x and has not been taken out."""
        return [c for c in self.said[x] if self.instead.get(c) != []]

    def relation(self, x: Referent, *names: str) -> Condition | None:
        """The first relation from x that has one of these names."""
        return next((c for c in self.said[x] if c.kind == RELATION and c.symbol in names), None)

    def number(self, x: Referent) -> Condition | None:
        """The condition that counts or measures x."""
        return next((c for c in self.said[x] if c.kind == CARDINALITY), None)

    def description(self, x: Referent, without: Iterable[Condition | None] = ()) -> DRS:
        """What x's own noun phrase says of it, less its number. The box does not declare x."""
        left_out = {*without, self.number(x)}
        items = [item for item in flattened(x.description) if item is not x and item in self.home]
        return DRS(
            [item for item in items if type(item) is Referent],
            [item for item in items if type(item) is Condition and item not in left_out],
        )

    def replace(self, condition: Condition, *others: Condition) -> None:
        """Put these in its place."""
        self.instead[condition] = list(others)

    def add(self, condition: Condition, *others: Condition) -> None:
        """Put these after it."""
        self.instead.setdefault(condition, [condition]).extend(others)

    def drop(self, x: Referent) -> None:
        """Leave out a referent and all that is said of it."""
        self.dropped.add(x)
        for condition in self.said[x] + self.into[x]:
            self.replace(condition)

    def reaches(
        self, scale: str, value: Decimal, x: Referent, is_strict: bool = False
    ) -> Condition:
        """On this scale, x has at least the value; or more, if that is strict."""
        self.thresholds[scale].add((value, is_strict))
        return claim(threshold_name(scale, (value, is_strict)), x)

    def bounded(self, scale: str, sign: str, value: Decimal, x: Referent) -> list[Condition]:
        """On this scale, x has the value, or is on one side of it."""
        found = []
        if sign in "=≡≥>":
            found.append(self.reaches(scale, value, x, is_strict=sign == ">"))
        if sign in "=≡≤<":
            found.append(denial(self.reaches(scale, value, x, is_strict=sign != "<")))
        return found

    def threshold_axioms(self) -> Iterator[Axiom]:
        """What reaches a value reaches the next lower one."""
        for scale, thresholds in self.thresholds.items():
            names = [threshold_name(scale, own) for own in sorted(thresholds)]
            for low, high in pairwise(names):
                yield rule("a larger number includes a smaller one", [f"{high} x"], [f"{low} x"])


def threshold_name(scale: str, threshold: Threshold) -> str:
    """The predicate of what reaches a value. Counts have the scale ""."""
    value, is_strict = threshold
    name = symbol("more_than" if is_strict else "at_least", f"{value:f}".replace("-", "minus_"))
    return f"{scale}_{name}" if scale else name
