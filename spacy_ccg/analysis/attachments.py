"""A derivation as a tree of words: each hangs from the one that takes it or that it modifies.

Unlike the predicate-argument dependencies, this has no long-range or shared arguments.
"""

from enum import Enum, auto
from typing import NamedTuple

from spacy_ccg.analysis.frames import class_of, frames_of
from spacy_ccg.analysis.word_tree import WordTree
from spacy_ccg.grammar import Category, Derivation, Node, Rule
from spacy_ccg.grammar.category import DISFLUENCY, FORWARD, PUNCTUATION, Conjunct, Functor
from spacy_ccg.grammar.coindexation import arity, passes_head
from spacy_ccg.grammar.combinators import COMPOSITIONS, LINKS
from spacy_ccg.grammar.derivation import FRAGMENTS
from spacy_ccg.grammar.rules import PUNCTUATED_CHILD
from spacy_ccg.lang.en.tags import MARKS


class Role(Enum):
    """How a word is attached."""

    ROOT = auto()
    ARGUMENT = auto()
    MODIFIER = auto()
    CONJUNCT = auto()
    CONJUNCTION = auto()
    OTHER = auto()


class Attachment(NamedTuple):
    """A word's place in the tree.

    Attributes:
        category: That of the slot that it fills, of what it modifies, or of its coordination.
        slot: The number of the slot that it fills.
        changed_from: The category of its phrase, if a change of type made that a modifier.
        gap: The attachment of an argument that its phrase lacks, as in "that Kyle saw".
    """

    head: int
    role: Role
    category: Category = FRAGMENTS
    slot: int = 0
    changed_from: Category | None = None
    gap: Attachment | None = None


class AttachedTree(WordTree):
    """The attachments as a tree to be labelled and rearranged, with what is known of each word.

    Attributes:
        words: In lower case, as are `lemmas`.
        origins: For each word, the one whose place it has taken, or itself.
    """

    def __init__(self, derivation: Derivation) -> None:
        blank = [""] * len(derivation.words)
        self.attachments, self.frames = _attachments(derivation), frames_of(derivation)
        self.supertags, self.tags = derivation.supertags, derivation.tags or blank
        self.words = [word.lower() for word in derivation.words]
        lemmas = zip(derivation.lemmas or blank, self.words, strict=True)
        self.lemmas = [lemma.lower() or word for lemma, word in lemmas]
        self.origins = list(range(len(blank)))
        super().__init__((attachment.head for attachment in self.attachments), blank)

    def is_mark(self, word: int) -> bool:
        """A hyphen or a bracket may have a category that takes arguments."""
        supertag = self.supertags[word]
        return (supertag in PUNCTUATION and supertag != DISFLUENCY) or self.tags[word] in MARKS

    def has_child(self, word: int, role: Role) -> bool:
        """Whether any child of a word is attached in this way."""
        return any(self.attachments[child].role is role for child in self.children[word])

    def arguments(self, word: int, top: int | None = None, *classes: str) -> list[int]:
        """A word's arguments that have no label yet, of any of these classes if some are given.

        `top` is the word that has taken its place and its children.
        """
        return [
            child
            for child in self.find(word if top is None else top, "")
            if self.attachments[child][:2] == (word, Role.ARGUMENT)
            and (not classes or class_of(self.attachments[child].category) in classes)
        ]

    def give_way(self, child: int, label: str) -> None:
        """`promote` the child, which takes its head's attachment too."""
        head, found = self.heads[child], self.attachments
        self.promote(child, label)
        found[child], found[head] = found[head], found[child]
        self.origins[child] = self.origins[head]


class _Slot(NamedTuple):
    """Something that a phrase still seeks.

    Attributes:
        role: MODIFIER if that is what it modifies, and OTHER if the phrase is type-raised.
        waiting: Phrases that were composed with this one, and apply once it is filled.
    """

    owner: int
    role: Role
    layer: Functor
    changed_from: Category | None = None
    waiting: tuple[_Phrase, ...] = ()

    def attachment(self) -> Attachment:
        return Attachment(self.owner, Role.ARGUMENT, self.layer.argument, arity(self.layer))


class _Phrase(NamedTuple):
    """The top word, the slots with the next one last, and the conjunction of a conjunct."""

    head: int
    slots: tuple[_Slot, ...] = ()
    conjunction: int | None = None


