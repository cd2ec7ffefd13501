"""Reads broken contractions, such as "hasn 't" and "we ' re", as the words that were meant."""

from collections.abc import Sequence

APOSTROPHES = frozenset({"'", "’", "'t", "’t", "'T", "’T"})

_NEGATED = {f"{verb}n": verb for verb in "is are was were has have had do does did".split()}
_NEGATED |= {f"{verb}n": verb for verb in "ca wo sha ai could would should must might need".split()}
_CLITICS = frozenset({"s", "re", "ve", "ll", "d", "m"})


def mended(words: Sequence[str]) -> dict[int, str]:
    """What to read at each place that differs. An apostrophe that stands alone is read as ""."""
    found: dict[int, str] = {}
    if APOSTROPHES.isdisjoint(words):
        return found
    lower = [word.lower().replace("’", "'") for word in words] + ["", ""]
    for place, word in enumerate(lower[1:-2], 1):
        verb, following = _NEGATED.get(lower[place - 1]), lower[place + 1]
        if verb and word == "'t":
            found |= {place - 1: verb, place: "n't"}
        elif verb and (word, following) == ("'", "t"):
            found |= {place - 1: verb, place: "", place + 1: "n't"}
        # In "the letter 's'", the marks are quotes.
        elif word == "'" and following in _CLITICS and lower[place + 2] != "'":
            found |= {place: "", place + 1: f"'{following}"}
    return found


def unnegated(word: str) -> str | None:
    """The verb in "doesn't", which some tokenizers leave whole. The word is in lower case."""
    if word == "cannot":
        return "can"
    return _NEGATED.get(word[:-2]) if word.endswith("n't") else None
