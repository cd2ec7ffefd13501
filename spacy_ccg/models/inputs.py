"""What the networks read and return, as plain arrays."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import Any, NamedTuple
from unicodedata import normalize

import numpy as np
from numpy.typing import NDArray
from spacy.attrs import DEP, HEAD, MORPH, ORTH, POS, TAG
from spacy.lang.lex_attrs import word_shape
from spacy.strings import StringStore, get_string_id, hash_string
from spacy.tokens import Doc

from spacy_ccg.lang.en.features import penn_tags
from spacy_ccg.lang.en.tags import PENN_TAGS

# A Doc with this key in its user data has the tree of a statistical parser.
PARSED = "ccg_parsed"

TREE_COLUMNS = [ORTH, POS, TAG, DEP, MORPH, HEAD]

_TRANSFORMER_OUTPUT = "._.", "trf_data", None, None
_PENN_IDS = frozenset(map(get_string_id, PENN_TAGS))
_MOST_ANCESTORS = 50
_TIDY = str.maketrans("‘’", "''", "\u00ad\u200b\u200c\u200d\u200e\u200f\u2060\ufeff")
# Pictographs with their modifiers, joiners and tags. They all read alike, as digits do.
_EMOJI = re.compile("[\U0001f000-\U0001faff☀-➿⬀-⯿\ufe0f\U000e0020-\U000e007f]*")
_SPELLINGS = {
    **dict.fromkeys(("``", "''", "“", "”", "„"), '"'),
    **dict.fromkeys(("-LRB-", "-LSB-", "-LCB-"), "("),
    **dict.fromkeys(("-RRB-", "-RSB-", "-RCB-"), ")"),
    **dict.fromkeys(("—", "---"), "--"),
    "…": "...",
}


class SentenceArrays(NamedTuple):
    """The words of a sentence, without its white space.

    Attributes:
        offsets: Each word's place among all the tokens of the batch's Docs.
        symbols: Words × (text, coarse tag, fine tag, dependency label), as spaCy's string ids.
        heads: Each word's nearest ancestor in the input tree that is here, or else itself.
            For a model that reads no tree this is empty, and `symbols` has only the text.
        is_parsed: The tree may have a statistical parser's mistakes.
    """

    offsets: NDArray[np.int64]
    symbols: NDArray[np.uint64]
    heads: NDArray[np.int64]
    is_parsed: bool = False


class Scores(NamedTuple):
    """Log probabilities for a group of sentences, one row for each word.

    Attributes:
        tags: A column for each supertag.
        heads: A column for each word of the longest sentence.
        attributes: A column for each part-of-speech label, fine and then coarse.
    """

    tags: Any
    heads: Any
    attributes: Any


def is_parsed(doc: Doc) -> bool:
    """Whether a statistical pipeline made the Doc, as the vectors that it leaves there show."""
    data = doc.user_data
    return bool(doc.tensor.size or data.get(PARSED) or data.get(_TRANSFORMER_OUTPUT) is not None)


def read_sentences(
    table: NDArray[np.uint64],
    sentences: Iterable[NDArray[np.int64]],
    strings: StringStore,
    are_parsed: Iterable[bool],
) -> Iterator[SentenceArrays]:
    """Read the sentences at the given rows of a table of tokens.

    Args:
        table: Tokens × `TREE_COLUMNS`; or, for a model that reads no tree, only the first column.
        are_parsed: For each sentence, whether its tree may have a statistical parser's mistakes.
    """
    if table.shape[1] == 1:
        yield from (SentenceArrays(own, table[own], own[:0]) for own in sentences)
        return
    parents = np.arange(len(table)) + table[:, -1].view(np.int64)
    for positions, may_be_wrong in zip(sentences, are_parsed, strict=False):
        symbols = table[positions, :-1]
        if not _PENN_IDS.issuperset(symbols[:, 2].tolist()):
            columns = ([strings[s] for s in symbols[:, i].tolist()] for i in (0, 1, 2, 4))
            symbols[:, 2] = np.array([*map(strings.add, penn_tags(*columns))], np.uint64)
        yield SentenceArrays(
            positions, symbols[:, :4], _heads_among(positions, parents), may_be_wrong
        )


def _heads_among(positions: NDArray[np.int64], parents: NDArray[np.int64]) -> NDArray[np.int64]:
    targets = parents[positions]
    # The bound matters for a cycle, which spaCy lets a Doc have, and for a piece of a huge tree.
    for _ in range(_MOST_ANCESTORS):
        heads = positions[:-1].searchsorted(targets)
        is_here = positions[heads] == targets
        if is_here.all():
            return heads
        higher = np.where(is_here, targets, parents[targets])
        if (higher == targets).all():
            break
        targets = higher
    return np.where(is_here, heads, np.arange(len(positions)))


@lru_cache(maxsize=32768)
def word_keys(word: str) -> tuple[int, ...]:
    """Hashes of the normalised word, and then of its shape and affixes."""
    word = normalize("NFC", _SPELLINGS.get(word, word).translate(_TIDY))
    word = "😀" if _EMOJI.fullmatch(word) else word
    lower = re.sub(r"\d", "0", word.lower())
    parts = (word_shape(word), lower[:3], lower[-2:], lower[-3:], lower[-4:])
    return _key(lower), *(_key(f"{number}{part}") for number, part in enumerate(parts))


@lru_cache(maxsize=4096)
def syntax_keys(column: int, symbol: str) -> tuple[int, ...]:
    """Hashes of a tag or label, whole and without its subtype, so that "obl:new" is an "obl"."""
    symbol = symbol.lower()
    return _key(f"{column}={symbol}"), _key(f"{column}<{symbol.split(':')[0]}")


def _key(text: str) -> int:
    return hash_string(text) >> 1


def encode_words(
    sentences: Sequence[SentenceArrays], strings: StringStore
) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """The `word_keys` of each distinct word, and each word's row among them."""
    words, rows = distinct_rows(np.concatenate([own.symbols[:, 0] for own in sentences]).tolist())
    return np.array([word_keys(strings[word]) for word in words], np.int64), rows


