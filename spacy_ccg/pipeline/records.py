"""How a Doc stores derivations: one plain record for each sentence, in `Doc.user_data`.

A record is filed as a token extension value on the sentence's first token, a key that spaCy
keeps true through `Doc.from_docs` and `Span.as_doc`. It holds no offsets, only:

    version      the format of the record
    length       the sentence's tokens, white space included
    fingerprint  a checksum of those tokens
    reason       why there are only fragments, or None
    candidates   the multi-tagger's lists, as `CandidateCollector.pack` makes them, or None
    analyses     for each of the n best: "categories" and "rules" in postorder, and "score";
                 if a model made it, also "confidence", and "confidences" with one for each word
"""

import zlib
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray
from spacy.attrs import ORTH
from spacy.tokens import Doc

from spacy_ccg.decoding import Analysis, Result
from spacy_ccg.errors import CCGError
from spacy_ccg.grammar import Category, Derivation, Rule
from spacy_ccg.pipeline.confidence import Confidence
from spacy_ccg.pipeline.sentences import sentence_bounds

VERSION = 1

Record = dict[str, Any]

_NAME = "ccg_record"
# The fields that hold an array as bytes, and its type.
_ARRAYS = {"counts": "<u4", "probabilities": "<f4", "confidences": "<f4"}
_category = lru_cache(maxsize=8192)(Category)
_RULES = {rule.value: rule for rule in Rule}


def _key(doc: Doc, start: int) -> tuple[str, str, int, None]:
    return "._.", _NAME, doc[start].idx, None


def _own_keys(doc: Doc) -> list[Any]:
    return [key for key in doc.user_data if isinstance(key, tuple) and key[1:2] == (_NAME,)]


def _fingerprint(orths: NDArray[np.uint64]) -> int:
    return zlib.crc32(orths.astype("<u8").tobytes())


def write_records(
    doc: Doc,
    bounds: Sequence[tuple[int, int]],
    results: Iterable[Result],
    candidates: Iterable[Record | None],
    confidences: Iterable[Sequence[Confidence | None]],
) -> None:
    """Store a result for each of the Doc's sentences, in place of any before."""
    orths = doc.to_array(ORTH)
    rows = zip(bounds, results, candidates, confidences, strict=True)
    records = [
        {
            "version": VERSION,
            "length": end - start,
            "fingerprint": _fingerprint(orths[start:end]),
            "reason": reason,
            "candidates": packed,
            "analyses": tuple(map(_stored_analysis, analyses, judged)),
        }
        for (start, end), (analyses, reason), packed, judged in rows
    ]
    _replace_records(doc, bounds, records)


def _stored_analysis(analysis: Analysis, confidence: Confidence | None) -> Record:
    stored = {
        "categories": " ".join([category for category, _ in analysis.steps]),
        "rules": " ".join([rule for _, rule in analysis.steps]),
        "score": analysis.score,
    }
    if confidence is None:
        return stored
    return stored | {"confidence": confidence.whole, "confidences": confidence.words.tobytes()}


def _replace_records(doc: Doc, bounds: Sequence[tuple[int, int]], records: list[Record]) -> None:
    for key in _own_keys(doc):
        del doc.user_data[key]
    for (start, _), record in zip(bounds, records, strict=True):
        doc.user_data[_key(doc, start)] = record


def set_derivations(doc: Doc, derivations: Sequence[Derivation]) -> None:
    """Store one given derivation for each sentence, as gold data for example."""
    write_records(
        doc,
        sentence_bounds(doc),
        (Result([Analysis(list(d.root.steps()), d.score or 0.0)], d.reason) for d in derivations),
        [None] * len(derivations),
        ([_confidence_of(derivation)] for derivation in derivations),
    )


def _confidence_of(derivation: Derivation) -> Confidence | None:
    words = np.array(derivation.supertag_confidences, "<f4")
    return None if derivation.confidence is None else Confidence(derivation.confidence, words)


def has_records(doc: Doc) -> bool:
    """Whether the Doc stores any derivation."""
    return bool(_own_keys(doc))


def stored_record(doc: Doc, start: int) -> Record | None:
    """Any record of a sentence that begins here, whether or not it still fits."""
    record: Record | None = doc.user_data.get(_key(doc, start))
    return record


def read_record(doc: Doc, start: int, orths: NDArray[np.uint64]) -> Record:
    """The record of the sentence that begins at `start` and has these tokens."""
    record = stored_record(doc, start)
    if record is None and not has_records(doc):
        raise CCGError(
            "this Doc has no CCG derivations. Run it through ccg_parser or ccg_converter. To keep "
            "derivations, use DocBin(store_user_data=True) and Span.as_doc(copy_user_data=True)."
        )
    if record is not None and record["version"] > VERSION:
        raise CCGError("this Doc's derivations come from a later spacy_ccg; upgrade to read them")
    if record is None or (record["length"], record["fingerprint"]) != (
        len(orths),
        _fingerprint(orths),
    ):
        raise CCGError(
            f"the sentence at token {start} has no valid CCG derivation: its tokens or boundaries "
            "have changed since it was parsed, or it never was. Run the CCG component on the Doc "
            "again, after any retokenizing."
        )
    return record


def read_steps(analysis: dict[str, Any]) -> list[tuple[Category, Rule]]:
    """The nodes of a stored analysis, in postorder."""
    rules = map(_RULES.__getitem__, analysis["rules"].split())
    return list(zip(map(_category, analysis["categories"].split()), rules, strict=True))


def read_confidence(analysis: dict[str, Any]) -> Confidence | None:
    """The confidence in a stored analysis, if a model gave one."""
    if "confidence" not in analysis:
        return None
    return Confidence(analysis["confidence"], np.frombuffer(analysis["confidences"], "<f4"))


def records_as_json(doc: Doc) -> list[Record]:
    """Each sentence's record as plain data, which `Doc.to_json` can take: bytes become lists."""
    orths = doc.to_array(ORTH)
    records = (read_record(doc, start, orths[start:end]) for start, end in sentence_bounds(doc))
    return [_converted(record, _as_list) for record in records]


def set_records_from_json(doc: Doc, records: list[Record]) -> None:
    """The inverse of `records_as_json`."""
    bounds = sentence_bounds(doc)
    if len(records) != len(bounds):
        raise CCGError(f"ccg_json has {len(records)} derivations for {len(bounds)} sentences")
    _replace_records(doc, bounds, [_converted(record, _as_bytes) for record in records])


def _converted(value: Any, convert: Callable[[Any, str], Any]) -> Any:
    """A copy of a record or a part of one, with `convert` applied to each array and its type."""
    if isinstance(value, dict):
        return {
            key: convert(own, _ARRAYS[key]) if key in _ARRAYS else _converted(own, convert)
            for key, own in value.items()
        }
    if isinstance(value, list | tuple):
        return [_converted(own, convert) for own in value]
    return value


def _as_list(array: bytes, kind: str) -> list[float]:
    return np.frombuffer(array, kind).tolist()


def _as_bytes(array: list[float], kind: str) -> bytes:
    return np.array(array, kind).tobytes()
