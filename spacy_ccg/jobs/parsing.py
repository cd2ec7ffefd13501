"""The job of `spacy-ccg parse`."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import groupby

from spacy.language import Language
from spacy.tokens import Doc

from spacy_ccg.formats import WRITERS
from spacy_ccg.formats.entry import Entry, placeholder
from spacy_ccg.formats.templates import KNOWN, Row
from spacy_ccg.jobs.docbins import entries_with_spans
from spacy_ccg.jobs.files import ANY_ENDING, Endings
from spacy_ccg.jobs.job import Chunk, Job, Unit
from spacy_ccg.jobs.passages import Passage
from spacy_ccg.jobs.pipelines import configure, parsing_pipeline, with_sentences
from spacy_ccg.jobs.text_input import JSONL, Given, Piece, make_doc, read_file
from spacy_ccg.jobs.tree_input import SPANS_KEY, Input, sentences_of
from spacy_ccg.pipeline.extension import DocCCG

# In a folder of text, these are the output of an earlier run.
_NOT_TEXT = {f".{name}" for name in WRITERS} | {".spacy", ".tex", ".pl"}


def text_endings(layout: str | None) -> Endings:
    """Which files of a folder to read. Any file may have columns."""
    if layout == JSONL:
        return Endings((".jsonl", ".ndjson", ".json"))
    return ANY_ENDING if "%" in (layout or "") else Endings(_NOT_TEXT, is_exclusion=True)


@dataclass
class Parsing(Job):
    """Text in one of the layouts of `--input-format`. None leaves that to each file's name."""

    layout: str | None = None

    def load(self) -> Language:
        key = SPANS_KEY if "%s" in (self.layout or "") else None
        return configure(parsing_pipeline(self.model), key=key, **self.settings)

    def units(self) -> Iterator[Unit]:
        for file in self.files:
            for pieces in read_file(file, self.layout, self.on_fault):
                records = None if isinstance(pieces[0].content, Passage) else 1
                yield Unit(pieces, sum(piece.size for piece in pieces), records)

    def entries(self, chunk: Chunk, faults: list[str]) -> list[Entry]:
        made = (
            (number, piece, *make_doc(self.nlp, piece, self.layout))
            for number, unit in enumerate(chunk.units)
            for piece in unit.content
        )
        inputs = ((doc, (number, piece, given)) for number, piece, doc, given in made)
        entries: list[Entry] = []
        for _, docs in groupby(self.nlp.pipe(inputs, as_tuples=True), lambda pair: pair[1][0]):
            own = [
                e for doc, (_, piece, given) in docs for e in _entries(doc, piece, given, faults)
            ]
            entries += (_named(entry, number) for number, entry in enumerate(own, 1))
        return entries

    def count(self, chunk: Chunk) -> int:
        if all(unit.records is not None for unit in chunk.units):
            return super().count(chunk)
        contents = [piece.content for unit in chunk.units for piece in unit.content]
        with self.zone():
            docs = [self.nlp.tokenizer(c.text) for c in contents if isinstance(c, Passage)]
            with_sentences(self.nlp, docs)
            return super().count(chunk) + sum(len(sentences_of(Input(doc, ""))) for doc in docs)


def _entries(doc: Doc, piece: Piece, given: Given, faults: list[str]) -> list[Entry]:
    content, origin = piece
    if given.fault is not None:
        faults.append(given.fault)
        return [placeholder("", given.columns["w"], given.fault)._replace(origin=origin)]
    if isinstance(content, Passage):
        entries, spans = entries_with_spans(doc)
        places = (content.locate(span.start_char, span.end_char) for span in spans)
        return [
            entry._replace(origin=origin._replace(line=origin.line or line, start=start, end=end))
            for entry, (line, start, end) in zip(entries, places, strict=True)
        ]
    ccg = DocCCG(doc)
    entry = ccg.entry("")._replace(origin=origin, doc=doc if len(ccg) == 1 else None)
    return [_with_columns(entry, given) if isinstance(content, Row) else entry]


def _named(entry: Entry, number: int) -> Entry:
    """The second sentence of the text with the id "a7" is "a7-2"."""
    if entry.origin is None or entry.origin.id is None:
        return entry
    return entry._replace(name=f"{entry.origin.id}-{number}")


def _with_columns(entry: Entry, given: Given) -> Entry:
    """The input's chunks, entities and unknown fields pass through as they are."""
    chunks, entities = (
        tuple(tag or "O" for tag in given.columns.get(letter, ())) for letter in "cn"
    )
    return entry._replace(
        derivations=[
            replace(d, chunks=chunks, entities=entities or d.entities) for d in entry.derivations
        ],
        fields={letter: values for letter, values in given.columns.items() if letter not in KNOWN},
    )
