"""`._.ccg` on a Token or a Span, and `._.supertag`."""

from typing import NamedTuple

from spacy.tokens import Span, Token

from spacy_ccg.grammar import Category, Node, Rule
from spacy_ccg.pipeline.candidates import Candidate
from spacy_ccg.pipeline.extension import SentenceCCG, sentence_ccg
from spacy_ccg.pipeline.records import Record, stored_record

# In a longer sentence, checking all its tokens again for each one would take quadratic time.
_ALWAYS_CHECKED = 1000


class Leaf(Node):
    """A token's node, with the multi-tagger's list and the confidence in its category."""

    candidates: list[Candidate]
    confidence: float | None


class _Leaves(NamedTuple):
    """What is known of each token of one sentence, and where that was read from."""

    record: Record | None
    start: int
    doc_length: int
    orths: list[int]
    supertags: list[Category | None]
    candidates: list[list[Candidate]]
    confidences: list[float | None]

    def is_long_and_has(self, token: Token) -> bool:
        doc, place = token.doc, token.i - self.start
        if len(self.orths) <= _ALWAYS_CHECKED or not 0 <= place < len(self.orths):
            return False
        is_same = stored_record(doc, self.start) is self.record and len(doc) == self.doc_length
        return is_same and self.orths[place] == token.orth


# The tokens of a sentence are mostly read in a row.
_latest = _Leaves(None, 0, 0, [], [], [], [])


def token_ccg(token: Token) -> Leaf | None:
    """A token's leaf; None for white space."""
    known = _leaves_around(token)
    category = known.supertags[token.i - known.start]
    if category is None:
        return None
    leaf = Leaf(*Node.leaf(category, token.i))
    leaf.candidates = list(known.candidates[token.i - known.start])
    leaf.confidence = known.confidences[token.i - known.start]
    return leaf


def token_supertag(token: Token) -> str:
    """A token's category as a plain string, which is empty for white space."""
    known = _leaves_around(token)
    return str(known.supertags[token.i - known.start] or "")


def span_ccg(span: Span) -> SentenceCCG | Node | None:
    """A sentence's derivation, or else the highest node over exactly the span's words, if any."""
    words = [token for token in span if not token.text.isspace()]
    if len(span) and (span.start, span.end) == _bounds_around(span[0]):
        return sentence_ccg(span)
    if not words:
        return None
    start, end = words[0].i, words[-1].i + 1
    node: Node | None = sentence_ccg(span.doc[slice(*_bounds_around(words[0]))]).root
    while node and ((node.start, node.end) != (start, end) or node.rule is Rule.FRAGMENTS):
        node = next((own for own in node.children if own.start <= start and end <= own.end), None)
    return node


def _leaves_around(token: Token) -> _Leaves:
    global _latest
    known, doc = _latest, token.doc
    if not known.is_long_and_has(token):
        start, end = _bounds_around(token)
        ccg, record = sentence_ccg(doc[start:end]), stored_record(doc, start)
        if record is not known.record or (start, len(doc)) != known[1:3]:
            orths = [own.orth for own in ccg.span]
            known = _Leaves(
                record,
                start,
                len(doc),
                orths,
                ccg.supertags,
                ccg.candidates,
                ccg.supertag_confidences,
            )
            _latest = known
    return known


def _bounds_around(token: Token) -> tuple[int, int]:
    """The bounds of a token's sentence."""
    if not token.doc.has_annotation("SENT_START"):
        return 0, len(token.doc)
    sentence = token.sent
    return sentence.start, sentence.end
