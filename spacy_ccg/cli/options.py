"""The options that `parse` and `convert` share."""

from pathlib import Path
from typing import Annotated

import typer

from spacy_ccg.decoding.decoder import MAX_NBEST
from spacy_ccg.formats import WRITERS

Format = Annotated[str, typer.Option("--format", "-f", help=f"One of {', '.join(WRITERS)}.")]
Model = Annotated[
    str | None,
    typer.Option("--model", "-m", help="A spaCy pipeline's name or folder, not the bundled one."),
]
NBest = Annotated[
    int | None, typer.Option(min=1, max=MAX_NBEST, help="How many derivations for each sentence.")
]
Workers = Annotated[int, typer.Option(min=1, help="How many processes to use.")]
Output = Annotated[
    Path | None,
    typer.Option("--output", "-o", dir_okay=False, help="Write here, not to standard output."),
]
