"""Boxer's view of a DRS, which its Prolog and XML formats share."""

from collections.abc import Iterator
from typing import NamedTuple

from spacy_ccg.formats.entry import entities_of, lemmas_of, tags_of, unspaced
from spacy_ccg.formats.texts import Text
from spacy_ccg.semantics import Condition
from spacy_ccg.semantics import drs as kinds

TAG_NAMES = "tok", "pos", "lemma", "namex"

_OPERATORS = {kinds.IMPLIES: "imp", kinds.POSSIBLY: "pos", kinds.NECESSARILY: "nec"}
_OPERATORS |= {kinds.NOT: "not", kinds.OR: "or", kinds.PROPOSITION: "prop"}
_BOUNDS = {"=": "eq", "≡": "eq", "≥": "ge", ">": "gt", "≈": "approx", "≤": "le", "<": "lt"}
_UNKNOWN_DATE = {"year": "XXXX", "month": "XX", "day": "XX"}


class BoxerCondition(NamedTuple):
    """A condition less its boxes. The fields are in Prolog's order, under their names in XML."""

    name: str
    referents: list[str]
    fields: dict[str, str]


def term_of(condition: Condition) -> BoxerCondition:
    """Tenses, weekdays and times of day are predicates of the type t."""
    kind, symbol, detail = condition.kind, condition.symbol, condition.detail
    names = [referent.name for referent in condition.referents]
    if condition.boxes:
        return BoxerCondition(_OPERATORS[kind], names, {})
    if kind == kinds.EQUALITY:
        return BoxerCondition("eq", names, {})
    if kind == kinds.RELATION:
        return BoxerCondition("rel", names, {"symbol": symbol, "sense": "0"})
    if kind == kinds.NAME:
        return BoxerCondition(
            "named", names, {"symbol": symbol, "class": detail.lower() or "nam", "type": "nam"}
        )
    if kind == kinds.CARDINALITY:
        return BoxerCondition("card", names, {"value": symbol, "type": _BOUNDS[detail]})
    if kind == kinds.TIME and detail in _UNKNOWN_DATE:
        return BoxerCondition("timex", names, _UNKNOWN_DATE | {detail: symbol})
    part_of_speech = "t" if kind == kinds.TIME else detail
    return BoxerCondition("pred", names, {"symbol": symbol, "type": part_of_speech, "sense": "0"})


def tagged_words(text: Text) -> Iterator[tuple[int, tuple[str, ...]]]:
    """Each word's index, which is 1002 for the first sentence's second word, and its tags."""
    index = 0
    for derivation in text.derivations:
        index += 1000 - index % 1000
        words, lemmas = unspaced(derivation.words), unspaced(lemmas_of(derivation))
        for tags in zip(words, tags_of(derivation), lemmas, entities_of(derivation), strict=True):
            index += 1
            yield index, tags
