"""Sentence boundaries: reading a Doc's own, and finding them where it has none."""

from collections.abc import Iterable
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray
from spacy.attrs import IS_ALPHA, IS_PUNCT, IS_SPACE, ORTH, SENT_START
from spacy.tokens import Doc, Span, Token

_CLOSERS = frozenset("\"')]}”’»") | {"''"}
_UNAMBIGUOUS_CLOSERS = _CLOSERS - {'"', "'"}
_TERMINALS = ".?!…。！？"
# After an abbreviation such as "U.S.", only these show that a new sentence has begun.
_OPENING_WORDS = frozenset(
    "The This That These Those There It Its He She His Her They Their We Our You But However "
    "In On At If When While What Why How And Yet So Meanwhile".split()
)
_TITLES = frozenset("Mr. Mrs. Ms. Dr. Prof. St. vs. v. e.g. i.e.".split())


def sentence_bounds(doc: Doc) -> list[tuple[int, int]]:
    """The start and end of each sentence. Faster than `doc.sents`."""
    if not len(doc):
        return []
    starts = [start for start in (doc.to_array(SENT_START) == 1).nonzero()[0].tolist() if start]
    return list(pairwise([0, *starts, len(doc)]))


def word_positions(doc: Doc, bounds: list[tuple[int, int]]) -> list[NDArray[np.int64]]:
    """For each sentence, the positions of the tokens that are not white space."""
    # A bare Vocab, such as a DocBin is often read with, leaves `is_space` unset.
    spaces = doc.to_array(IS_SPACE) if doc.vocab.lang else [t.text.isspace() for t in doc]
    words = np.logical_not(spaces).nonzero()[0]
    if len(words) == len(doc):
        return [words[start:end] for start, end in bounds]
    return [words[start:end] for start, end in np.searchsorted(words, bounds).tolist()]


def segment(doc: Doc, unbroken: Iterable[Span] = ()) -> None:
    """Decide each boundary that the Doc leaves open, by punctuation and blank lines.

    None falls inside an `unbroken` span.
    """
    if not len(doc):
        return
    known, orths, *kinds = doc.to_array([SENT_START, ORTH, IS_ALPHA, IS_PUNCT, IS_SPACE]).T.tolist()
    if all(known[1:]):
        return
    found = np.full(len(doc), -1, dtype=np.int64)
    found[0] = 1
    start = next((i for i, row in enumerate(zip(*kinds[1:], strict=True)) if not any(row)), 0)
    for index, is_alpha in enumerate(kinds[0][:-1]):
        if is_alpha or index < start or not _may_end(doc.vocab.strings[orths[index]]):
            continue
        if (following := _next_sentence(doc[index], doc[start])) is not None:
            found[following], start = 1, following
    for span in unbroken:
        found[span.start + 1 : span.end] = -1
    given = np.array(known, dtype=np.uint64)
    doc.from_array([SENT_START], np.where(given, given, found.view(np.uint64)))


def _may_end(text: str) -> bool:
    return text[-1] in _TERMINALS or (text.isspace() and text.count("\n") > 1)


def _next_sentence(token: Token, first: Token) -> int | None:
    """Where the next sentence starts, if this token ends one."""
    text, doc = token.text, token.doc
    is_break = text.isspace()
    end = token.i + 1
    while end < len(doc) and (doc[end].is_space or (not is_break and _trails(doc[end]))):
        is_break |= doc[end].text.count("\n") > 1
        end += 1
    if end == len(doc) or (
        len(doc) - end <= 3 and all(t.is_punct or t.is_space for t in doc[end:])
    ):
        return None
    if is_break:
        return end
    if not doc[end - 1].whitespace_ and not doc[end - 1].is_space and text not in "。！？":
        return None
    word = next((t for t in doc[end : end + 3] if not t.is_punct), doc[end])
    if text.strip(_TERMINALS):
        return end if word.text in _OPENING_WORDS and text not in _TITLES else None
    if doc[end].text in (",", ";", ":"):
        return None
    # A small letter goes on with the sentence, unless the writer uses no capitals at all.
    if word.text[0].islower() and not word.text[1:2].isupper():
        return end if first.is_lower and end == token.i + 1 and len(text) == 1 else None
    return end


def _trails(token: Token) -> bool:
    """Whether a token after a full stop still belongs to its sentence."""
    if token.text in _UNAMBIGUOUS_CLOSERS or not token.text.strip(_TERMINALS):
        return True
    previous = token.nbor(-1)
    return token.text in _CLOSERS and not previous.whitespace_ and not previous.is_space
