"""`spacy-ccg parse`"""

import sys
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

import typer
from spacy.language import Language
from spacy.tokens import Doc

from spacy_ccg import formats
from spacy_ccg.cli import options
from spacy_ccg.cli.conversion import SPANS_KEY
from spacy_ccg.cli.output import Faults, open_output, write_entries
from spacy_ccg.cli.pipelines import configure, parsing_pipeline
from spacy_ccg.cli.reading import TEXT, Given, read_input
from spacy_ccg.formats.lines import STANDARD_STREAM, read_lines
from spacy_ccg.formats.templates import KNOWN
from spacy_ccg.pipeline.extension import DocCCG


def parse(
    context: typer.Context,
    file: options.Text = STANDARD_STREAM,
    input_format: options.InputFormat = TEXT,
    format: options.Format = "deriv",
    model: options.Model = None,
    workers: options.Workers = 1,
    output: options.Output = None,
    nbest: options.NBest = None,
    betas: options.Betas = None,
    budget: options.Budget = None,
    unary_penalty: options.UnaryPenalty = None,
    rarity_penalty: options.RarityPenalty = None,
    roots: options.Roots = None,
    max_length: options.MaxLength = None,
) -> None:
    """Parse English text."""
    write = formats.writer(format)
    with Faults(file) as faults, open_output(output, file) as stream:
        nlp = configure(parsing_pipeline(model), **options.settings(context))
        write_entries(
            _entries(run(nlp, file, input_format, workers), input_format, faults), write, stream
        )


def run(nlp: Language, file: Path, layout: str, workers: int) -> Iterator[tuple[Doc, Given]]:
    """Send a file through a pipeline."""
    if "%s" in layout:
        configure(nlp, key=SPANS_KEY)
    is_typed = file == STANDARD_STREAM and sys.stdin.isatty()
    docs = nlp.pipe(
        read_input(nlp, read_lines(file), file, layout),
        as_tuples=True,
        batch_size=1 if is_typed else 64 if layout == TEXT else 512,
        n_process=workers,
    )
    # Worker processes send tuples back as plain ones.
    return ((doc, Given(*given)) for doc, given in docs)


def _entries(
    docs: Iterable[tuple[Doc, Given]], layout: str, faults: Faults
) -> Iterator[formats.Entry]:
    if layout == TEXT:
        written = 0
        for doc, _ in docs:
            entries = DocCCG(doc).entries(written + 1)
            written += len(entries)
            yield from entries
        return
    for number, (doc, (columns, fault)) in enumerate(docs, 1):
        if fault is not None:
            yield faults.report(str(number), columns["w"], fault)
        elif columns:
            yield _with_columns(DocCCG(doc).entry(str(number)), Given(columns))
        else:
            yield DocCCG(doc).entry(str(number))


def _with_columns(entry: formats.Entry, given: Given) -> formats.Entry:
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
