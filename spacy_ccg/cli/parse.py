"""`spacy-ccg parse`"""

import re
import sys
from collections.abc import Iterable, Iterator
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import numpy as np
import typer
from spacy.attrs import SENT_START
from spacy.language import Language
from spacy.tokens import Doc

from spacy_ccg import formats
from spacy_ccg.cli import options
from spacy_ccg.cli.output import open_output, write_entries
from spacy_ccg.cli.pipelines import parsing_pipeline
from spacy_ccg.formats.lines import STANDARD_STREAM, Line, read_lines
from spacy_ccg.pipeline.extension import DocCCG
from spacy_ccg.pipeline.trees import plain_doc

# Running text is cut at a sentence's end into Docs of about this many characters.
_DOC_SIZE = 5000
_SENTENCE_END = re.compile(r"""[a-z]{4}[.?!]["”’')]* (?=["“‘']?[A-Z])""")


class InputFormat(StrEnum):
    """How the input is laid out."""

    TEXT = "text"
    LINES = "lines"
    TOKENS = "tokens"


def parse(
    file: Annotated[
        Path, typer.Argument(help="UTF-8 text, or - for standard input.")
    ] = STANDARD_STREAM,
    input_format: Annotated[
        InputFormat,
        typer.Option(
            "--input-format",
            "-i",
            case_sensitive=False,
            help="Running text; one sentence a line; or the same, already split at spaces.",
        ),
    ] = InputFormat.TEXT,
    format: options.Format = "deriv",
    model: options.Model = None,
    nbest: options.NBest = None,
    workers: options.Workers = 1,
    output: options.Output = None,
) -> None:
    """Parse English text."""
    formats.writer(format)
    with open_output(output, file) as stream:
        nlp = parsing_pipeline(model, nbest)
        is_typed = file == STANDARD_STREAM and sys.stdin.isatty()
        docs = nlp.pipe(
            read_docs(nlp, read_lines(file), input_format),
            batch_size=1 if is_typed else 64 if input_format is InputFormat.TEXT else 512,
            n_process=workers,
        )
        write_entries(_entries(docs, input_format), format, stream)


def read_docs(nlp: Language, lines: Iterable[Line], layout: InputFormat) -> Iterator[Doc]:
    """Tokenise the input: a Doc for each passage of running text, or else for each line."""
    texts = (" ".join(text.split()) for _, text in lines)
    if layout is InputFormat.TEXT:
        yield from map(nlp.tokenizer, _passages(texts))
        return
    for text in filter(None, texts):
        if layout is InputFormat.TOKENS:
            yield plain_doc(nlp.vocab, text.split())
        else:
            doc = nlp.tokenizer(text)
            starts = np.where(np.arange(len(doc)) == 0, 1, -1).astype(np.int64)
            yield doc.from_array([SENT_START], starts.view(np.uint64))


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


def _entries(docs: Iterable[Doc], layout: InputFormat) -> Iterator[formats.Entry]:
    if layout is InputFormat.TEXT:
        sentences = (sentence for doc in docs for sentence in DocCCG(doc))
        return (sentence.entry(str(number)) for number, sentence in enumerate(sentences, 1))
    return (DocCCG(doc).entry(str(number)) for number, doc in enumerate(docs, 1))
