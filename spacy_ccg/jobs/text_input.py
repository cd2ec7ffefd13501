"""Reads text in each of its layouts into Docs."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from spacy.language import Language
from spacy.tokens import Doc, Span

from spacy_ccg.errors import CCGError, InputError
from spacy_ccg.formats.lines import Line, at_line
from spacy_ccg.formats.templates import Row, Template
from spacy_ccg.grammar import Category
from spacy_ccg.jobs.tree_input import SPANS_KEY
from spacy_ccg.pipeline.constraints import LEAF
from spacy_ccg.pipeline.trees import plain_doc, sentence_doc

TEXT, LINES, TOKENS = "text", "lines", "tokens"
# The same as spaCy's limit for a Doc.
MAX_SENTENCE = 1_000_000

# Running text is cut at a sentence's end into Docs of about this many characters.
_DOC_SIZE = 5000
_SENTENCE_END = re.compile(r"""[a-z]{4}[.?!]["”’')]* (?=["“‘']?[A-Z])""")
_NOT_GIVEN = ("", "_")


class Given(NamedTuple):
    """What the input says of a Doc besides: its columns by their letters, or why it is unusable."""

    columns: Mapping[str, Sequence[str]] = {}
    fault: str | None = None


def read_pieces(lines: Iterable[Line], source: object, layout: str) -> Iterator[str | Row]:
    """What makes a Doc each: passages of running text, lines, or rows in the format language."""
    if "%" in layout:
        return Template(layout).read(lines, source)
    if layout not in (TEXT, LINES, TOKENS):
        raise CCGError(
            rf"unknown input format {layout!r}; use text, lines, tokens, or one like '%w|%p \n'"
        )
    if layout == TEXT:
        return _passages(" ".join(text.split()) for _, text in lines)
    return (_sentence(text.split(), source, number) for number, text in lines if text.strip())


def _sentence(words: list[str], source: object, line: int) -> str | Row:
    if len(text := " ".join(words)) <= MAX_SENTENCE:
        return text
    cause = f"a sentence may have {MAX_SENTENCE:,} characters; is this --input-format text?"
    return Row({"w": [text]}, line, InputError(source, line, cause))


def make_doc(nlp: Language, piece: str | Row, source: object, layout: str) -> tuple[Doc, Given]:
    """Tokenise a piece."""
    if isinstance(piece, Row):
        return _row_doc(nlp, piece, source)
    if layout == TOKENS:
        return plain_doc(nlp.vocab, piece.split()), Given()
    return nlp.tokenizer(piece) if layout == TEXT else sentence_doc(nlp, piece), Given()


def read_docs(nlp: Language, lines: Iterable[Line], layout: str) -> Iterator[Doc]:
    """A Doc for each piece of the input."""
    return (make_doc(nlp, piece, "", layout)[0] for piece in read_pieces(lines, "", layout))


def _row_doc(nlp: Language, row: Row, source: object) -> tuple[Doc, Given]:
    """Given tags and lemmas go on the tokens, and given supertags become constraints."""
    given = {
        letter: [
            (i, value)
            for i, value in enumerate(row.columns.get(letter, ()))
            if value not in _NOT_GIVEN
        ]
        for letter in "pls"
    }
    try:
        if row.fault is not None:
            raise row.fault
        with at_line(source, row.line):
            supertags = [(position, str(Category(text))) for position, text in given["s"]]
    except InputError as fault:
        return Doc(nlp.vocab), Given(row.columns, str(fault))
    doc = plain_doc(nlp.vocab, row.columns["w"])
    for position, tag in given["p"]:
        doc[position].tag_ = tag
    for position, lemma in given["l"]:
        doc[position].lemma_ = lemma
    doc.spans[SPANS_KEY] = [Span(doc, i, i + 1, tag, span_id=LEAF) for i, tag in supertags]
    return doc, Given(row.columns)


def _passages(lines: Iterable[str]) -> Iterator[str]:
    """Paragraphs, with their lines joined. A long one comes in parts, to bound the memory."""
    passage = ""
    for line in lines:
        passage, start = f"{passage} {line}".strip(), 0
        while len(passage) - start > 2 * _DOC_SIZE:
            limit = start + 10 * _DOC_SIZE
            if found := _SENTENCE_END.search(passage, start + _DOC_SIZE, limit):
                end = found.end()
            elif len(passage) > limit:
                end = passage.find(" ", limit) + 1 or len(passage)
            else:
                break
            yield passage[start:end].strip()
            start = end
        passage = passage[start:]
        if passage and not line:
            yield passage
            passage = ""
    if passage:
        yield passage
