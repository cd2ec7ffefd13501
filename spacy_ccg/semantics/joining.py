"""Makes one word of several. The others fall silent, so the shape of the tree does not matter."""

from collections.abc import Sequence

from spacy_ccg.grammar.category import FORWARD, Functor
from spacy_ccg.semantics.words import SILENT, Word

# How far a word looks for its partner.
REACH = 50


def join(head: Word, others: Sequence[Word], lemma: str) -> None:
    """The head takes the others' tokens, and this lemma."""
    head.lemma = lemma
    head.tokens = tuple(sorted({token for word in (head, *others) for token in word.tokens}))
    for word in others:
        word.kind = SILENT


def modifier_before(words: list[Word], index: int, kind: str | None = None) -> list[Word]:
    """The modifier just before a word, with any hyphen between them."""
    start = index - 1 - (index > 1 and words[index - 1].form == "-")
    if start < 0 or kind not in (None, words[start].kind):
        return []
    category = words[start].category
    is_before = isinstance(category, Functor) and category.slash == FORWARD
    return words[start:index] if is_before and category.is_modifier else []


def before(words: list[Word], index: int, reach: int = REACH) -> list[Word]:
    """The words before this one, from the nearest."""
    return words[max(index - reach, 0) : index][::-1]


def after(words: list[Word], index: int, reach: int = REACH) -> list[Word]:
    """The words after this one, from the nearest."""
    return words[index + 1 : index + 1 + reach]
