"""Reads text in each of its layouts into Docs."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from types import NoneType
from typing import NamedTuple

from spacy.language import Language
from spacy.tokens import Doc, Span
from spacy.vocab import Vocab

from spacy_ccg.errors import CCGError, InputError
from spacy_ccg.formats.jsonl import decode
from spacy_ccg.formats.lines import Line, OnFault, at_line, read_lines
from spacy_ccg.formats.origins import Origin
from spacy_ccg.formats.templates import Row, Template
from spacy_ccg.grammar import Category
from spacy_ccg.jobs.docbins import read_docbin
from spacy_ccg.jobs.files import is_docbin, shown_name, suffix_of
from spacy_ccg.jobs.passages import Passage, read_passages, with_offsets
from spacy_ccg.jobs.tree_input import SPANS_KEY
from spacy_ccg.pipeline.constraints import LEAF
from spacy_ccg.pipeline.trees import plain_doc, sentence_doc

TEXT, LINES, TOKENS, JSONL = "text", "lines", "tokens", "jsonl"
# The same as spaCy's limit for a Doc.
MAX_SENTENCE = 1_000_000

_NOT_GIVEN = ("", "_")


class Piece(NamedTuple):
    """What makes one Doc: running text, one sentence, or a row in the format language."""

    content: Passage | str | Row
    origin: Origin

    @property
    def size(self) -> int:
        """About how many words it has."""
        if isinstance(self.content, Row):
            return len(self.content.columns["w"])
        return (self.content if isinstance(self.content, str) else self.content.text).count(" ") + 1


class Given(NamedTuple):
    """The columns that came with a Doc's words, by their letters; or why the input is unusable."""

    columns: Mapping[str, Sequence[str]] = {}
    fault: str | None = None


def read_file(file: Path, layout: str | None, on_fault: OnFault) -> Iterator[list[Piece]]:
    """The pieces of each text that has an id of its own; or else each piece by itself."""
    if is_docbin(file):
        texts = (_text(doc.text, origin) for doc, origin in read_docbin(file, Vocab()))
        return filter(None, texts)
    layout = layout or (JSONL if suffix_of(file) in (".jsonl", ".ndjson") else TEXT)
    return _read(read_lines(file, on_fault), shown_name(file), layout)


def _read(lines: Iterable[Line], file: str, layout: str) -> Iterator[list[Piece]]:
    if "%" in layout:
        return ([Piece(row, Origin(file, row.line))] for row in Template(layout).read(lines, file))
    if layout == TEXT:
        return ([Piece(passage, Origin(file))] for passage in read_passages(lines))
    if layout == JSONL:
        return filter(None, (_object(text, file, n) for n, text in lines if text.strip()))
    if layout in (LINES, TOKENS):
        return ([_sentence(file, *line)] for line in with_offsets(lines) if line[2].strip())
    raise CCGError(
        rf"unknown input format {layout!r}; use text, lines, tokens, jsonl, or one like '%w|%p \n'"
    )


def _sentence(file: str, line: int, offset: int, text: str) -> Piece:
    start, end = len(text) - len(text.lstrip()), len(text.rstrip())
    origin = Origin(file, line, offset + start, offset + end)
    if len(text := " ".join(text.split())) <= MAX_SENTENCE:
        return Piece(text, origin)
    cause = f"a sentence may have {MAX_SENTENCE:,} characters; is this --input-format text?"
    return Piece(Row({"w": [text]}, line, InputError(file, line, cause)), origin)


def _object(text: str, file: str, line: int) -> list[Piece]:
    """A line of JSON, with a "text" and perhaps an "id"."""
    origin = Origin(file, line)
    try:
        fields = decode(text)
        if not isinstance(fields, dict) or type(fields.get("id")) not in (str, int, NoneType):
            raise CCGError('expected an object, whose "id" is a string or a whole number')
        origin = Origin(file, line, id=None if fields.get("id") is None else str(fields["id"]))
        if not isinstance(fields.get("text"), str):
            raise CCGError('expected a string in the field "text"')
    except (ValueError, RecursionError) as error:
        cause = error if isinstance(error, CCGError) else f"not JSON ({error})"
        return [Piece(Row({"w": []}, line, InputError(file, line, cause)), origin)]
    return _text(fields["text"], origin)


def _text(text: str, origin: Origin) -> list[Piece]:
    return [Piece(passage, origin) for passage in read_passages(enumerate(text.split("\n"), 1))]


def make_doc(nlp: Language, piece: Piece, layout: str | None) -> tuple[Doc, Given]:
    """Tokenise a piece, and give the columns or the fault that came with it."""
    content = piece.content
    if isinstance(content, Row):
        return _row_doc(nlp, content, piece.origin.file)
    if isinstance(content, Passage):
        return nlp.tokenizer(content.text), Given()
    if layout == TOKENS:
        return plain_doc(nlp.vocab, content.split()), Given()
    return sentence_doc(nlp, content), Given()


def read_docs(nlp: Language, lines: Iterable[Line], layout: str) -> Iterator[Doc]:
    """A Doc for each piece of the input."""
    pieces = (piece for text in _read(lines, "", layout) for piece in text)
    return (make_doc(nlp, piece, layout)[0] for piece in pieces)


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