def _attachments(derivation: Derivation) -> list[Attachment]:
    """Each word's attachment. The longest of several fragments takes the others."""
    builder = _Builder(len(derivation.words))
    stack: list[_Phrase] = []
    for node in derivation.made_nodes:
        inputs = [stack.pop() for _ in node.children][::-1]
        stack.append(builder.combine(node, inputs) if inputs else _word(node))
    if len(stack) > 1:
        sizes = [piece.end - piece.start for piece in derivation.root.children]
        main = stack.pop(sizes.index(max(sizes)))
        for piece in stack:
            builder.found[piece.head] = Attachment(main.head, Role.OTHER)
    return builder.found


def _word(leaf: Node) -> _Phrase:
    slots: list[_Slot] = []
    layer = leaf.category
    while isinstance(layer, Functor):
        slots.append(
            _Slot(leaf.start, Role.MODIFIER if passes_head(layer) else Role.ARGUMENT, layer)
        )
        if passes_head(layer):
            break
        layer = layer.result
    return _Phrase(leaf.start, tuple(reversed(slots)))


class _Builder:
    def __init__(self, length: int) -> None:
        self.found = [Attachment(word, Role.ROOT) for word in range(length)]

    def combine(self, node: Node, inputs: list[_Phrase]) -> _Phrase:
        if composition := COMPOSITIONS.get(node.rule):
            primary, secondary = inputs if composition.slash == FORWARD else inputs[::-1]
            return self._compose(primary, secondary, composition.degree)
        if node.rule is Rule.COORDINATION:
            left, right = inputs
            self.found[right.head] = Attachment(left.head, Role.CONJUNCT, node.category)
            if right.conjunction is not None:
                self.found[right.conjunction] = Attachment(left.head, Role.CONJUNCTION)
            return left
        side = PUNCTUATED_CHILD.get(node.rule, -1 if node.children[0].category in LINKS else 0)
        phrase = inputs.pop(side)
        for other in inputs:
            self.found[other.head] = Attachment(phrase.head, Role.OTHER)
        if node.rule in PUNCTUATED_CHILD:
            return phrase
        if isinstance(node.category, Conjunct):
            return phrase._replace(conjunction=inputs[0].head if inputs else None)
        return _changed(phrase, node.children[side].category, node.category)

    def _compose(self, primary: _Phrase, secondary: _Phrase, degree: int) -> _Phrase:
        kept = max(len(secondary.slots) - degree, 0)
        passed = secondary.slots[kept:]
        if passed and passed[0].role is not Role.ARGUMENT:
            # In "saw the", the word that fills the verb's slot is yet to come.
            self.found[primary.head] = Attachment(secondary.head, Role.OTHER)
            waiting = passed[0]._replace(waiting=(*passed[0].waiting, primary))
            return _Phrase(secondary.head, (*secondary.slots[:kept], waiting, *passed[1:]))
        result = self._apply(primary, _Phrase(secondary.head, secondary.slots[:kept]))
        return _Phrase(result.head, result.slots + passed)

    def _apply(self, functor: _Phrase, argument: _Phrase) -> _Phrase:
        if not functor.slots:
            self.found[argument.head] = Attachment(functor.head, Role.OTHER)
            return functor
        slot, result = functor.slots[-1], argument
        if slot.role is Role.ARGUMENT:
            gap = argument.slots[-1].attachment() if argument.slots else None
            self.found[argument.head] = slot.attachment()._replace(gap=gap)
            result = _Phrase(functor.head, functor.slots[:-1])
        elif slot.role is Role.MODIFIER:
            self.found[functor.head] = Attachment(
                argument.head, Role.MODIFIER, slot.layer.argument, 0, slot.changed_from
            )
        else:
            result = self._apply(argument, _Phrase(functor.head))
        for phrase in slot.waiting:
            self.found[phrase.head] = Attachment(phrase.head, Role.ROOT)
            result = self._apply(phrase, result)
        return result


def _changed(phrase: _Phrase, source: Category, target: Category) -> _Phrase:
    if source.shape == target.shape and source.is_modifier == target.is_modifier:
        return phrase
    if not isinstance(target, Functor):
        return _Phrase(phrase.head)
    if target.is_modifier:
        return _Phrase(phrase.head, (_Slot(phrase.head, Role.MODIFIER, target, source),))
    role = Role.OTHER if isinstance(target.argument, Functor) else Role.ARGUMENT
    return _Phrase(phrase.head, (_Slot(phrase.head, role, target),))
