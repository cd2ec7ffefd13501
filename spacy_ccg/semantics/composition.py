"""Builds a sentence's meaning along its derivation, with one meaning for each combinator."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from spacy_ccg.grammar import Category, Derivation, Node, Rule
from spacy_ccg.grammar.category import FORWARD, PUNCTUATION, Conjunct, functor
from spacy_ccg.grammar.combinators import COMPOSITIONS
from spacy_ccg.grammar.rules import PUNCTUATED_CHILD
from spacy_ccg.semantics.adjuncts import applied
from spacy_ccg.semantics.conditions import hedged
from spacy_ccg.semantics.coordination import Coordinator, Nouns, TooLargeError
from spacy_ccg.semantics.ellipsis import Ellipses
from spacy_ccg.semantics.evaluation import Meaning
from spacy_ccg.semantics.items import Items, depth_of
from spacy_ccg.semantics.lexicon import LEXICON
from spacy_ccg.semantics.phrases import read_words
from spacy_ccg.semantics.term_types import type_of
from spacy_ccg.semantics.word_context import choose_readings
from spacy_ccg.semantics.words import (
    BLOCK,
    CHANGE,
    DETERMINER,
    ELIDED,
    MARK,
    NAME,
    NO_WORD,
    ROOT,
    SILENT,
    Word,
)

# Conjunctions may copy their scope once for each word of the sentence, and this often besides.
_COPIES = 16
_PIECE_WORDS = 12
# Every format and prover takes boxes that lie this deep.
MAX_DEPTH = 40
_FRAGMENTS = replace(NO_WORD, lemma="fragments", kind=ROOT)

# Function composition by its degree. Degree 0 is application, which needs no function.
_COMPOSE: list[Callable[[Meaning, Meaning], Meaning] | None] = [
    None,
    lambda f, g: lambda a: f(g(a)),
    lambda f, g: lambda a: lambda b: f(g(a)(b)),
]
_COMPOSITIONS = {
    rule: (_COMPOSE[composition.degree], composition.slash == FORWARD)
    for rule, composition in COMPOSITIONS.items()
}
_LEAF, _UNARY_CHANGE, _TYPE_RAISING = Rule.LEAF, Rule.UNARY_CHANGE, Rule.TYPE_RAISING


class _NoMeaningError(Exception):
    """A tree has no meaning as a whole, for the reason given."""


class _Conjunct(NamedTuple):
    """The meaning of `X[conj]`: that of X, and the word before it."""

    meaning: Meaning
    word: Word


class Composer:
    """Composes the sentences of one text in order, since one may leave out another's verb."""

    def __init__(self) -> None:
        self._ellipses = Ellipses()

    def compose(self, derivation: Derivation, positions: Sequence[int]) -> tuple[Items, str | None]:
        """The sentence's unresolved DRS; and, if that is only of its pieces, why."""
        words = read_words(derivation, positions)
        choose_readings(words)
        reason, root = derivation.reason, derivation.root
        pieces = [root] if reason is None else root.children
        try:
            items = self._whole(derivation.made_nodes, pieces, words)
        except _NoMeaningError as error:
            items = [item for piece in _short(pieces) for item in self._alone(piece, words)]
            reason = reason or str(error)
        self._ellipses.end_sentence()
        if reason is not None:
            # A piece may have stood under a "not" or an "if", so none is asserted.
            return items and hedged(_FRAGMENTS, items), reason
        if root.category == "S[dcl]" and words[-1].form == "?":
            # "Lee is a thief?" only asks.
            words[-1].reading = BLOCK
        if blocking := next((word for word in words if word.reading == BLOCK), None):
            items = hedged(replace(blocking, lemma=""), items)
            if len(text := derivation.words[positions.index(blocking.tokens[0])].split()) > 1:
                reason = (
                    f"the token {' '.join(text)[:60]!r} holds several words, which must be apart"
                )
        return items, reason

    def _whole(self, nodes: Sequence[Node], roots: Sequence[Node], words: list[Word]) -> Items:
        for distributes in (True, False):
            try:
                items = self._close(nodes, roots, words, distributes)
            except TooLargeError:
                continue
            except RecursionError:
                raise _NoMeaningError("its phrases are nested too deeply") from None
            if len(words) > MAX_DEPTH and depth_of(items) > MAX_DEPTH:
                raise _NoMeaningError("its phrases are nested too deeply")
            return items
        raise _NoMeaningError("its conjunctions have too many combinations")

    def _alone(self, piece: Node, words: list[Word]) -> Items:
        try:
            return self._whole(piece.postorder(), [piece], words)
        except _NoMeaningError:
            return [item for child in piece.children for item in self._alone(child, words)]

    def _close(
        self, nodes: Iterable[Node], roots: Sequence[Node], words: list[Word], distributes: bool
    ) -> Items:
        meanings = self._evaluate(nodes, words, Coordinator(len(words) + _COPIES, distributes))
        items: Items = []
        for root, meaning in zip(roots, meanings, strict=True):
            items += LEXICON.unspoken(ROOT, _base(root.category))(meaning)
        return items

    def _evaluate(
        self, nodes: Iterable[Node], words: list[Word], join: Coordinator
    ) -> list[Meaning]:
        """The meaning of each tree, from their nodes in postorder."""
        stack: list[Meaning] = []
        # The word that joins each conjunct or list, by where that ends. In "A, B or C" it is "or".
        conjunctions: dict[int, tuple[Node, Word]] = {}
        meaning_of = LEXICON.meaning_of
        for node in nodes:
            category, rule, children, start, end = node
            if rule is _LEAF:
                word = words[start]
                stack.append(
                    self._ellipses.fill(word) if word.reading == ELIDED else meaning_of(word)
                )
            elif not _fits(rule, category, children[0].category, children[-1].category):
                # Treebanks have a few such nodes.
                raise _NoMeaningError("its categories do not fit its rules")
            elif rule in _COMPOSITIONS:
                combine, is_forward = _COMPOSITIONS[rule]
                right, left = stack.pop(), stack[-1]
                function, argument = (left, right) if is_forward else (right, left)
                if combine is not None:
                    stack[-1] = combine(function, argument)
                elif type(argument) is Nouns:
                    is_bare = words[start].kind == SILENT
                    stack[-1] = join.apply(function, argument, category, is_bare)
                elif category.shape == r"S\NP":
                    stack[-1] = applied(function, argument, node, words)
                else:
                    stack[-1] = function(argument)
            elif rule is _UNARY_CHANGE:
                change = _change(children[0].category, category)
                stack[-1] = join.apply(change, stack[-1], category, is_bare=True)
            elif rule is _TYPE_RAISING:
                stack[-1] = _raised(stack[-1])
            elif rule in PUNCTUATED_CHILD:
                del stack[-1 - PUNCTUATED_CHILD[rule]]
            elif rule is Rule.COORDINATION:
                right, word = stack.pop()
                if word.kind != SILENT:
                    stack[-1] = join(category, word, stack[-1], right)
                conjunctions[end] = node, word
            else:
                # A conjunction or a mark, and a phrase that may change its type.
                kept = int(children[1].category not in PUNCTUATION)
                del stack[-1 - kept]
                if children[kept].category != _base(category):
                    stack[-1] = _change(children[kept].category, _base(category))(stack[-1])
                if isinstance(category, Conjunct):
                    word = _conjunction(words[start : children[0].end])
                    inner, listed = conjunctions.get(end, (None, word))
                    is_list = not word.reading and inner and _is_whole(inner, children[-1])
                    is_kept = word.kind == SILENT or not is_list or _describes_name(node, words)
                    stack[-1] = _Conjunct(stack[-1], word if is_kept else listed)
            if category.shape == r"S\NP":
                self._ellipses.note(node, words, stack[-1])
        return [meaning.meaning if type(meaning) is _Conjunct else meaning for meaning in stack]


