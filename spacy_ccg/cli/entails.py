"""`spacy-ccg entails`"""

import sys
from typing import Annotated

import typer

from spacy_ccg.cli import options


def entails(
    premises: Annotated[list[str], typer.Argument(help="One or more texts.")],
    hypothesis: Annotated[str, typer.Argument(help="The text that may follow from them.")],
    seconds: Annotated[float | None, typer.Option(help="The prover's time limit.")] = None,
    tptp: Annotated[
        bool, typer.Option("--tptp", help="Print the problem for another prover instead.")
    ] = False,
    model: options.Model = None,
) -> None:
    """Say whether a hypothesis follows (yes), is contradicted (no), or neither (unknown)."""
    from spacy.tokens import Doc

    from spacy_ccg.jobs.pipelines import parsing_pipeline
    from spacy_ccg.pipeline.extension import DocCCG

    *given, claim = parsing_pipeline(model).pipe([*premises, hypothesis])
    problem = DocCCG(Doc.from_docs(given)).problem(claim)
    if tptp:
        print(problem.to_tptp(), end="")
    else:
        answer = problem.entailment(seconds)
        print(answer.verdict)
        print(answer.reason, file=sys.stderr)
