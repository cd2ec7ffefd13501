"""Finds the words that spaCy's tokenizer splits and CCGbank keeps whole, such as "22-page"."""

from collections.abc import Sequence
from dataclasses import replace

from spacy_ccg.formats.entry import Entry, lemmas_of
from spacy_ccg.grammar import Derivation
from spacy_ccg.grammar.category import PUNCTUATION


def split_words(entry: Entry) -> list[range]:
    """The tokens of each. Where the spacing is unknown, the tag HYPH marks a hyphen in a word."""
    derivation, runs = entry.derivations[0], list[range]()
    words = derivation.words
    links = [place for place in range(1, len(words) - 1) if words[place] in ("-", "/")]
    spaces = [token.space for token in entry.tokens()] if links and entry.tokens else None
    for place in links:
        if spaces is None:
            is_inside = derivation.tags[place : place + 1] == ("HYPH",)
        else:
            is_inside = not spaces[place - 1] and not spaces[place]
        if is_inside and all(any(map(str.isalnum, words[place + side])) for side in (-1, 1)):
            start = runs.pop().start if runs and runs[-1].stop == place else place - 1
            runs.append(range(start, place + 2))
    return runs


def anchors(derivation: Derivation, runs: Sequence[range]) -> list[int]:
    """For each run, the part whose place in the tree the whole word takes.

    It is the highest one that is no modifier, such as "elect" in "re-elect"; or else the last.
    """
    depths, pending = {}, [(derivation.root, 0)]
    for node, depth in pending:
        pending += ((child, depth + 1) for child in node.children)
        if not node.children:
            depths[node.start] = depth
    supertags = derivation.supertags

    def rank(place: int) -> tuple[bool, bool, int, int]:
        is_head = not supertags[place].is_modifier
        return supertags[place] not in PUNCTUATION, is_head, -depths[place] if is_head else 0, place

    return [max(run[::2], key=rank) for run in runs]


def with_joined_columns(
    derivation: Derivation, runs: Sequence[range], heads: Sequence[int]
) -> Derivation:
    """The words, tags and so on with each run as one word. The tree is left to the caller."""
    if not runs:
        return derivation
    given = derivation.words, lemmas_of(derivation), derivation.tags
    words, lemmas, tags = map(list, given)
    supertags = derivation.supertags
    for run, head in zip(runs, heads, strict=True):
        is_name = bool(tags) and tags[head].startswith("NNP")
        parts = [words[place] if is_name else words[place].lower() for place in run]
        if not supertags[head].is_modifier:
            parts[head - run.start] = lemmas[head]
        elif tags and not is_name and supertags[head].startswith(("N", "(N")):
            tags[head] = "JJ"
        words[head], lemmas[head] = "".join(words[run.start : run.stop]), "".join(parts)
    gone = {place for run in runs for place in run} - set(heads)

    def kept(column: Sequence[str]) -> tuple[str, ...]:
        return tuple(value for place, value in enumerate(column) if place not in gone)

    return replace(
        derivation,
        words=kept(words),
        lemmas=kept(lemmas),
        tags=kept(tags),
        entities=kept(derivation.entities),
        chunks=kept(derivation.chunks),
        supertag_confidences=(),
    )
