"""Predicate-argument dependencies, by unification along a derivation."""

from itertools import count
from typing import NamedTuple

from spacy_ccg.analysis.skeletons import STRIDE, Skeleton, change_skeletons, word_skeleton
from spacy_ccg.grammar import Category, Derivation, Node, Rule
from spacy_ccg.grammar.category import FORWARD
from spacy_ccg.grammar.coindexation import EXCEPTIONAL_WORDS
from spacy_ccg.grammar.combinators import COMPOSITIONS, LINKS
from spacy_ccg.grammar.rules import PUNCTUATED_CHILD

# Looking a member up on an enum costs as much as the rest of a node's work.
_LEAF, _FORWARD, _BACKWARD = Rule.LEAF, Rule.FORWARD_APPLICATION, Rule.BACKWARD_APPLICATION
_KEPT_CHILD = PUNCTUATED_CHILD | {Rule.CONJUNCTION: 1}


class Dependency[Word](NamedTuple):
    """`argument` fills slot number `slot` of `category`, which is the category of `predicate`."""

    predicate: Word
    category: Category
    slot: int
    argument: Word


def dependencies(derivation: Derivation) -> list[Dependency[int]]:
    """All dependencies, long-range ones too, ordered by predicate, slot and argument."""
    return Unification(derivation).dependencies()


class Unification:
    """The variables of a derivation, bound by its rules.

    Attributes:
        skeletons: One for each of the derivation's `made_nodes`.
    """

    def __init__(self, derivation: Derivation) -> None:
        words = derivation.words
        self._same_as: dict[int, int] = {}
        self._heads: dict[int, tuple[int, ...]] = {i * STRIDE: (i,) for i in range(len(words))}
        self._owners = count(len(words))
        self._slots: list[tuple[int, Category, tuple[tuple[int, int], ...]]] = []
        self.skeletons: list[Skeleton] = []
        stack: list[Skeleton] = []
        for node in derivation.made_nodes:
            category, rule, children, start, _ = node
            if rule is _LEAF:
                word = words[start].lower()
                special = word if word in EXCEPTIONAL_WORDS else None
                skeleton, slots = word_skeleton(category, special, start)
                if slots:
                    self._slots.append((start, category, slots))
            elif rule is _FORWARD or rule is _BACKWARD:
                right, left = stack.pop(), stack.pop()
                (_, skeleton, sought), argument = (
                    (left, right) if rule is _FORWARD else (right, left)
                )
                self._bind(sought, argument)
            else:
                inputs = stack[-len(children) :]
                del stack[-len(children) :]
                skeleton = self._combine(node, inputs)
            stack.append(skeleton)
            self.skeletons.append(skeleton)

    def heads(self, variable: int) -> tuple[int, ...]:
        """The words that a variable stands for: several, if it is a coordination."""
        return self._heads.get(self._resolve(variable), ())

    def dependencies(self) -> list[Dependency[int]]:
        """The derivation's predicate-argument dependencies."""
        return [
            Dependency(position, category, slot, head)
            for position, category, slots in self._slots
            for slot, variable in slots
            for head in self.heads(variable)
            if head != position
        ]

    def fillers(self) -> dict[int, dict[int, tuple[int, ...]]]:
        """For each word that has slots, the words in each of them."""
        return {
            position: {slot: self.heads(variable) for slot, variable in slots}
            for position, _, slots in self._slots
        }

    def _resolve(self, variable: int) -> int:
        while variable in self._same_as:
            variable = self._same_as[variable]
        return variable

    def _bind(self, one: Skeleton, other: Skeleton) -> None:
        mine, theirs = self._resolve(one[0]), self._resolve(other[0])
        if mine != theirs:
            self._same_as[mine] = theirs
            if own := self._heads.get(mine):
                known = self._heads.get(theirs)
                self._heads[theirs] = tuple(sorted({*known, *own})) if known else own
        if one[1] and other[1]:
            self._bind(one[1], other[1])
            self._bind(one[2], other[2])

    def _combine(self, node: Node, inputs: list[Skeleton]) -> Skeleton:
        if node.rule in _KEPT_CHILD:
            return inputs[_KEPT_CHILD[node.rule]]
        if composition := COMPOSITIONS.get(node.rule):
            primary, secondary = inputs if composition.slash == FORWARD else inputs[::-1]
            return self._compose(primary, secondary, composition.degree)
        if node.rule is Rule.COORDINATION:
            return self._coordinate(*inputs)
        # A change of type acts on the child that is not a mere mark or conjunction.
        kept = -1 if node.children[0].category in LINKS else 0
        source, target = node.children[kept].category, node.category
        if source.shape == target.shape.removesuffix("[conj]") or (source, target) == ("N", "NP"):
            return inputs[kept]
        is_raising = node.rule is Rule.TYPE_RAISING
        before, after = change_skeletons(source, target, is_raising, next(self._owners))
        self._bind(before, inputs[kept])
        return after

    def _compose(self, primary: Skeleton, secondary: Skeleton, degree: int) -> Skeleton:
        own, result, sought = primary
        if degree == 0:
            self._bind(sought, secondary)
            return result
        composed = self._compose(primary, secondary[1], degree - 1)
        # What an adjunct is composed into is still headed by the adjunct: "right in" is "in".
        through_modifier = self._resolve(result[0]) == self._resolve(sought[0])
        return secondary[0] if through_modifier else own, composed, secondary[2]

    def _coordinate(self, left: Skeleton, right: Skeleton) -> Skeleton:
        """Conjuncts share what they still lack, and keep apart the heads that they already have."""
        variable, one, other = left[0], self.heads(left[0]), self.heads(right[0])
        if one and other and self._resolve(variable) != self._resolve(right[0]):
            variable = next(self._owners) * STRIDE
            self._heads[variable] = tuple(sorted({*one, *other}))
        else:
            self._bind((variable, None, None), right)
        if not left[1] or not right[1]:
            return variable, left[1], left[2]
        return variable, self._coordinate(left[1], right[1]), self._coordinate(left[2], right[2])
