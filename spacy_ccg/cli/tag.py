"""`spacy-ccg tag`"""

from collections.abc import Iterator
from typing import Annotated

import typer

from spacy_ccg.cli import options
from spacy_ccg.cli.output import Faults, open_output, write_entries
from spacy_ccg.cli.parse import run
from spacy_ccg.cli.pipelines import configure, parsing_pipeline
from spacy_ccg.cli.reading import TEXT
from spacy_ccg.formats.entry import UNKNOWN_TAG, tags_of, unspaced
from spacy_ccg.formats.lines import STANDARD_STREAM
from spacy_ccg.pipeline.extension import DocCCG, SentenceCCG


def tag(
    file: options.Text = STANDARD_STREAM,
    input_format: options.InputFormat = TEXT,
    beta: Annotated[
        float | None,
        typer.Option(min=0, max=1, help="List categories within this factor of the best."),
    ] = None,
    model: options.Model = None,
    workers: options.Workers = 1,
    output: options.Output = None,
) -> None:
    """List each word's likely categories, with their probabilities."""

    def blocks() -> Iterator[str]:
        # The smallest budget ends the search at once, since no derivation is wanted.
        nlp = configure(parsing_pipeline(model), tag_beta=beta, budget=1)
        for doc, (columns, fault) in run(nlp, file, input_format, workers):
            if fault is not None:
                faults.add(fault)
                yield (
                    "".join(f"{word}\t{UNKNOWN_TAG}\t0\n" for word in unspaced(columns["w"])) + "\n"
                )
            elif input_format == TEXT:
                yield from (_lines(sentence) + "\n" for sentence in DocCCG(doc))
            else:
                yield "".join(map(_lines, DocCCG(doc))) + "\n"

    with Faults(file) as faults, open_output(output, file) as stream:
        write_entries(blocks(), iter, stream)


def _lines(sentence: SentenceCCG) -> str:
    """A line for each word: it, its tag, how many categories, and each with its probability."""
    derivation, lines = sentence.derivation, []
    rows = unspaced(derivation.words), tags_of(derivation), filter(None, sentence.candidates)
    for word, part_of_speech, candidates in zip(*rows, strict=True):
        listed = "\t".join(f"{category}\t{probability:.6g}" for category, probability in candidates)
        lines.append(f"{word}\t{part_of_speech}\t{len(candidates)}\t{listed}\n")
    return "".join(lines)