def encode_syntax(
    sentences: Sequence[SentenceArrays], strings: StringStore
) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """The same for the `syntax_keys` of each word's two tags and its label."""
    columns = np.concatenate([sentence.symbols for sentence in sentences]).T[1:].tolist()
    triples, rows = distinct_rows(zip(*columns, strict=True))
    keys = [
        syntax_keys(1, strings[pos]) + syntax_keys(2, strings[tag]) + syntax_keys(3, strings[label])
        for pos, tag, label in triples
    ]
    return np.array(keys, np.int64), rows


def distinct_rows[Item](items: Iterable[Item]) -> tuple[list[Item], NDArray[np.int64]]:
    """The distinct items, and each one's place among them. Faster than `np.unique` on a few."""
    places: dict[Item, int] = {}
    rows = [places.setdefault(item, len(places)) for item in items]
    return list(places), np.array(rows, np.int64)


def tree_shape(sentences: Sequence[SentenceArrays]) -> NDArray[np.int64]:
    """Words × (head, depth, boundary depth), with all the sentences laid end to end.

    A word's boundary depth is the depth of the lowest word that dominates both it and the word
    before it: the lower that is, the larger the phrases that meet there.
    """
    starts = np.cumsum([0, *(len(sentence.heads) for sentence in sentences)])
    heads = np.concatenate([s.heads + start for s, start in zip(sentences, starts, strict=False)])
    words = np.arange(len(heads))
    depths, ancestors = (heads != words).astype(np.int64), heads
    for _ in range(int(np.diff(starts).max()).bit_length()):
        depths, ancestors = depths + depths[ancestors], ancestors[ancestors]
    # A first word is paired with itself, and a pair meets within the depth of its own tree.
    is_first = np.zeros(len(words), bool)
    is_first[starts[:-1]] = True
    one, other = words, words - ~is_first
    for _ in range(int(depths.max())):
        if not (apart := one != other).any():
            break
        one, other = (
            np.where(apart & (depths[one] >= depths[other]), heads[one], one),
            np.where(apart & (depths[other] >= depths[one]), heads[other], other),
        )
    return np.stack([heads, depths, np.where((one == other) & ~is_first, depths[one], -1)], axis=1)
