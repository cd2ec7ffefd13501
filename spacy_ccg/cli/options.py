"""The options that the commands share."""

from dataclasses import fields
from pathlib import Path
from typing import Annotated, Any

import typer

from spacy_ccg.decoding.decoder import MAX_NBEST, SearchSettings
from spacy_ccg.formats import WRITERS

SEARCH = "Search (the defaults are the pipeline's)"


def _search(help: str, *names: str, **limits: Any) -> Any:
    return typer.Option(*names, help=help, rich_help_panel=SEARCH, **limits)


def _lower_name(layout: str) -> str:
    return layout if "%" in layout else layout.lower()


Text = Annotated[Path, typer.Argument(help="UTF-8 text, or - for standard input.")]
InputFormat = Annotated[
    str,
    typer.Option(
        "--input-format",
        "-i",
        callback=_lower_name,
        help=r"text; lines (a sentence each); tokens (the same, split up); or like '%w|%p \n'.",
    ),
]
Format = Annotated[
    str, typer.Option("--format", "-f", help=rf"{', '.join(WRITERS)}; or like '%w|%p|%s \n'.")
]
Model = Annotated[
    str | None,
    typer.Option("--model", "-m", help="A spaCy pipeline's name or folder, not the bundled one."),
]
Workers = Annotated[int, typer.Option(min=1, help="How many processes to use.")]
Output = Annotated[
    Path | None,
    typer.Option("--output", "-o", dir_okay=False, help="Write here, not to standard output."),
]
NBest = Annotated[int | None, _search("How many derivations a sentence.", min=1, max=MAX_NBEST)]
Betas = Annotated[list[float] | None, _search("A pruning factor; repeat it to widen.", "--beta")]
Budget = Annotated[int | None, _search("The most work for one search.")]
UnaryPenalty = Annotated[float | None, _search("The cost of a change of type.")]
RarityPenalty = Annotated[float | None, _search("The further cost of a rare one.")]
Roots = Annotated[list[str] | None, _search("A category for sentences; may be repeated.", "--root")]
MaxLength = Annotated[int | None, _search("Longer sentences come as fragments.", min=1)]


def settings(context: typer.Context) -> dict[str, Any]:
    """The search options that the user gave, by the names of the components' settings."""
    names = (*(field.name for field in fields(SearchSettings)), "max_length")
    given = {name: context.params[name] for name in names}
    return {name: value for name, value in given.items() if value not in (None, (), [])}
