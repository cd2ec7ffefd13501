"""`spacy-ccg convert`"""

from pathlib import Path
from typing import Annotated

import typer

from spacy_ccg.cli import options


@options.with_job_options
def convert(
    context: typer.Context,
    files: Annotated[
        list[Path],
        typer.Argument(help="CoNLL-U, auto, json or .spacy: files, folders, or - for the input."),
    ],
    constraints: Annotated[
        Path | None, typer.Option(help="A file of lines 'SENTENCE FIRST LAST CATEGORY'.")
    ] = None,
    disfluencies: Annotated[
        bool | None,
        typer.Option(
            help="Give repairs and fillers the category X.", rich_help_panel=options.SEARCH
        ),
    ] = None,
) -> None:
    """Turn dependency trees (UD v1, UD v2, ClearNLP) into derivations, or change their format."""
    from spacy_ccg.cli.running import input_files, run_job
    from spacy_ccg.jobs.converting import ENDINGS, Converting
    from spacy_ccg.jobs.outputs import output_named
    from spacy_ccg.jobs.tree_input import ConstraintFile

    job = Converting(
        input_files(context, files, ENDINGS),
        output_named(options.format_name(context)),
        context.params["model"],
        options.settings(context, "disfluencies"),
        ConstraintFile(constraints),
    )
    run_job(job, context, constraints)
