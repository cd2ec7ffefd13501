"""Discourse Representation Structures."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from spacy_ccg.grammar.merging import Mergeable
from spacy_ccg.semantics import boxes
from spacy_ccg.semantics.words import CLASSES, ROOT, TITLE, UNREAL, Word

PREDICATE, RELATION, EQUALITY = "predicate", "relation", "equality"
NAME, TIME, CARDINALITY = "name", "time", "cardinality"
NOT, OR, IMPLIES = "not", "or", "implies"
PROPOSITION, POSSIBLY, NECESSARILY = "proposition", "possibly", "necessarily"

ENTITY, EVENT, STATE = "x", "e", "s"
# The details of a proposition that is implied to be true or false, and of a time that is a tense.
FACT, FALSEHOOD, TENSE = "fact", "falsehood", "tense"
THEMATIC_ROLES = frozenset({"agent", "patient", "theme", "recipient", "manner", "owner"})

_COMMAND = r"S[b]\NP"
_SIGNS = {NOT: "¬", OR: "∨", IMPLIES: "⇒", POSSIBLY: "◇", NECESSARILY: "□"}


@dataclass(eq=False, slots=True)
class Part:
    """A stretch of a box that came about on its own: a presupposition, or one of joined clauses.

    Attributes:
        connective: What joins a clause to the one before; None for a presupposition.
        referent: What a presupposition is about.
    """

    connective: str | None = None
    referent: Referent | None = None


@dataclass(eq=False, slots=True, repr=False)
class Referent(Mergeable):
    """A discourse referent. Its name is its sort (entity, event, state, proposition) and a number.

    Attributes:
        word: The word that says what it is.
    """

    sort: str
    word: Word | None = None
    name: str = ""
    part: Part | None = None
    # For resolution: where it is declared, what was said of it, and those joined to it by "and".
    scope: Any = None
    description: Any = ()
    conjuncts: Sequence[Referent] = ()
    # Of an event: its tense, what its latest modifier brought in, and the phrase after "be".
    timing: Condition | None = None
    latest: Referent | None = None
    complement: Referent | None = None
    # Of an entity: the "only" before its noun, and a verb such as "seek" whose object it is.
    focus: Word | None = None
    unreal: Word | None = None
    # Whether it is what "be" says that its subject is.
    is_predicate: bool = False

    @property
    def tense(self) -> str:
        """Of an event: "past", "present", "future", or nothing."""
        return self.timing.symbol if self.timing else ""

    @property
    def is_presupposed(self) -> bool:
        """Whether it is a name's, a definite description's or a pronoun's."""
        return self.part is not None and self.part.referent is self

    @property
    def tokens(self) -> tuple[int, ...]:
        """The positions of the tokens that it came from."""
        return self.word.tokens if self.word else ()

    def __repr__(self) -> str:
        return self.name


@dataclass(eq=False, slots=True, repr=False)
class Condition:
    """A condition of any kind. docs/meaning.md lists the fields that each kind uses.

    Attributes:
        is_implied: Whether a word only implies it, as "only Kim came" does that no one else did.
    """

    kind: str
    symbol: str
    referents: tuple[Referent, ...]
    word: Word
    detail: str = ""
    boxes: Any = ()
    part: Part | None = None
    is_implied: bool = False

    @property
    def tokens(self) -> tuple[int, ...]:
        """The positions of the tokens that it came from."""
        return self.word.tokens

    @property
    def is_hedge(self) -> bool:
        """Whether this holds a clause that a word such as "allegedly" keeps from being asserted."""
        return self.kind == PROPOSITION and bool(self.symbol)

    @property
    def direction(self) -> int:
        """For a proposition: 1 if its word lets a modifier drop from it, -1 if be added, else 0."""
        word = self.word
        if "S[qem]" in word.category:
            return 0
        if not word.tokens:
            return int(word.kind != ROOT or word.category == _COMMAND)
        if word.lemma in CLASSES["downward"] or word.lemma.startswith("too_"):
            return -1
        if self.symbol == UNREAL:
            return int(word.lemma not in CLASSES["averse"])
        is_link = word.lemma in CLASSES["plain_preposition"] and not self.symbol
        return int(is_link or word.lemma in CLASSES["upward"])

    def pieces(self) -> list[str | DRS]:
        """What shows it, from left to right."""
        names = [referent.name for referent in self.referents]
        if self.kind == PROPOSITION:
            return [f"{self.symbol}({names[0]}):" if self.symbol else f"{names[0]}:", *self.boxes]
        if self.boxes:
            return [*self.boxes[:-1], _SIGNS[self.kind], self.boxes[-1]]
        if self.kind == EQUALITY:
            return [" = ".join(names)]
        if self.kind == CARDINALITY:
            return [f"|{names[0]}| {self.detail} {self.symbol}"]
        if self.kind == NAME:
            return [f"{TITLE if self.detail == TITLE else 'named'}({names[0]}, {self.symbol})"]
        if self.kind == TIME and self.detail != TENSE:
            return [f"{self.detail}({names[0]}, {self.symbol})"]
        return [f"{self.symbol}({', '.join(names)})"]

    def __repr__(self) -> str:
        return " ".join(p if isinstance(p, str) else repr(p) for p in self.pieces())


