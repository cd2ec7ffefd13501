"""The values of numbers, dates and times of day."""

import re
from collections.abc import Sequence
from decimal import Decimal, localcontext

from spacy_ccg.lang import en

MINUS_SIGNS = "-", "−", "–"

_ROWS = en.table("numerals.txt")
_CARDINALS = {row[1]: Decimal(row[0]) for row in _ROWS}
ORDINALS = {row[2]: int(row[0]) for row in _ROWS if row[2:]}
_DIGITS = re.compile(r"[0-9]{1,3}(,[0-9]{3}){1,9}(\.[0-9]{1,20})?|[0-9]{0,30}\.?[0-9]{1,20}")
# More digits than any number of that many words has, so that nothing is rounded.
_MOST_WORDS, _MOST_DIGITS = 20, 300
_VALUE = re.compile(r"-?[0-9]{1,300}(\.[0-9]{1,20})?")
_DAY = re.compile(r"([0-9]{1,2})(st|nd|rd|th)?")
_CLOCK = re.compile(r"([0-9]{1,2})(?::([0-5][0-9]))?")


def is_signed(word: str) -> bool:
    """Whether this is a number with a sign, such as "-5"."""
    return word.startswith(("+", *MINUS_SIGNS)) and bool(_DIGITS.fullmatch(word[1:]))


def negative(value: str) -> str:
    """The digits of the opposite number."""
    return value if value == "0" else value[1:] if value[0] == "-" else f"-{value}"


def value_of(digits: str) -> Decimal | None:
    """The number that `number` spelled so; None for any other text."""
    return Decimal(digits) if _VALUE.fullmatch(digits) else None


def is_ordinal(word: str) -> bool:
    """Whether this is "second", "23rd" or the like."""
    return word in ORDINALS or (word[:-2].isdigit() and word[-2:] in ("st", "nd", "rd", "th"))


def number(words: Sequence[str]) -> str | None:
    """The digits for "twenty - one" or "3.5 million"; None for what is not one number."""
    if words[0].startswith(("+", *MINUS_SIGNS)):
        unsigned = is_signed(words[0]) and number([words[0][1:], *words[1:]])
        return (unsigned if words[0][0] == "+" else negative(unsigned)) if unsigned else None
    with localcontext(prec=_MOST_DIGITS):
        return _unsigned(words) if len(words) <= _MOST_WORDS else None


def _unsigned(words: Sequence[str]) -> str | None:
    total = current = Decimal(0)
    for word in filter(None, "-".join(words).split("-")):
        value = Decimal(word.replace(",", "")) if _DIGITS.fullmatch(word) else _CARDINALS.get(word)
        if value is None:
            return None
        if word in _CARDINALS and value >= 100:
            current = (current or 1) * value
            if value > 100:
                total, current = total + current, Decimal(0)
        elif current and not (word in _CARDINALS and current % (10 if value < 10 else 100) == 0):
            return None
        else:
            current += value
    return f"{(total + current).normalize():f}" if "".join(words).strip("-") else None


def day_of_month(word: str) -> str | None:
    """Two digits for "7", "7th" or "seventh"."""
    day = int(match[1]) if (match := _DAY.fullmatch(word)) else ORDINALS.get(word, 0)
    return f"{day:02}" if 1 <= day <= 31 else None


def is_year(word: str) -> bool:
    """Whether a number that counts nothing is likely a year."""
    return len(word) == 4 and word.isascii() and word.isdigit() and "1000" <= word <= "2100"


def clock_time(word: str, following: str) -> str | None:
    """Hours and minutes for "2:30", or for a number before "o'clock", "a.m." or "p.m."."""
    half = following.replace(".", "")
    if ":" not in word and half not in ("am", "pm", "o'clock"):
        return None
    match = _CLOCK.fullmatch(number([word]) or word)
    if match is None or int(match[1]) > 24:
        return None
    hour = int(match[1]) % 12 + 12 * (half == "pm") if half in ("am", "pm") else int(match[1])
    return f"{hour:02}:{match[2] or '00'}"
