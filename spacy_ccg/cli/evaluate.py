"""`spacy-ccg evaluate`"""

import json
from pathlib import Path
from typing import Annotated, Any

import typer
from rich import box
from rich.console import Console
from rich.table import Table

from spacy_ccg.analysis.scoring import Evaluation, Matches
from spacy_ccg.errors import CCGError
from spacy_ccg.formats.comparison import compare_clause_files, compare_files, holds_clauses

# Attachment decisions, which are listed however rare they are.
_NAMED_RELATIONS = {
    (r"(NP\NP)/NP", 1): "PP attached to a noun",
    (r"((S\NP)\(S\NP))/NP", 2): "PP attached to a verb",
    (r"(NP\NP)/(S[dcl]\NP)", 1): "subject relative",
    (r"(NP\NP)/(S[dcl]/NP)", 1): "object relative",
}
_F1_TITLES = {"unlabelled": "Unlabelled F1", "labelled": "Labelled F1", "clauses": "Clause F1"}


def evaluate(
    gold: Annotated[
        Path, typer.Argument(help="In the format auto, json, deps, parg, supertags or clauses.")
    ],
    predicted: Annotated[Path, typer.Argument(help="The same sentences, in any of these.")],
    top: Annotated[
        int, typer.Option(min=0, help="How many relations and confusions to list.")
    ] = 10,
    as_json: Annotated[bool, typer.Option("--json", help="Print the figures as JSON.")] = False,
) -> None:
    """Score derivations or DRSs against gold: F1 over all sentences, coverage, and supertags."""
    if holds_clauses(gold) != holds_clauses(predicted):
        raise CCGError(f"only one of {gold} and {predicted} is in the format clauses")
    if holds_clauses(gold):
        count, matches = compare_clause_files(gold, predicted)
        report = {"sentences": count, "clauses": _figures(matches)}
    else:
        report = summarise(compare_files(gold, predicted), top)
    if as_json:
        print(json.dumps(report, indent=2))
    else:
        _print(report)


def _figures(matches: Matches) -> dict[str, float]:
    shares = {"precision": matches.precision, "recall": matches.recall, "f1": matches.f1}
    return {name: round(100 * share, 2) for name, share in shares.items()} | {"gold": matches.gold}


def summarise(evaluation: Evaluation, top: int) -> dict[str, Any]:
    """The figures that the files allow, in percent."""
    report: dict[str, Any] = {"sentences": evaluation.sentences}
    if evaluation.with_status:
        report["coverage"] = round(100 * evaluation.coverage, 2)
    if evaluation.supertags.gold:
        report["supertag_accuracy"] = round(100 * evaluation.supertags.recall, 2)
        report["confusions"] = [
            {"gold": gold, "predicted": predicted, "count": count}
            for (gold, predicted), count in evaluation.confusions.most_common(top)
        ]
    if evaluation.relations:
        report["labelled"] = _figures(evaluation.labelled)
        report["unlabelled"] = _figures(evaluation.unlabelled)
        ranked = sorted(evaluation.relations.items(), key=lambda item: (-item[1].gold, item[0]))
        report["relations"] = [
            {"category": key[0], "slot": key[1], "name": _NAMED_RELATIONS.get(key, "")}
            | _figures(counts)
            for rank, (key, counts) in enumerate(ranked)
            if rank < top or (top and key in _NAMED_RELATIONS)
        ]
    return report


def _print(report: dict[str, Any]) -> None:
    print(f"Sentences          {report['sentences']:>6}")
    for key, title in (("coverage", "Coverage"), ("supertag_accuracy", "Supertag accuracy")):
        if key in report:
            print(f"{title:<18} {report[key]:6.2f}")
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