def _short(pieces: Sequence[Node]) -> Iterator[Node]:
    pending = list(reversed(pieces))
    while pending:
        node = pending.pop()
        if node.end - node.start > _PIECE_WORDS:
            pending += reversed(node.children)
        else:
            yield node


@lru_cache(maxsize=65536)
def _fits(rule: Rule, result: Category, left: Category, right: Category) -> bool:
    """Whether the rule makes a meaning of the result's type from those of its children."""
    wanted = type_of(result)
    if rule in PUNCTUATED_CHILD:
        kept = (left, right)[PUNCTUATED_CHILD[rule]]
        return type_of(kept) == wanted and isinstance(kept, Conjunct) == isinstance(
            result, Conjunct
        )
    if isinstance(left, Conjunct) or isinstance(right, Conjunct) != (rule is Rule.COORDINATION):
        return False
    if rule not in (Rule.CONJUNCTION, Rule.BINARY_CHANGE) and isinstance(result, Conjunct):
        return False
    if rule is Rule.COORDINATION:
        return type_of(left) == type_of(right) == wanted
    if rule is _TYPE_RAISING:
        return wanted[0] == (type_of(left), wanted[1])
    if rule is Rule.BINARY_CHANGE:
        # One child is dropped, so it must mean nothing.
        return not {left, right}.isdisjoint({*PUNCTUATION, "conj"})
    if rule not in COMPOSITIONS:
        return True
    composition = COMPOSITIONS[rule]
    function, argument = (left, right) if composition.slash == FORWARD else (right, left)
    given = type_of(argument)
    for _ in range(composition.degree):
        if not (type(given) is type(wanted) is tuple and given[0] == wanted[0]):
            return False
        given, wanted = given[1], wanted[1]
    return type_of(function) == (given, wanted)


def _conjunction(words: Sequence[Word]) -> Word:
    """The word that counts in ", or" and "as well as"."""
    spoken = [word for word in words if word.kind not in (MARK, SILENT)]
    return next((word for word in spoken if word.category == "conj"), (spoken or words)[-1])


def _is_whole(inner: Node, phrase: Node) -> bool:
    """Whether a coordination is all of the phrase that it ends, and so may end a list."""
    shapes = inner.category.shape, phrase.category.shape
    return shapes[0] == shapes[1] or (shapes == ("N", "NP") and inner.start == phrase.start)


def _describes_name(conjunct: Node, words: list[Word]) -> bool:
    """Whether a coordination is set off after a name: "Kim, a poet and a pilot, left"."""
    start, end = conjunct.start, conjunct.end
    is_closed = any(word.form == "," for word in words[end - 1 : end + 1])
    return is_closed and words[start - 1].kind == NAME and words[start + 1].kind == DETERMINER


def _raised(meaning: Meaning) -> Meaning:
    return lambda function: function(meaning)


def _change(source: Category, target: Category) -> Meaning:
    return LEXICON.unspoken(CHANGE, functor(target, FORWARD, source))


def _base(category: Category) -> Category:
    return category.base if isinstance(category, Conjunct) else category
