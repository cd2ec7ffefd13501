"""The `spacy-ccg` command."""

import gc
import signal
import sys
import warnings
from importlib.metadata import version
from types import FrameType
from typing import Annotated

import typer

from spacy_ccg.cli.adapt import adapt
from spacy_ccg.cli.convert import convert
from spacy_ccg.cli.diff import diff
from spacy_ccg.cli.entails import entails
from spacy_ccg.cli.evaluate import evaluate
from spacy_ccg.cli.parse import parse, tag
from spacy_ccg.cli.search import search
from spacy_ccg.cli.serve import serve
from spacy_ccg.cli.train import train
from spacy_ccg.errors import CCGError

app = typer.Typer(
    help="Combinatory Categorial Grammar: parse text, convert dependency trees, and score them.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)


def _show_version(is_asked: bool) -> None:
    if is_asked:
        print(f"spacy-ccg {version('spacy-ccg')}")
        raise typer.Exit


@app.callback()
def _common_options(
    _: Annotated[
        bool,
        typer.Option(
            "--version", help="Print the version and exit.", callback=_show_version, is_eager=True
        ),
    ] = False,
) -> None:
    pass


for command in (parse, convert, tag, entails, evaluate, diff, search, adapt, train, serve):
    app.command()(command)


def run(program: typer.Typer, name: str) -> None:
    """Run a program, and report what the user can mend in one line, without a traceback."""
    # If the extra `accurate` is installed, every pipeline imports its plugin, which causes this.
    warnings.filterwarnings("ignore", "`torch.jit.script`", FutureWarning)
    before = signal.signal(signal.SIGTERM, _stop)
    try:
        program(prog_name=name)
    except (CCGError, OSError) as error:
        sys.exit(f"error: {error}")
    finally:
        signal.signal(signal.SIGTERM, before)


def _stop(number: int, frame: FrameType | None) -> None:
    """Exiting in the usual way removes unfinished files."""
    sys.exit(128 + number)


def main() -> None:
    """The entry point."""
    # At the default rate, looking for garbage takes a fifth of the time to start.
    gc.set_threshold(20_000)
    run(app, "spacy-ccg")
