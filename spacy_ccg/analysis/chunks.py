"""Flat NP, VP, PP, ADJP and ADVP chunks, read off the supertags, with IOB tags as C&C has them."""

from collections.abc import Iterable
from functools import lru_cache

from spacy_ccg.analysis.frames import frame_of
from spacy_ccg.grammar import Category, Derivation
from spacy_ccg.grammar.category import FORWARD, Functor

_KINDS = {
    **dict.fromkeys(("verb", "copula", "auxiliary"), "VP"),
    **dict.fromkeys(("case", "preposition", "preposition_of_pp", "preposition_of_vp"), "PP"),
    **dict.fromkeys(("determiner", "possessive", "free_relative", "wh"), "NP"),
    "adjective": "ADJP",
    "wh_adverb": "ADVP",
}
_NOMINAL_TAGS = ("NN", "CD", "NOUN", "PROPN")


def iob_tags(labels: Iterable[tuple[str, bool]]) -> tuple[str, ...]:
    """From each word's label, and whether it begins a phrase. B only parts two of one label."""
    tags, previous = [], ""
    for label, begins in labels:
        tags.append(f"{'B' if begins and label == previous else 'I'}-{label}" if label else "O")
        previous = label
    return tuple(tags)


def chunks(derivation: Derivation) -> tuple[str, ...]:
    """The chunk tags that the derivation was given, or else those that it implies."""
    if derivation.chunks:
        return derivation.chunks
    tags = derivation.tags or [""] * len(derivation.words)
    words = list(map(_classify, derivation.supertags, tags, strict=False))
    labels, label, is_open = [], "", False
    for index, (own, seeks, is_link) in enumerate(words):
        following = words[index + 1][0] if index + 1 < len(words) else ""
        # "has not slept", "black and white cats", "worst - case"
        if is_open and is_link and following in (label, "ADVP"):
            labels.append((label, False))
            continue
        if own == "ADVP" and seeks and following in ("VP", "NP"):
            own = following
        is_suffix = derivation.words[index].isalnum() and is_link and own == "NP"
        labels.append((own, not (is_open or is_suffix)))
        label, is_open = own, seeks
    return iob_tags(labels)


@lru_cache(maxsize=4096)
def _classify(category: Category, tag: str) -> tuple[str, bool, bool]:
    """A word's chunk; whether the next word goes on with it; and whether it can be inside any."""
    frame, first = frame_of(category, None, False), next(category.atoms())
    seeks = isinstance(category, Functor) and category.slash == FORWARD
    if frame.kind == "modifier":
        if first.name in ("N", "NP"):
            return "NP", seeks, category == r"N\N"
        if tag in ("CC", "CCONJ", "UH"):
            return "", False, False
        label = (
            "ADJP" if first.feature == "adj" else "NP" if tag.startswith(_NOMINAL_TAGS) else "ADVP"
        )
        return label, seeks, label == "ADVP"
    if frame.kind == "noun":
        is_nominal = first.name in ("N", "NP")
        return "NP" if is_nominal else "", category == "N/N[num]", not is_nominal
    if frame.kind == "relative":
        return "NP", False, False
    if frame.kind == "wh_adverb" and tag not in ("WRB", "ADV"):
        return "", False, False  # "that", "whether"
    label = "VP" if first.feature == "to" else _KINDS.get(frame.kind, "")
    if not isinstance(category, Functor) or (label == "PP" and not tag.isalpha() and tag):
        return "" if label == "PP" and tag else label, False, False
    takes_verb = label == "VP" and frame.slots[len(frame.slots)] == ("object", "VP")
    takes_noun = category.argument == "N" or frame.kind in ("determiner", "possessive")
    return "NP" if takes_noun else label, takes_verb or takes_noun, False
