"""`spacy-ccg entails`"""

import sys
from typing import Annotated

import typer
from spacy.tokens import Doc

from spacy_ccg.cli import options
from spacy_ccg.cli.pipelines import parsing_pipeline
from spacy_ccg.pipeline.extension import DocCCG
from spacy_ccg.semantics.inference import SECONDS, entailment


def entails(
    premises: Annotated[list[str], typer.Argument(help="One or more texts.")],
    hypothesis: Annotated[str, typer.Argument(help="The text that may follow from them.")],
    seconds: Annotated[float, typer.Option(help="The prover's time limit.")] = SECONDS,
    tptp: Annotated[
        bool, typer.Option("--tptp", help="Print the problem for another prover instead.")
    ] = False,
    model: options.Model = None,
) -> None:
    """Say whether a hypothesis follows (yes), is contradicted (no), or neither (unknown)."""
    *given, claim = parsing_pipeline(model).pipe([*premises, hypothesis])
    problem = DocCCG(Doc.from_docs(given)).problem(claim)
    if tptp:
        print(problem.to_tptp(), end="")
    else:
        answer = entailment(problem, seconds)
        print(answer.verdict)
        print(answer.reason, file=sys.stderr)
