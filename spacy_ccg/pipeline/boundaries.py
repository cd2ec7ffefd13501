"""Finds the sentence boundaries that Docs lack, with a small network."""

from functools import cache, lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from spacy.attrs import IS_SPACE, ORTH, SENT_START, SPACY

from spacy_ccg.models.inputs import distinct_rows, word_keys
from spacy_ccg.pipeline.constraints import ConstraintSettings
from spacy_ccg.pipeline.storage import BUNDLE
from spacy_ccg.pipeline.table import TokenTable

BUNDLED = BUNDLE / "boundaries" / "weights.safetensors"

# What lies between a word and the next.
_NOTHING, _SPACE, _LINE_BREAK, _BLANK_LINE = range(4)
# The classes of a word's distance from either end of its line.
_DISTANCES = np.array([1, 2, 4, 6, 9, 13, 20])
# Without a mark or a line break, a wrong boundary does more harm than a missed one.
_UNMARKED_ODDS = 1.5
# Scripts that have these marks put no space after them.
_WIDE_STOPS = "。！？"
_CHUNK = 4096


class Windows(NamedTuple):
    """The places at which a sentence might start, as the network reads them.

    Attributes:
        tokens: The row of each such word in the table of tokens.
        is_marked: Whether a mark or a line break comes before it.
        is_certain: Whether a blank line does, or a full stop that has no other use.
        arrays: The network's arguments.
    """

    tokens: NDArray[np.int64]
    is_marked: NDArray[np.bool_]
    is_certain: NDArray[np.bool_]
    arrays: tuple[NDArray[np.int64], ...]


@cache
def bundled_boundaries() -> Any:
    """The network that the workflow's step `boundaries` trained on English."""
    import safetensors.torch

    from spacy_ccg.models.boundaries import BoundaryNetwork

    state = safetensors.torch.load_file(BUNDLED)
    network = BoundaryNetwork(len(state["embedding.words.keys"]))
    network.load_state_dict(state)
    return network


def find_boundaries(tokens: TokenTable, constraints: ConstraintSettings) -> None:
    """Decide each boundary that is open, in the Docs and the table. None falls in a constraint."""
    starts = tokens[SENT_START].view(np.int64)
    is_open = starts == 0
    if not is_open.any():
        return
    found = np.full(len(tokens), -1)
    found[_new_sentences(tokens)] = 1
    for doc, start in zip(tokens.docs, tokens.offsets, strict=False):
        for span in constraints.spans(doc):
            found[start + span.start + 1 : start + span.end] = -1
        found[start : start + 1] = 1
    starts[is_open] = found[is_open]
    for doc, start in zip(tokens.docs, tokens.offsets, strict=False):
        if is_open[start : start + len(doc)].any():
            doc.from_array([SENT_START], tokens[SENT_START][start : start + len(doc)].copy())


def _new_sentences(tokens: TokenTable) -> NDArray[np.int64]:
    import torch

    windows = read_windows(tokens)
    if not len(windows.tokens):
        return windows.tokens
    (words, rows, places), network = windows.arrays, bundled_boundaries()
    odds = np.empty(len(rows), np.float32)
    with torch.inference_mode():
        for part in (slice(start, start + _CHUNK) for start in range(0, len(rows), _CHUNK)):
            odds[part] = network(*map(torch.from_numpy, (words, rows[part], places[part]))).numpy()
    # Another language may have capitals where English has none.
    unmarked = _UNMARKED_ODDS if tokens.docs[0].lang_ == "en" else np.inf
    return windows.tokens[windows.is_certain | (odds > np.where(windows.is_marked, 0, unmarked))]


@lru_cache(maxsize=32768)
def _features(word: str) -> tuple[int, ...]:
    """Its keys; whether it has a capital; whether it ends in a mark, and in a wide stop."""
    is_mark = not word[-1].isalnum() and word[-1] not in ",(-/"
    return *word_keys(word), word[0].isupper(), is_mark, word[-1] in _WIDE_STOPS


def read_windows(tokens: TokenTable) -> Windows:
    """A window for each word that has a capital, or follows a mark or a line break."""
    from spacy_ccg.models.boundaries import AFTER, BEFORE, PLACES

    words, strings = tokens.words, tokens.docs[0].vocab.strings
    distinct, rows = distinct_rows(tokens[ORTH][words].tolist())
    features = np.array([*(_features(strings[orth]) for orth in distinct), _features(" ")])
    has_capital, is_mark, is_wide = features[rows, -3:].T.astype(bool)
    docs, gaps = np.array(tokens.offsets).searchsorted(words, "right"), _gaps(tokens)
    is_same_doc = docs[1:] == docs[:-1]
    gaps[:-1][~is_same_doc] = gaps[-1:] = _BLANK_LINE
    is_marked = is_mark[:-1] | (gaps[:-1] >= _LINE_BREAK)
    is_capitalised = has_capital[1:] & (gaps[:-1] == _SPACE)
    (last,) = (is_same_doc & (is_marked | is_capitalised)).nonzero()
    around = last[:, None] + np.arange(1 - BEFORE, 1 + AFTER)
    bounded = around % len(words)
    is_inside = (bounded == around) & (docs[bounded] == docs[last, None])
    arrays = (
        features[:, :-3].copy(),
        np.where(is_inside, rows[bounded], len(distinct)),
        np.where(is_inside, _places(gaps)[bounded], PLACES),
    )
    is_certain = (gaps[last] == _BLANK_LINE) | (is_wide[last] & ~is_mark[last + 1])
    return Windows(words[last + 1], is_marked[last], is_certain, arrays)


def _gaps(tokens: TokenTable) -> NDArray[np.int64]:
    """What follows each word."""
    gaps = tokens[SPACY][tokens.words].astype(np.int64)
    spaces = tokens[IS_SPACE].nonzero()[0]
    if len(spaces) and len(gaps):
        breaks = [len(f".{text}.".splitlines()) - 1 for text in tokens.texts(spaces)]
        before = tokens.words.searchsorted(spaces) - 1
        lines = np.bincount(before + 1, breaks, len(gaps) + 1)[1:].astype(np.int64)
        gaps[before[before >= 0]] = _SPACE
        gaps[lines > 0] = np.minimum(_SPACE + lines, _BLANK_LINE)[lines > 0]
    return gaps


def _places(gaps: NDArray[np.int64]) -> NDArray[np.int64]:
    """Each word's gap and its distances from the ends of its line, as one number."""
    edges, words = np.concatenate([[-1], (gaps >= _LINE_BREAK).nonzero()[0]]), np.arange(len(gaps))
    line = edges.searchsorted(words)
    distances = words - edges[line - 1] - 1, edges[line] - words
    since, until = _DISTANCES.searchsorted(distances, "right")
    places: NDArray[np.int64] = (since * (len(_DISTANCES) + 1) + until) * 4 + gaps
    return places
