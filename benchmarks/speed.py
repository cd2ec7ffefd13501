"""Prints the tables of docs/speed.md. Most times are CPU time on one thread."""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import torch
import typer
from commands import time_commands, time_scale, time_search
from decoders import measure_shortcuts, time_decoders
from library import time_pipelines, time_views
from timing import read_texts


def main(
    data: Annotated[Path, typer.Argument(help="The folder that the step `unpack` makes.")],
    only: Annotated[list[str] | None, typer.Option(help="Run just this part.")] = None,
    model: Annotated[list[str] | None, typer.Option(help="Time this pipeline too.")] = None,
    millions: Annotated[list[float] | None, typer.Option(help="Corpus sizes for `scale`.")] = None,
) -> None:
    """The parts are pipelines, views, decoders, shortcuts, commands, scale and search."""
    torch.set_num_threads(1)
    texts = read_texts(data)
    with TemporaryDirectory() as temporary:
        parts = {
            "pipelines": lambda: time_pipelines(texts, model or []),
            "views": lambda: time_views(texts["News"]),
            "decoders": lambda: time_decoders(texts),
            "shortcuts": lambda: measure_shortcuts(data, texts["News"]),
            "commands": lambda: time_commands(data, texts, Path(temporary)),
            "scale": lambda: time_scale(data, millions or [1, 10], Path(temporary)),
            "search": lambda: time_search(data, Path(temporary)),
        }
        if unknown := set(only or ()) - set(parts):
            raise typer.BadParameter(f"there is no part {min(unknown)!r}", param_hint="--only")
        for name in only or parts:
            parts[name]()


if __name__ == "__main__":
    typer.run(main)
