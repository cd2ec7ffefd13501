"""`spacy-ccg parse` and `spacy-ccg tag`"""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from spacy_ccg.cli import options

if TYPE_CHECKING:
    from spacy_ccg.jobs.outputs import Output


@options.with_job_options
def parse(
    context: typer.Context, files: options.Texts = None, input_format: options.InputFormat = None
) -> None:
    """Parse English text."""
    from spacy_ccg.jobs.outputs import output_named

    output = output_named(options.format_name(context))
    _run(context, files, output, options.settings(context), input_format)


def tag(
    context: typer.Context,
    files: options.Texts = None,
    input_format: options.InputFormat = None,
    beta: Annotated[
        float | None,
        typer.Option(min=0, max=1, help="List categories within this factor of the best."),
    ] = None,
    model: options.Model = None,
    workers: options.JobWorkers = None,
    output: options.Output = None,
) -> None:
    """List each word's likely categories, with their probabilities."""
    from spacy_ccg.formats.candidates import FORMAT
    from spacy_ccg.jobs.outputs import TextOutput

    # The smallest budget ends the search at once, since no derivation is wanted.
    _run(context, files, TextOutput(FORMAT), {"tag_beta": beta, "budget": 1}, input_format)


def _run(
    context: typer.Context,
    files: list[Path] | None,
    output: Output,
    settings: dict[str, Any],
    layout: str | None,
) -> None:
    from spacy_ccg.cli.running import input_files, run_job
    from spacy_ccg.jobs.parsing import Parsing, text_endings

    found = input_files(context, files or [Path("-")], text_endings(layout))
    run_job(Parsing(found, output, context.params["model"], settings, layout), context)
