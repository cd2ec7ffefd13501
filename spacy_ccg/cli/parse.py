"""`spacy-ccg parse` and `spacy-ccg tag`"""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from spacy_ccg import formats
from spacy_ccg.cli import options

if TYPE_CHECKING:
    from spacy_ccg.formats.entry import Format


@options.with_job_options
def parse(
    context: typer.Context, files: options.Texts = None, input_format: options.InputFormat = "text"
) -> None:
    """Parse English text."""
    format = formats.writer(context.params["format"])
    _run(context, files, format, options.settings(context), input_format)


def tag(
    context: typer.Context,
    files: options.Texts = None,
    input_format: options.InputFormat = "text",
    beta: Annotated[
        float | None,
        typer.Option(min=0, max=1, help="List categories within this factor of the best."),
    ] = None,
    model: options.Model = None,
    workers: options.Workers = 1,
    output: options.Output = None,
) -> None:
    """List each word's likely categories, with their probabilities."""
    from spacy_ccg.formats.candidates import FORMAT

    # The smallest budget ends the search at once, since no derivation is wanted.
    _run(context, files, FORMAT, {"tag_beta": beta, "budget": 1}, input_format)


def _run(
    context: typer.Context,
    files: list[Path] | None,
    format: "Format",
    settings: dict[str, Any],
    layout: str,
) -> None:
    from spacy_ccg.cli.running import input_files, run_job
    from spacy_ccg.jobs.parsing import Parsing, text_endings

    found = input_files(context, files or [Path("-")], text_endings(layout))
    run_job(Parsing(found, format, context.params["model"], settings, layout), context)
