"""The intermediate tree: each phrase has a head, and every other child has a role."""

from dataclasses import dataclass, field, replace
from enum import Enum, auto

from spacy_ccg.grammar import Category
from spacy_ccg.grammar.category import FORWARD, functor


class Unconvertible(Exception):
    """A sentence has no derivation by these rules. `cause` is what to count it under."""

    def __init__(self, cause: str, detail: str = "") -> None:
        super().__init__(f"{cause}: {detail}" if detail else cause)
        self.cause = cause


class Role(Enum):
    """What a phrase is to its parent."""

    HEAD = auto()
    ARGUMENT = auto()
    ADJUNCT = auto()
    CONJUNCT = auto()
    COORDINATOR = auto()
    PUNCTUATION = auto()
    # Several of a verb's dependents, coordinated as one: "Kyle a cat and Ann a dog".
    CLUSTER = auto()


@dataclass(eq=False)
class Phrase:
    """A word, a gap (no word and no children), or a phrase.

    Attributes:
        category: What the phrase is as an argument. None makes it like the phrase that its
            head modifies, as "10" is like "5" in "5 to 10".
        source: A category that the phrase keeps inside, and changes to the one asked of it.
        after_comma: The first child is a comma that licenses that change.
        binds: The gap inside is this phrase's own last argument: its filler is next to it.
        alternative: The analysis to use if the grammar lacks this one's change of type.
    """

    category: Category | None = None
    children: list[Phrase] = field(default_factory=list)
    position: int | None = None
    role: Role = Role.HEAD
    source: Category | None = None
    after_comma: bool = False
    binds: bool = False
    alternative: Phrase | None = None

    def __str__(self) -> str:
        word = "_" if self.position is None else self.position
        inside = " ".join(map(str, self.children)) or word
        return f"({self.role.name.lower()} {self.category or '?'} {inside})"

    def acting_as(self, role: Role) -> Phrase:
        """A copy with this role."""
        copy = object.__new__(Phrase)  # This is much faster than `replace`.
        copy.__dict__.update(self.__dict__, role=role)
        return copy

    def open_gap(self) -> Category | None:
        """The category of a gap in this phrase whose filler is outside it."""
        if self.position is None and not self.children:
            return self.category
        if self.binds:
            return None
        return next(filter(None, (child.open_gap() for child in self.children)), None)

    def binding_gap(self) -> Phrase:
        """This phrase as one that seeks its gap: "Kyle saw _" as `S[dcl]/NP`."""
        gap = self.open_gap()
        if gap is None or self.category is None:
            return self
        return Phrase(functor(self.category, FORWARD, gap), [self.acting_as(Role.HEAD)], binds=True)

    def changing_type(self, category: Category | None = None, is_optional: bool = False) -> Phrase:
        """This phrase keeping its own category inside, whatever it is used as.

        Args:
            is_optional: Where the grammar lacks the change, the head has the category itself.
        """
        inner = self.acting_as(Role.HEAD)
        changed = Phrase(category or self.category, [inner], source=self.category)
        return replace(changed, alternative=inner) if is_optional else changed
