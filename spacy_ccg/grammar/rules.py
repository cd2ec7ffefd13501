"""The names of the rules."""

from enum import StrEnum


class Rule(StrEnum):
    """How a node of a derivation was made."""

    LEAF = "leaf"
    FORWARD_APPLICATION = "fa"
    BACKWARD_APPLICATION = "ba"
    FORWARD_COMPOSITION = "fc"
    BACKWARD_COMPOSITION = "bc"
    FORWARD_CROSSED = "fx"
    BACKWARD_CROSSED = "bx"
    GENERALISED_FORWARD = "gfc"
    GENERALISED_BACKWARD = "gbc"
    GENERALISED_FORWARD_CROSSED = "gfx"
    GENERALISED_BACKWARD_CROSSED = "gbx"
    CONJUNCTION = "conj"
    COORDINATION = "coord"
    LEFT_PUNCTUATION = "lp"
    RIGHT_PUNCTUATION = "rp"
    TYPE_RAISING = "tr"
    UNARY_CHANGE = "lex"
    BINARY_CHANGE = "tc"
    # Not a rule of grammar: it holds the pieces of a sentence that has no full derivation.
    FRAGMENTS = "fragments"

    def __repr__(self) -> str:
        return repr(self.value)


UNARY_RULES = frozenset({Rule.TYPE_RAISING, Rule.UNARY_CHANGE})
TYPE_CHANGES = UNARY_RULES | {Rule.BINARY_CHANGE}
# For each rule that absorbs a mark, which child is the phrase.
PUNCTUATED_CHILD = {Rule.LEFT_PUNCTUATION: 1, Rule.RIGHT_PUNCTUATION: 0}
