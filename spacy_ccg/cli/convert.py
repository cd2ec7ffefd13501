"""`spacy-ccg convert`"""

import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer

from spacy_ccg import formats
from spacy_ccg.cli import options
from spacy_ccg.cli.conversion import convert_inputs, read_inputs
from spacy_ccg.cli.output import open_output, write_entries
from spacy_ccg.cli.pipelines import converting_pipeline
from spacy_ccg.errors import CCGError
from spacy_ccg.grammar import Category, Derivation, Node

_UNKNOWN = Category("UNKNOWN")


def convert(
    file: Annotated[
        Path, typer.Argument(help="CoNLL-U (- for standard input), or a .spacy DocBin.")
    ],
    format: options.Format = "deriv",
    constraints: Annotated[
        Path | None, typer.Option(help="A file of lines 'SENTENCE FIRST LAST CATEGORY'.")
    ] = None,
    model: options.Model = None,
    nbest: options.NBest = None,
    workers: options.Workers = 1,
    output: options.Output = None,
) -> None:
    """Turn dependency trees (UD v1, UD v2 or ClearNLP) into derivations."""
    formats.writer(format)
    faults: list[str] = []

    def entries() -> Iterator[formats.Entry]:
        nlp = converting_pipeline(model, nbest)
        for name, words, ccg, fault in convert_inputs(
            read_inputs(file, nlp.vocab), nlp, constraints, workers
        ):
            if ccg is not None:
                yield ccg.entry(name)
                continue
            faults.append(name)
            print(f"error: {fault}", file=sys.stderr)
            root = Node.fragments([Node.leaf(_UNKNOWN, index) for index in range(len(words))])
            yield formats.Entry(name, [Derivation(words, root, reason=fault)])

    with open_output(output, file, constraints) as stream:
        write_entries(entries(), format, stream)
    if faults:
        raise CCGError(f"{len(faults)} unusable in {file}; their records hold only their words")
