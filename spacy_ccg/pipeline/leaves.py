"""`._.ccg` on a Token."""

from typing import NamedTuple

from spacy.tokens import Token

from spacy_ccg.grammar import Category, Node
from spacy_ccg.pipeline.candidates import Candidate
from spacy_ccg.pipeline.extension import sentence_around, sentence_ccg
from spacy_ccg.pipeline.records import Record, stored_record

# In a longer sentence, checking all its tokens again for each one would take quadratic time.
_ALWAYS_CHECKED = 1000


class Leaf(Node):
    """A token's node, with the multi-tagger's list."""

    candidates: list[Candidate]


class _Sentence(NamedTuple):
    record: Record | None
    start: int
    doc_length: int
    orths: list[int]
    supertags: list[Category | None]
    candidates: list[list[Candidate]]

    def is_long_and_has(self, token: Token) -> bool:
        doc, place = token.doc, token.i - self.start
        if len(self.orths) <= _ALWAYS_CHECKED or not 0 <= place < len(self.orths):
            return False
        is_same = stored_record(doc, self.start) is self.record and len(doc) == self.doc_length
        return is_same and self.orths[place] == token.orth


# The tokens of a sentence are mostly read in a row.
_latest = _Sentence(None, 0, 0, [], [], [])


def token_ccg(token: Token) -> Leaf | None:
    """A token's leaf; None for white space."""
    global _latest
    known, doc = _latest, token.doc
    if not known.is_long_and_has(token):
        start, end = sentence_around(token)
        ccg, record = sentence_ccg(doc[start:end]), stored_record(doc, start)
        if record is not known.record or (start, len(doc)) != known[1:3]:
            orths = [own.orth for own in ccg.span]
            known = _Sentence(record, start, len(doc), orths, ccg.supertags, ccg.candidates)
            _latest = known
    category = known.supertags[token.i - known.start]
    if category is None:
        return None
    leaf = Leaf(*Node.leaf(category, token.i))
    leaf.candidates = list(known.candidates[token.i - known.start])
    return leaf
