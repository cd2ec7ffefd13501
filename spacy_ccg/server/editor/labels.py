"""Checks a user's constraints, with messages that name words and not token numbers."""

from collections.abc import Sequence

from spacy_ccg.decoding import Constraint, Decoder
from spacy_ccg.decoding.constraints import first_crossing
from spacy_ccg.errors import CCGError
from spacy_ccg.grammar import Category, Derivation
from spacy_ccg.grammar.category import DISFLUENCY
from spacy_ccg.server.editor.state import Label


def checked_labels(
    words: Sequence[str], labels: list[Label], accepted: list[Label], decoder: Decoder
) -> list[Constraint]:
    """The labels as constraints. One that was `accepted` may have a category of another model."""
    found: dict[Constraint, Label] = {}
    for label in labels:
        if not label.start < label.end <= len(words):
            raise CCGError("a correction is not within its sentence")
        constraint = Constraint(label.start, label.end, _category(label.category), label.is_leaf)
        is_free = constraint.category in (None, DISFLUENCY) or label in accepted
        if not (is_free or decoder.categories_for(constraint)):
            raise CCGError(_unknown(label.category, decoder))
        found[constraint] = label
    if crossing := first_crossing(found):
        one, other = (_phrase(words, found[constraint]) for constraint in crossing)
        raise CCGError(
            f"{one} and {other} overlap, so they cannot both be phrases. "
            "Remove the earlier correction first"
        )
    return list(found)


def obeys(derivation: Derivation, constraint: Constraint, decoder: Decoder) -> bool:
    """Whether a derivation, wherever it came from, holds what the decoder would have to."""
    start, end, label, is_leaf = constraint
    if label == DISFLUENCY:
        return set(derivation.supertags[start:end]) == {DISFLUENCY}
    allowed = {label, *decoder.categories_for(constraint)}
    return any(
        (label is None or node.category in allowed) and not (is_leaf and node.children)
        for node in derivation.made_nodes
        if (node.start, node.end) == (start, end)
    )


def describe(words: Sequence[str], label: Label) -> str:
    """A constraint as a message names it."""
    return f"{_phrase(words, label)} as {label.category or 'a phrase'}"


def _phrase(words: Sequence[str], label: Label) -> str:
    own = list(words[label.start : label.end])
    return f"“{' '.join(own if len(own) < 9 else [*own[:3], '…', *own[-3:]])}”"


def _category(text: str) -> Category | None:
    try:
        return Category("".join(text.split())) if text else None
    except CCGError as error:
        cause = str(error).rpartition(": ")[2]
        raise CCGError(f"“{text[:80]}” is not a category: {cause}") from None


def _unknown(text: str, decoder: Decoder) -> str:
    spellings = (spelling for tag in decoder.grammar.supertags for spelling in (tag, tag.shape))
    alike = next((own for own in spellings if own.lower() == text.lower()), None)
    return f"the model has no category “{text[:80]}”" + (
        f". Did you mean {alike}?" if alike else ""
    )
