"""`spacy-ccg entails`"""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from spacy_ccg.cli import options
from spacy_ccg.cli.messages import say, say_fragments
from spacy_ccg.errors import CCGError

if TYPE_CHECKING:
    from spacy_ccg.jobs.entailing import Entailer


def entails(
    texts: Annotated[
        list[str],
        typer.Argument(
            metavar="PREMISE... HYPOTHESIS | FILE",
            help="Texts, of which the last may follow from the others; or one file of pairs.",
        ),
    ],
    seconds: Annotated[float | None, typer.Option(help="The time limit for each answer.")] = None,
    same_situation: Annotated[
        bool, typer.Option("--same-situation", help="The texts describe one scene, as in SICK.")
    ] = False,
    axioms: Annotated[
        list[str] | None,
        typer.Option("--axiom", help="Knowledge, such as 'a banjo is a toy'; may be repeated."),
    ] = None,
    as_json: Annotated[
        bool, typer.Option("--json", help="Print each answer with its grounds, as JSON.")
    ] = False,
    tptp: Annotated[
        bool, typer.Option("--tptp", help="Print the problem for another prover instead.")
    ] = False,
    model: options.Model = None,
    workers: options.Workers = 1,
) -> None:
    """Say whether a hypothesis follows (yes), is contradicted (no), or neither (unknown)."""
    if len(texts) == 1 and tptp:
        raise CCGError("--tptp writes one problem: give the premises and the hypothesis as texts")
    from spacy_ccg.jobs.entailing import Entailer

    entailer = Entailer(model, seconds, same_situation, tuple(axioms or ()))
    if len(texts) == 1:
        _answer_file(entailer, texts[0], workers, as_json)
    else:
        _answer_texts(entailer, texts, tptp, as_json)


def _answer_texts(entailer: Entailer, texts: list[str], tptp: bool, as_json: bool) -> None:
    from spacy.tokens import Doc

    from spacy_ccg.jobs.entailing import count_fragments
    from spacy_ccg.pipeline.extension import DocCCG

    *given, claim = entailer.nlp.pipe(texts)
    premises, hypothesis = DocCCG(Doc.from_docs(given)), DocCCG(claim)
    problem = premises.problem(hypothesis, entailer.same_situation, entailer.axioms)
    if tptp:
        print(problem.to_tptp(), end="")
    elif as_json:
        print(json.dumps(problem.entailment(entailer.seconds)._asdict()))
    else:
        answer = problem.entailment(entailer.seconds)
        print(answer.verdict)
        say(answer.reason)
        for number in answer.premises:
            say(f"  premise: {premises[number].span.text.strip()}")
        for axiom in answer.axioms:
            say(f"  axiom: {axiom}")
    say_fragments(*count_fragments([premises, hypothesis]))


def _answer_file(entailer: Entailer, name: str, workers: int, as_json: bool) -> None:
    from spacy_ccg.formats.pairs import read_pairs
    from spacy_ccg.jobs.entailing import Score

    try:
        pairs = read_pairs(Path(name))
    except OSError as error:
        cause = f"cannot read {name!r:.80} as a file of pairs ({error.strerror})"
        raise CCGError(f"{cause}; or, if it is a premise, give a hypothesis after it") from None
    score, sentences, fragments = Score(), 0, 0
    for pair, decision in zip(pairs, entailer.decide(pairs, workers), strict=True):
        answer = decision.answer
        print(json.dumps(answer._asdict()) if as_json else f"{answer.verdict}\t{answer.reason}")
        score.add(pair, answer)
        sentences, fragments = sentences + decision.sentences, fragments + decision.fragments
    if score.pairs:
        say(str(score))
    say_fragments(sentences, fragments)
