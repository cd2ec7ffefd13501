"""Takes words out of dependency trees."""

from collections.abc import Collection, Sequence

from spacy_ccg.formats.tokens import Token


def without(tokens: Sequence[Token], dropped: Collection[int]) -> list[Token]:
    """The tree less some words. Their dependents move up; the first at the top is the root."""
    kept = [position for position in range(len(tokens)) if position not in dropped]
    renumbered = {old: new for new, old in enumerate(kept)}
    root = None
    result = []
    for position in kept:
        head = tokens[position].head
        while head in dropped and tokens[head].head != head:
            head = tokens[head].head
        if head in dropped:
            head = root = position if root is None else root
        space = tokens[position].space or (position + 1 in dropped and tokens[position + 1].space)
        result.append(tokens[position]._replace(head=renumbered[head], space=space))
    return result


def without_disfluencies(tokens: Sequence[Token]) -> list[Token]:
    """The tree less what the speaker took back: "to Boston I mean to Denver"."""
    dropped = {position for position, token in enumerate(tokens) if token.label == "reparandum"}
    while more := {p for p, token in enumerate(tokens) if token.head in dropped} - dropped:
        dropped |= more
    return without(tokens, dropped) if dropped else list(tokens)
