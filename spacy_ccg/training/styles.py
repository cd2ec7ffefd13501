"""How often a training sentence is written in each other way."""

import random
from collections.abc import Callable

from spacy_ccg.training import augment
from spacy_ccg.training.pairs import Pair

_SHORT, _LONGEST_HEADLINE, _SHORTEST_HEADLINE = 9, 16, 6


def _headline(pair: Pair) -> Pair:
    fits = _SHORTEST_HEADLINE <= len(pair.tokens) <= _LONGEST_HEADLINE
    return augment.as_headline(pair) if fits else pair


def _title(pair: Pair) -> Pair:
    return augment.recase(_headline(pair), lambda word: word[0].upper() + word[1:])


# The weight of each style for a long sentence, a short one, and speech.
_STYLES: dict[Callable[[Pair], Pair], tuple[float, float, float]] = {
    lambda pair: pair: (75, 28, 35),
    augment.strip_full_stop: (7, 25, 5),
    augment.as_transcript: (8, 22, 45),
    lambda pair: augment.recase(pair, str.lower): (3, 6, 14),
    lambda pair: augment.recase(pair, str.upper): (1.5, 6, 0.5),
    _headline: (3, 5, 0),
    _title: (2.5, 8, 0.5),
}


def restyle(pair: Pair, chance: random.Random, is_speech: bool = False) -> Pair:
    """The sentence with its hyphenated words whole, and perhaps in another style."""
    pair, slip = augment.join_hyphens(pair), chance.random()
    if chance.random() < 0.6:
        pair = augment.strip_quotation_marks(pair)
    kind = 2 if is_speech else int(len(pair.tokens) <= _SHORT)
    (style,) = chance.choices([*_STYLES], [weights[kind] for weights in _STYLES.values()])
    pair = style(pair)
    if slip < 0.06:
        return augment.break_contractions(pair, chance)
    if slip > 0.99:
        return augment.with_citation(pair, chance)
    if slip < 0.14:
        return augment.join_negations(pair)
    return augment.with_emoji(pair, chance) if slip < (0.17 if kind else 0.147) else pair
