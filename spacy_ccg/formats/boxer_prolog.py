"""DRSs as Boxer's Prolog terms, nested or flat."""

import re
from collections.abc import Iterator
from functools import partial
from itertools import count

from spacy_ccg.formats.boxer import TAG_NAMES, tagged_words, term_of
from spacy_ccg.formats.prolog import quoted
from spacy_ccg.formats.texts import Text, each_text
from spacy_ccg.semantics import DRS, Condition

_HEADER = """\
:- encoding(utf8).
:- multifile sem/3, id/2.
:- discontiguous sem/3, id/2.
:- dynamic sem/3, id/2.
"""
_NUMBER = re.compile(r"0|[1-9][0-9]*")
# NLTK finds the end of the words by counting square brackets, in quotes or not.
_BRACKETS = str.maketrans({"[": r"\u005B", "]": r"\u005D"})
_MODALITIES = {"pos": "possible", "nec": "necessary"}


def write(text: Text, is_flat: bool = False) -> str:
    """`sem(N, Words, DRS)` on one line; or with a list of boxes and conditions, all labelled."""
    terms, number = _Terms(text), text.number
    drs = f"[{','.join(terms.flat(text.drs, 'k0'))}]" if is_flat else terms.nested(text.drs)
    return f"{text.comments('%%%')}id({number},{number}).\nsem({number},[{terms.words}],{drs}).\n"


def _atom(text: str) -> str:
    return f"'{quoted([text])[0].translate(_BRACKETS)}'"


class _Terms:
    def __init__(self, text: Text) -> None:
        tagged = list(tagged_words(text))
        self._indexes, self._labels = [str(index) for index, _ in tagged], count(1)
        self.words = ",".join(
            f"{index}:[{','.join(f'{n}:{_atom(t)}' for n, t in zip(TAG_NAMES, tags, strict=True))}]"
            for index, tags in tagged
        )

    def _at(self, tokens: tuple[int, ...]) -> str:
        return f"[{','.join([self._indexes[token] for token in tokens])}]:"

    def _domain(self, drs: DRS) -> list[str]:
        return [self._at(referent.tokens) + referent.name for referent in drs.referents]

    def _condition(self, condition: Condition, boxes: list[str]) -> str:
        name, referents, fields = term_of(condition)
        values = [
            value if key in ("sense", "value") and _NUMBER.fullmatch(value) else _atom(value)
            for key, value in fields.items()
        ]
        if name == "timex":
            values = [f"date([]: (+),{','.join(f'[]:{value}' for value in values)})"]
        return f"{self._at(condition.tokens)}{name}({','.join([*referents, *values, *boxes])})"

    def nested(self, drs: DRS) -> str:
        """NLTK reads no modal operators, so a modal box is a proposition that is called so."""
        domain, conditions = self._domain(drs), list[str]()
        for condition in drs.conditions:
            boxes = list(map(self.nested, condition.boxes))
            if boxes and (modality := _MODALITIES.get(term_of(condition).name)):
                at, name = self._at(condition.tokens), f"p0{next(self._labels)}"
                domain.append(at + name)
                conditions += f"{at}pred({name},{modality},a,0)", f"{at}prop({name},{boxes[0]})"
            else:
                conditions.append(self._condition(condition, boxes))
        return f"drs([{','.join(domain)}],[{','.join(conditions)}])"

    def flat(self, drs: DRS, label: str) -> Iterator[str]:
        names = [f"c{next(self._labels)}" for _ in drs.conditions]
        yield f"\n {label}:drs([{','.join(self._domain(drs))}],[{','.join(names)}])"
        for name, condition in zip(names, drs.conditions, strict=True):
            boxes = [f"k{next(self._labels)}" for _ in condition.boxes]
            yield f"\n {name}:{self._condition(condition, boxes)}"
            for box, inner in zip(condition.boxes, boxes, strict=True):
                yield from self.flat(box, inner)


FORMATS = {
    "drs_prolog": each_text(write, _HEADER),
    "drs_flat": each_text(partial(write, is_flat=True), _HEADER),
}
