"""The `spacy-ccg` command."""

import sys

import typer

from spacy_ccg.cli.convert import convert
from spacy_ccg.cli.diff import diff
from spacy_ccg.cli.entails import entails
from spacy_ccg.cli.evaluate import evaluate
from spacy_ccg.cli.parse import parse
from spacy_ccg.cli.tag import tag
from spacy_ccg.errors import CCGError

app = typer.Typer(
    help="Combinatory Categorial Grammar: parse text, convert dependency trees, and score them.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
for command in (parse, convert, tag, entails, evaluate, diff):
    app.command()(command)


def run(program: typer.Typer, name: str) -> None:
    """Run a program, and report what the user can mend in one line, without a traceback."""
    try:
        program(prog_name=name)
    except (CCGError, OSError) as error:
        sys.exit(f"error: {error}")


def main() -> None:
    """The entry point."""
    run(app, "spacy-ccg")
