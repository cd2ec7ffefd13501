"""`spacy-ccg convert`"""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Annotated

import typer

from spacy_ccg import formats
from spacy_ccg.cli import options
from spacy_ccg.cli.conversion import convert_inputs, read_inputs
from spacy_ccg.cli.output import Faults, open_output, write_entries
from spacy_ccg.cli.pipelines import configure, converting_pipeline
from spacy_ccg.errors import CCGError
from spacy_ccg.formats import auto, jsonl
from spacy_ccg.formats.comparison import sniff
from spacy_ccg.formats.lines import Line, read_lines


def convert(
    context: typer.Context,
    file: Annotated[
        Path,
        typer.Argument(help="CoNLL-U, auto or json (- for standard input), or a .spacy DocBin."),
    ],
    format: options.Format = "deriv",
    constraints: Annotated[
        Path | None, typer.Option(help="A file of lines 'SENTENCE FIRST LAST CATEGORY'.")
    ] = None,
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
    disfluencies: Annotated[
        bool | None,
        typer.Option(
            help="Give repairs and fillers the category X.", rich_help_panel=options.SEARCH
        ),
    ] = None,
) -> None:
    """Turn dependency trees (UD v1, UD v2, ClearNLP) into derivations, or change their format."""
    write, settings = formats.writer(format), options.settings(context)

    def converted(lines: Iterable[Line]) -> Iterator[formats.Entry]:
        nlp = configure(converting_pipeline(model), disfluencies=disfluencies, **settings)
        inputs = read_inputs(file, nlp.vocab, lines)
        for name, words, ccg, fault in convert_inputs(inputs, nlp, constraints, workers):
            yield faults.report(name, words, fault) if ccg is None else ccg.entry(name)

    with Faults(file) as faults, open_output(output, file, constraints) as stream:
        kind, lines = (
            (None, iter(())) if file.suffix.lower() == ".spacy" else sniff(read_lines(file))
        )
        if kind is None:
            entries = converted(lines)
        elif kind not in ("auto", "json"):
            raise CCGError(
                f"{file} is in the format {kind}, which has no trees. To get derivations for given "
                r"supertags, use: spacy-ccg parse --input-format '%w|%p|%s \n'"
            )
        elif settings or constraints or model:
            raise CCGError(f"{file} holds derivations already, so only --format and --output apply")
        else:
            entries = (auto.read if kind == "auto" else jsonl.read)(lines, file, faults.add)
        write_entries(entries, write, stream)
