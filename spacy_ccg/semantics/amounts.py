"""Joins the words of a number, a date or a time of day into one."""

from spacy_ccg.lang import en
from spacy_ccg.semantics import numerals
from spacy_ccg.semantics.joining import join, modifier_before
from spacy_ccg.semantics.words import (
    ADJECTIVE,
    CLASSES,
    DATE,
    NAME,
    NOUN,
    NUMBER,
    SILENT,
    Word,
)

_MONTH_OF = {form: f"{month:02}" for month in range(1, 13) for form in CLASSES[f"month_{month}"]}
_DATE_WORDS = {*_MONTH_OF, *CLASSES["weekday"], *numerals.ORDINALS, "noon", "midnight"}
# The longest come first. "_" stands for the number.
_BOUNDS = sorted(
    (
        (sign, tuple(parts[: parts.index("_")]), tuple(parts[parts.index("_") + 1 :]))
        for sign, *parts in en.table("bounds.txt")
    ),
    key=lambda bound: -len(bound[1] + bound[2]),
)
_BOUND_WORDS = frozenset((before[-1:] + after)[0] for _, before, after in _BOUNDS)


def read_number(words: list[Word], index: int) -> None:
    """Make one word of "twenty-one", "minus 5", "5 to 10" and "at least three"."""
    word, earlier = words[index], modifier_before(words, index, NUMBER)
    word.detail = "="
    if earlier and (value := numerals.number([*earlier[0].form.split("~"), word.form])):
        word.form, word.detail = f"{earlier[0].form}~{word.form}", earlier[0].detail
        join(word, earlier, value)
        return
    word.lemma = numerals.number([word.form]) or word.lemma
    start = index - (index > 0 and words[index - 1].tag == "$")
    if _is_minus(words, start - 1):
        word.form = f"-{word.lemma}"
        join(word, [words[start - 1]], numerals.negative(word.lemma))
        start -= 1
    elif _read_range(words, start, index):
        return
    _read_bound(words, start, index)


def _is_minus(words: list[Word], index: int) -> bool:
    """Whether a word is a minus sign. A dash after a noun or a number is not."""
    if index < 0 or words[index].form not in (*numerals.MINUS_SIGNS, "minus", "negative"):
        return False
    return not index or words[index - 1].kind not in (NOUN, NAME, NUMBER, DATE, SILENT)


def _read_range(words: list[Word], start: int, index: int) -> bool:
    """The first number of "5 - 10", "5 out of 10" or "between 5 and 10" takes in the second."""
    if start > 2 and words[start - 1].form == "out_of" and words[start - 3].kind == NUMBER:
        share, whole = words[start - 3], words[index]
        if share.category.is_modifier:
            share.detail = "≈"
            join(share, [words[start - 1], whole], f"{share.lemma}~of~{whole.lemma}")
            return True
    if start < 2 or words[start - 2].kind != NUMBER or not words[start - 2].category.is_modifier:
        return False
    lower, link, upper = words[start - 2], words[start - 1], words[index]
    between = [word for word in words[max(start - 3, 0) : start - 2] if word.form == "between"]
    is_range = link.form in ("to", *numerals.MINUS_SIGNS) or (link.form == "and" and between)
    if not (is_range and upper.category.is_modifier):
        return False
    lower.detail = "≈"
    others = [link, upper, *(word for word in between if word.category.is_modifier)]
    join(lower, others, f"{lower.lemma}~{upper.lemma}")
    return True


def _read_bound(words: list[Word], start: int, index: int) -> None:
    word = words[index]
    neighbours = (*words[max(start - 1, 0) : start], *words[index + 1 : index + 2])
    if _BOUND_WORDS.isdisjoint(other.form for other in neighbours):
        return
    for sign, before, after in _BOUNDS:
        found = words[max(start - len(before), 0) : start]
        found += words[index + 1 : index + 1 + len(after)]
        if tuple(other.form for other in found) == before + after and not _is_preposition(found):
            word.detail = sign
            join(word, found, word.lemma)
            return


def _is_preposition(bound: list[Word]) -> bool:
    """Whether "over" or "up to" is of place, and no bound: "flew over two hills"."""
    last = bound[-1]
    is_spatial = last.form in CLASSES["plain_preposition"] and last.form not in ("than", "as")
    return is_spatial and not last.category.is_modifier and "N/N" not in last.category


def read_date(words: list[Word], index: int) -> bool:
    """Whether the word is part of a date or a time of day. If so it becomes one."""
    word = words[index]
    form, unit, value = word.form.rstrip("."), "", None
    if word.kind != NUMBER and form not in _DATE_WORDS and not form[:1].isdigit():
        return False
    if word.kind == NAME and form in _MONTH_OF:
        if not modifier_before(words, index, NAME):
            unit, value = "month", _MONTH_OF[form]
    elif form in CLASSES["weekday"]:
        unit, value = "weekday", form
    elif form in ("noon", "midnight"):
        unit, value = "clock", "12:00" if form == "noon" else "00:00"
    elif word.kind in (NUMBER, NOUN, ADJECTIVE):
        following = words[index + 1] if index + 1 < len(words) else word
        counts = (word.category == "N/N" and following.is_plural) or following.form == "more"
        if word.kind == NUMBER and (value := numerals.clock_time(form, following.form)):
            unit = "clock"
            if following.form.replace(".", "") in ("am", "pm", "o'clock"):
                join(word, [following], value)
        elif numerals.is_year(form) and not (counts or (index and words[index - 1].tag == "$")):
            unit, value = "year", form
        elif (index and words[index - 1].detail == "month") or following.form in _MONTH_OF:
            unit, value = "day", numerals.day_of_month(form)
    if value is not None:
        word.kind, word.lemma, word.detail = DATE, value, unit
    return value is not None
