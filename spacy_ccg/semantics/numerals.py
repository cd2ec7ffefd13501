"""The values of numbers, dates and times of day."""

import re
from collections.abc import Sequence
from decimal import Decimal

from spacy_ccg.lang import en

_ROWS = en.table("numerals.txt")
_CARDINALS = {row[1]: Decimal(row[0]) for row in _ROWS}
_ORDINALS = {row[2]: int(row[0]) for row in _ROWS if row[2:]}
_DIGITS = re.compile(r"[0-9]{1,3}(,[0-9]{3}){1,9}(\.[0-9]{1,20})?|[0-9]{0,30}\.?[0-9]{1,20}")
_DAY = re.compile(r"([0-9]{1,2})(st|nd|rd|th)?")
_CLOCK = re.compile(r"([0-9]{1,2})(?::([0-5][0-9]))?")


def number(words: Sequence[str]) -> str | None:
    """The digits for "twenty - one" or "3.5 million"; None for what is not one number."""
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
    day = int(match[1]) if (match := _DAY.fullmatch(word)) else _ORDINALS.get(word, 0)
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
