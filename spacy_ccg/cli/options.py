"""The options that the commands share. Nothing slow is imported, so that --help is quick."""

import inspect
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Annotated, Any

import typer

from spacy_ccg.formats import WRITERS

SEARCH = "Search (the defaults are the pipeline's)"
_LARGE = "Large corpora"

Command = Callable[..., None]


def _search(help: str, *names: str, **limits: Any) -> Any:
    return typer.Option(*names, help=help, rich_help_panel=SEARCH, **limits)


def _lower_name(layout: str | None) -> str | None:
    return layout if layout is None or "%" in layout else layout.lower()


Texts = Annotated[
    list[Path] | None,
    typer.Argument(help="UTF-8 text: files, .gz files or folders. By default, standard input."),
]
InputFormat = Annotated[
    str | None,
    typer.Option(
        "--input-format",
        "-i",
        callback=_lower_name,
        help="text (the default); lines (a sentence each); tokens (the same, split up); jsonl "
        r"(objects with a text and an id; the default for .jsonl); or like '%w|%p \n'.",
    ),
]
Model = Annotated[
    str | None,
    typer.Option("--model", "-m", help="fast (the default), accurate, or a spaCy pipeline."),
]
Workers = Annotated[int, typer.Option(min=1, max=4096, help="How many processes to use.")]
JobWorkers = Annotated[
    int | None,
    typer.Option(min=1, max=4096, help="How many processes; by default up to 8 for a large input."),
]
Output = Annotated[
    Path | None,
    typer.Option("--output", "-o", dir_okay=False, help="Write here, not to standard output."),
]


def _search_options(
    nbest: Annotated[int | None, _search("How many derivations a sentence.", min=1)] = None,
    betas: Annotated[
        list[float] | None, _search("A pruning factor; repeat it to widen.", "--beta")
    ] = None,
    budget: Annotated[int | None, _search("The most work for one search.")] = None,
    unary_penalty: Annotated[float | None, _search("The cost of a change of type.")] = None,
    rarity_penalty: Annotated[float | None, _search("The further cost of a rare one.")] = None,
    roots: Annotated[
        list[str] | None, _search("A category for sentences; may be repeated.", "--root")
    ] = None,
    max_length: Annotated[int | None, _search("Longer sentences come as fragments.", min=1)] = None,
    integers: Annotated[bool | None, _search("Predict in integers where that is faster.")] = None,
) -> None:
    """Declares the search options. Each is named after the component setting that it changes."""


def _output_options(
    format: Annotated[
        str,
        typer.Option(
            "--format", "-f", help=rf"{', '.join(WRITERS)}, spacy; or like '%w|%p|%s \n'."
        ),
    ] = "deriv",
    min_confidence: Annotated[
        float, typer.Option(min=0, max=1, help="Leave out the sentences with a lower confidence.")
    ] = 0.0,
    model: Model = None,
    workers: JobWorkers = None,
    output: Output = None,
    shards: Annotated[
        Path | None,
        typer.Option(
            file_okay=False,
            help="Write many files into this folder. Running it again finishes a stopped run.",
            rich_help_panel=_LARGE,
        ),
    ] = None,
    shard_words: Annotated[
        int, typer.Option(min=1, help="About how many words a shard has.", rich_help_panel=_LARGE)
    ] = 200_000,
    ray: Annotated[
        bool, typer.Option("--ray", help="Run the workers on Ray.", rich_help_panel=_LARGE)
    ] = False,
) -> None:
    """Declares the options for the output, the model and the workers."""


def with_job_options(command: Command) -> Command:
    """Give a command all the options above. It finds their values in its context."""
    own = inspect.signature(command).parameters
    shared = [p for f in (_output_options, _search_options) for p in _parameters(f)]

    @wraps(command)
    def extended(**given: Any) -> None:
        command(**{name: given[name] for name in own})

    parameters = [*own.values(), *shared]
    extended.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    extended.__dict__["__signature__"] = inspect.Signature(parameters)
    return extended


def _parameters(function: Command) -> list[inspect.Parameter]:
    return list(inspect.signature(function).parameters.values())


def format_name(context: typer.Context) -> str:
    """`--format`. An output that ends in .spacy is a DocBin, not a picture."""
    name: str = context.params["format"]
    is_docbin = str(context.params["output"]).lower().endswith(".spacy")
    return "spacy" if is_docbin and name == "deriv" else name


def settings(context: typer.Context, *more: str) -> dict[str, Any]:
    """The search options that the user gave, by the names of the components' settings."""
    names = *(parameter.name for parameter in _parameters(_search_options)), *more
    given = {name: context.params[name] for name in names}
    return {name: value for name, value in given.items() if value not in (None, (), [])}
