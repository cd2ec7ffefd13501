"""Lays a sentence's items out in boxes, and keeps track of what is accessible from each."""

from dataclasses import dataclass, field

from spacy_ccg.grammar.merging import Mergeable
from spacy_ccg.semantics.drs import DRS, IMPLIES, Condition, Part, Referent
from spacy_ccg.semantics.items import Implied, Items, Joined, Presupposition, Same
from spacy_ccg.semantics.words import NUMBER


@dataclass(eq=False, slots=True)
class Scope(Mergeable):
    """A box; or, without one, the content of a presupposition, which has yet to move to a box."""

    box: DRS | None
    parent: Scope | None
    # Whether this is either side of an implication.
    is_quantified: bool = False
    is_outermost: bool = False

    def accessible(self) -> list[Scope]:
        """This scope and those above it, from the nearest."""
        scopes = [self.resolve()]
        while (parent := scopes[-1].parent) is not None:
            scopes.append(parent.resolve())
        return scopes


@dataclass(eq=False, slots=True)
class Trigger:
    """A presupposition in its place.

    Attributes:
        conditions: Those of its content, at any depth.
        end: Its last token, or that of a presupposition inside it.
    """

    presupposition: Presupposition
    scope: Scope
    conditions: list[tuple[Condition, Scope]]
    end: int


@dataclass(eq=False, slots=True)
class Layout:
    """What a sentence declares, says and presupposes, and where. Inner triggers come first."""

    referents: list[Referent] = field(default_factory=list)
    conditions: list[tuple[Condition, Scope]] = field(default_factory=list)
    triggers: list[Trigger] = field(default_factory=list)

    def add(self, items: Items, scope: Scope, part: Part | None) -> None:
        """Place the items, and all that is inside them."""
        for item in items:
            kind = type(item)
            if kind is Condition:
                item.part = part
                self.conditions.append((item, scope))
                if item.boxes:
                    self._add_boxes(item, scope, part if item.is_hedge else None)
            elif kind is Referent:
                item.scope, item.part = scope, part
                self.referents.append(item)
            elif kind is Presupposition:
                self._add_presupposition(item, scope)
            elif kind is Joined:
                self.add(item.first, scope, part)
                self.add(item.second, scope, Part(item.connective) if scope.box else part)
            elif kind is Same:
                self._add_same(item.equality, scope, part)
            elif kind is Implied:
                first = len(self.conditions)
                self.add(item.content, scope, part)
                for condition, _ in self.conditions[first:]:
                    condition.is_implied = True

    def _add_boxes(self, condition: Condition, scope: Scope, part: Part | None) -> None:
        boxes = []
        for items in condition.boxes:
            inner = Scope(DRS(), scope, is_quantified=condition.kind == IMPLIES)
            boxes.append(inner.box)
            self.add(items, inner, part)
            if condition.kind == IMPLIES:
                scope = inner
        condition.boxes = tuple(boxes)

    def _add_presupposition(self, presupposition: Presupposition, scope: Scope) -> None:
        own, first, inner = Scope(None, scope), len(self.conditions), len(self.triggers)
        self.add(presupposition.content, own, Part(None, presupposition.referent))
        end = max(presupposition.referent.tokens or presupposition.word.tokens, default=-1)
        for trigger in self.triggers[inner:]:
            end = max(end, trigger.end)
        self.triggers.append(Trigger(presupposition, own, self.conditions[first:], end))

    def _add_same(self, equality: Condition, scope: Scope, part: Part | None) -> None:
        one, other = (referent.resolve() for referent in equality.referents)
        if other.scope is not scope or not one.sort:
            self.add([equality], scope, part)
        elif one is not other:
            other.alias = one
            if other.word is not None and (one.word is None or one.word.kind == NUMBER):
                one.word = other.word
