"""The job of `spacy-ccg parse`."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from spacy.language import Language

from spacy_ccg.formats import WRITERS
from spacy_ccg.formats.entry import Entry, placeholder
from spacy_ccg.formats.lines import read_lines
from spacy_ccg.formats.templates import KNOWN
from spacy_ccg.jobs.files import ANY_ENDING, Endings
from spacy_ccg.jobs.job import Chunk, Job, Unit
from spacy_ccg.jobs.pipelines import configure, parsing_pipeline, with_sentences
from spacy_ccg.jobs.text_input import TEXT, Given, make_doc, read_pieces
from spacy_ccg.jobs.tree_input import SPANS_KEY, Input, sentences_of
from spacy_ccg.pipeline.extension import DocCCG

# In a folder of text, these are the output of an earlier run, or trees.
_NOT_TEXT = {f".{name}" for name in WRITERS} | {".jsonl", ".spacy", ".tex", ".pl"}


def text_endings(layout: str) -> Endings:
    """Which files of a folder to read. Any file may have columns."""
    return ANY_ENDING if "%" in layout else Endings(_NOT_TEXT, but=True)


@dataclass
class Parsing(Job):
    """Text in one of the layouts of `--input-format`."""

    layout: str = TEXT

    def load(self) -> Language:
        key = SPANS_KEY if "%s" in self.layout else None
        return configure(parsing_pipeline(self.model), key=key, **self.settings)

    def units(self) -> Iterator[Unit]:
        for file in self.files:
            for piece in read_pieces(read_lines(file, self.on_fault), file, self.layout):
                if isinstance(piece, str):
                    records = None if self.layout == TEXT else 1
                    yield Unit(file, piece, piece, piece.count(" ") + 1, records)
                else:
                    yield Unit(file, piece, repr(piece.columns), len(piece.columns["w"]))

    def entries(self, chunk: Chunk, faults: list[str]) -> list[Entry]:
        inputs = (make_doc(self.nlp, u.content, u.source, self.layout) for u in chunk.units)
        entries = []
        for doc, given in self.nlp.pipe(inputs, as_tuples=True):
            if given.fault is not None:
                faults.append(given.fault)
                entries.append(placeholder("", given.columns["w"], given.fault))
            elif self.layout == TEXT:
                entries += DocCCG(doc).entries()
            else:
                entries.append(_with_columns(DocCCG(doc).entry(""), given))
        return entries

    def count(self, chunk: Chunk) -> int:
        if self.layout != TEXT:
            return super().count(chunk)
        with self.zone():
            docs = [self.nlp.tokenizer(unit.content) for unit in chunk.units]
            with_sentences(self.nlp, docs)
            return sum(len(sentences_of(Input(doc, ""))) for doc in docs)


def _with_columns(entry: Entry, given: Given) -> Entry:
    """The input's chunks, entities and unknown fields pass through as they are."""
    if not given.columns:
        return entry
    chunks, entities = (
        tuple(tag or "O" for tag in given.columns.get(letter, ())) for letter in "cn"
    )
    return entry._replace(
        derivations=[
            replace(d, chunks=chunks, entities=entities or d.entities) for d in entry.derivations
        ],
        fields={letter: values for letter, values in given.columns.items() if letter not in KNOWN},
    )