class Gap(NamedTuple):
    """A sentence, counted from 0, whose meaning is only that of its pieces, and why."""

    sentence: int
    reason: str


@dataclass(eq=False, slots=True, repr=False)
class DRS:
    """A box. Two are equal if they say the same in the same order.

    Attributes:
        gaps: In the outermost box, the sentences that have no whole meaning.
    """

    referents: list[Referent] = field(default_factory=list)
    conditions: list[Condition] = field(default_factory=list)
    gaps: list[Gap] = field(default_factory=list)

    @property
    def reason(self) -> str | None:
        """Why some of the text has no whole meaning; None if all of it has."""
        return "; ".join(f"sentence {n + 1}: {reason}" for n, reason in self.gaps) or None

    def walk(self) -> Iterator[Condition]:
        """Every condition, those of inner boxes too."""
        for condition in self.conditions:
            yield condition
            for box in condition.boxes:
                yield from box.walk()

    @property
    def unanalysed(self) -> list[Word]:
        """The words that block inferences, since the lexicon does not say what they imply."""
        embedded = (c for c in self.walk() if c.kind == PROPOSITION and c.word.tokens)
        blocking = (c for c in embedded if c.is_hedge or not (c.direction or c.detail))
        return list(dict.fromkeys(condition.word for condition in blocking))

    def as_worded(self) -> DRS:
        """Only what the words state, with hedged clauses opened: the PMB's view of a text."""
        used: set[Referent] = set()
        worded = self._worded(used)
        for box in (worded, *(box for condition in worded.walk() for box in condition.boxes)):
            box.referents = [referent for referent in box.referents if referent in used]
        return worded

    def _worded(self, used: set[Referent]) -> DRS:
        worded = DRS(list(self.referents), [], self.gaps)
        for condition in self.conditions:
            if condition.is_implied:
                continue
            if condition.is_hedge:
                inner = condition.boxes[0]._worded(used)
                worded.referents += inner.referents
                worded.conditions += inner.conditions
                continue
            used.update(condition.referents)
            if condition.boxes:
                boxes = tuple([box._worded(used) for box in condition.boxes])
                condition = replace(condition, boxes=boxes)
            worded.conditions.append(condition)
        return worded

    def free_referents(self) -> set[Referent]:
        """The referents that are used where no box declares them: none, in a proper DRS."""
        return self._used() - {*self.referents}

    def _used(self) -> set[Referent]:
        used: set[Referent] = set()
        for condition in self.conditions:
            used.update(condition.referents)
            lent = {*condition.boxes[0].referents} if condition.kind == IMPLIES else set()
            for box in condition.boxes:
                used |= box.free_referents() - lent
        return used

    def __eq__(self, other: object) -> bool:
        return isinstance(other, DRS) and repr(self) == repr(other)

    def __repr__(self) -> str:
        conditions = ", ".join(map(repr, self.conditions))
        return f"[{' '.join(map(repr, self.referents))} | {conditions}]"

    def __str__(self) -> str:
        return "\n".join(boxes.as_lines(self))

    def _repr_html_(self) -> str:
        return boxes.as_html(self)
