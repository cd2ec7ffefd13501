"""Builds a sentence's meaning along its derivation, with one meaning for each combinator."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache

from spacy_ccg.grammar import Category, Derivation, Node, Rule
from spacy_ccg.grammar.category import FORWARD, PUNCTUATION, Conjunct, functor
from spacy_ccg.grammar.combinators import COMPOSITIONS
from spacy_ccg.grammar.rules import PUNCTUATED_CHILD
from spacy_ccg.semantics.coordination import Coordinator, Nouns, TooLargeError
from spacy_ccg.semantics.lexicon import meaning_of
from spacy_ccg.semantics.primitives import Items
from spacy_ccg.semantics.terms import Meaning
from spacy_ccg.semantics.words import CHANGE, MARK, ROOT, SILENT, Word

# Conjunctions may copy their scope once for each word of the sentence, and this often besides.
_COPIES = 16
_PIECE_WORDS = 12

# Function composition by its degree. Application has degree 0.
_COMPOSE: list[Callable[[Meaning, Meaning], Meaning]] = [
    lambda f, g: f(g),
    lambda f, g: lambda a: f(g(a)),
    lambda f, g: lambda a: lambda b: f(g(a)(b)),
]
_COMPOSITIONS = {
    rule: (_COMPOSE[composition.degree], composition.slash == FORWARD)
    for rule, composition in COMPOSITIONS.items()
}
_LEAF, _UNARY_CHANGE, _TYPE_RAISING = Rule.LEAF, Rule.UNARY_CHANGE, Rule.TYPE_RAISING


def compose(derivation: Derivation, words: Sequence[Word]) -> tuple[Items, str | None]:
    """The sentence's unresolved DRS; and, if that is only of its pieces, why."""
    reason, root = derivation.reason, derivation.root
    pieces = [root] if reason is None else root.children
    for distributes in (True, False):
        try:
            return _close(derivation.made_nodes, pieces, words, distributes), reason
        except TooLargeError:
            cause = "its conjunctions have too many combinations"
        except RecursionError:
            cause = "its phrases are nested too deeply"
        except (TypeError, AttributeError):
            # Treebanks have a few nodes whose children's categories do not fit their rule.
            cause = "its categories do not fit its rules"
    return [item for piece in _short(pieces) for item in _alone(piece, words)], reason or cause


def _short(pieces: Sequence[Node]) -> Iterator[Node]:
    pending = list(reversed(pieces))
    while pending:
        node = pending.pop()
        if node.end - node.start > _PIECE_WORDS:
            pending += reversed(node.children)
        else:
            yield node


def _alone(piece: Node, words: Sequence[Word]) -> Items:
    try:
        return _close(piece.postorder(), [piece], words, distributes=False)
    except (TooLargeError, RecursionError, TypeError, AttributeError):
        return [item for child in piece.children for item in _alone(child, words)]


def _close(
    nodes: Iterable[Node], roots: Sequence[Node], words: Sequence[Word], distributes: bool
) -> Items:
    meanings = _evaluate(nodes, words, Coordinator(len(words) + _COPIES, distributes))
    items: Items = []
    for root, meaning in zip(roots, meanings, strict=True):
        items += _unspoken(ROOT, _base(root.category))(meaning)
    return items


def _evaluate(nodes: Iterable[Node], words: Sequence[Word], join: Coordinator) -> list[Meaning]:
    """The meaning of each tree, from their nodes in postorder."""
    stack: list[Meaning] = []
    # The word that joins each conjunct or list, by where that ends. In "A, B or C" it is "or".
    conjunctions: dict[int, tuple[Category, Word]] = {}
    for category, rule, children, start, end in nodes:
        if rule is _LEAF:
            stack.append(meaning_of(words[start]))
        elif rule in _COMPOSITIONS:
            combine, is_forward = _COMPOSITIONS[rule]
            right, left = stack.pop(), stack[-1]
            function, argument = (left, right) if is_forward else (right, left)
            if type(argument) is Nouns:
                stack[-1] = join.apply(function, argument, category, words[start].kind == SILENT)
            else:
                stack[-1] = combine(function, argument)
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
            conjunctions[end] = category, word
        else:
            # A conjunction or a mark, and a phrase that may change its type.
            kept = int(children[1].category not in PUNCTUATION)
            del stack[-1 - kept]
            if children[kept].category != _base(category):
                stack[-1] = _change(children[kept].category, _base(category))(stack[-1])
            if isinstance(category, Conjunct):
                word = _conjunction(words[start : children[0].end])
                inner, listed = conjunctions.get(end, (None, word))
                is_list = word.kind == MARK and inner and _same_kind(inner, category.base)
                stack[-1] = _Conjunct((stack[-1], listed if is_list else word))
    return [meaning[0] if type(meaning) is _Conjunct else meaning for meaning in stack]


class _Conjunct(tuple[Meaning, Word]):
    """The meaning of `X[conj]`: that of X, and the word before it."""


def _conjunction(words: Sequence[Word]) -> Word:
    """The word that counts in ", or" and "as well as"."""
    return next((word for word in reversed(words) if word.kind != MARK), words[0])


def _same_kind(inner: Category, outer: Category) -> bool:
    return inner.shape == outer.shape or (inner.shape, outer.shape) == ("N", "NP")


def _raised(meaning: Meaning) -> Meaning:
    return lambda function: function(meaning)


def _change(source: Category, target: Category) -> Meaning:
    return _unspoken(CHANGE, functor(target, FORWARD, source))


@lru_cache(maxsize=4096)
def _unspoken(kind: str, category: Category) -> Meaning:
    return meaning_of(Word((), "", "", "", category, kind))


def _base(category: Category) -> Category:
    return category.base if isinstance(category, Conjunct) else category
