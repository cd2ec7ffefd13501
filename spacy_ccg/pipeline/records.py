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


def _key(offset: int) -> tuple[str, str, int, None]:
    return "._.", _NAME, offset, None


def _own_keys(doc: Doc) -> list[Any]:
    return [key for key in doc.user_data if isinstance(key, tuple) and key[1:2] == (_NAME,)]


def _fingerprint(orths: NDArray[np.uint64]) -> int:
    return zlib.crc32(orths.astype("<u8").tobytes())


def make_record(
    orths: NDArray[np.uint64],
    result: Result,
    candidates: Record | None,
    confidences: Sequence[Confidence | None],
) -> Record:
    """The record of a sentence that has these tokens."""
    return {
        "version": VERSION,
        "length": len(orths),
        "fingerprint": _fingerprint(orths),
        "reason": result.reason,
        "candidates": candidates,
        "analyses": tuple(map(_stored_analysis, result.analyses, confidences, strict=True)),
    }


def _stored_analysis(analysis: Analysis, confidence: Confidence | None) -> Record:
    stored = {
        "categories": " ".join([category for category, _ in analysis.steps]),
        "rules": " ".join([rule for _, rule in analysis.steps]),
        "score": analysis.score,
    }
    if confidence is None:
        return stored
    return stored | {"confidence": confidence.whole, "confidences": confidence.words.tobytes()}


def replace_records(doc: Doc, records: Iterable[tuple[int, Record]]) -> None:
    """Store these records in place of any before, each with its sentence's character offset."""
    for key in _own_keys(doc):
        del doc.user_data[key]
    for offset, record in records:
        doc.user_data[_key(offset)] = record


def set_derivations(doc: Doc, derivations: Sequence[Derivation]) -> None:
    """Store one given derivation for each sentence, as gold data for example."""
    orths, records = doc.to_array(ORTH), []
    for (start, end), own in zip(sentence_bounds(doc), derivations, strict=True):
        result = Result([Analysis(list(own.root.steps()), own.score or 0.0)], own.reason)
        record = make_record(orths[start:end], result, None, [_confidence_of(own)])
        records.append((doc[start].idx, record))
    replace_records(doc, records)


def _confidence_of(derivation: Derivation) -> Confidence | None:
    words = np.array(derivation.supertag_confidences, "<f4")
    return None if derivation.confidence is None else Confidence(derivation.confidence, words)


def has_records(doc: Doc) -> bool:
    """Whether the Doc stores any derivation."""
    return bool(_own_keys(doc))


def stored_record(doc: Doc, start: int) -> Record | None:
    """Any record of a sentence that begins here, whether or not it still fits."""
    record: Record | None = doc.user_data.get(_key(doc[start].idx))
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
    return list(map(_step, analysis["categories"].split(), analysis["rules"].split(), strict=True))


@lru_cache(maxsize=16384)
def _step(category: str, rule: str) -> tuple[Category, Rule]:
    return Category(category), Rule(rule)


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
    stored = [_converted(record, _as_bytes) for record in records]
    replace_records(doc, zip((doc[start].idx for start, _ in bounds), stored, strict=True))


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
