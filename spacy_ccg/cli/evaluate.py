"""`spacy-ccg evaluate`"""

import json
from pathlib import Path
from typing import Annotated, Any

import typer
from rich import box
from rich.console import Console
from rich.table import Table

from spacy_ccg.cli.messages import say_fragments, saying_warnings

_F1_TITLES = {"unlabelled": "Unlabelled F1", "labelled": "Labelled F1", "clauses": "Clause F1"}


def evaluate(
    gold: Annotated[
        Path,
        typer.Argument(help="As auto, json, deps, parg, supertags, conllu, spacy, clauses or sbn."),
    ],
    predicted: Annotated[Path, typer.Argument(help="The same sentences, in any of these.")],
    top: Annotated[
        int, typer.Option(min=0, help="How many relations and confusions to list.")
    ] = 10,
    as_json: Annotated[bool, typer.Option("--json", help="Print the figures as JSON.")] = False,
) -> None:
    """Score derivations or DRSs against gold: F1 over all sentences, coverage, and supertags."""
    from spacy_ccg.analysis.summary import summarise
    from spacy_ccg.jobs.analyses import compare_paths

    with saying_warnings():
        evaluation = compare_paths(gold, predicted)
    report = summarise(evaluation, top)
    if as_json:
        print(json.dumps(report, indent=2))
    else:
        _print(report)
    if evaluation.with_status:
        say_fragments(evaluation.sentences, evaluation.fragments)


def _print(report: dict[str, Any]) -> None:
    print(f"Sentences          {report['sentences']:>6}")
    for key, title in (("coverage", "Coverage"), ("supertag_accuracy", "Supertag accuracy")):
        if key in report:
            print(f"{title:<18} {report[key]:6.2f}")
    if "smatch" in report:
        print(f"Smatch F1          {report['smatch']:6.2f}  ({report['ill_formed']} ill-formed)")
    for key, title in _F1_TITLES.items():
        if key in report:
            line = "{f1:6.2f}  (precision {precision:.2f}, recall {recall:.2f})"
            print(f"{title:<18} {line.format(**report[key])}")
    # Categories look like rich's markup, and are too long to wrap.
    console = Console(markup=False, highlight=False, width=200)
    for key in ("relations", "confusions"):
        if rows := report.get(key):
            table = Table(
                *rows[0], box=box.SIMPLE_HEAD, title=key.capitalize(), title_justify="left"
            )
            for row in rows:
                table.add_row(*map(str, row.values()))
            console.print("", table)
