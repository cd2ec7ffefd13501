"""`spacy-ccg adapt`"""

from pathlib import Path
from typing import Annotated, Any

import typer

from spacy_ccg.cli.messages import say

_CORPUS, _TRAINING = "Making the corpus", "Training"


def _corpus(help: str, *names: str, **limits: Any) -> Any:
    return typer.Option(*names, help=help, rich_help_panel=_CORPUS, **limits)


def _training(help: str, **limits: Any) -> Any:
    return typer.Option(help=help, rich_help_panel=_TRAINING, **limits)


Folder = Annotated[
    Path, typer.Option("--output", "-o", file_okay=False, help="The folder for the results.")
]
Seed = Annotated[int, _training("For the random numbers.", min=0, max=2**31)]
Steps = Annotated[int, _training("How many updates; 0 chooses by the corpus's size.", min=0)]


def adapt(
    inputs: Annotated[
        list[Path],
        typer.Argument(help="CoNLL-U, .spacy, .txt raw text, auto, json or supertags; or folders."),
    ],
    output: Folder,
    model: Annotated[
        str, typer.Option("--model", "-m", help="The pipeline to adapt, which has a ccg_parser.")
    ] = "fast",
    test: Annotated[
        Path | None,
        typer.Option(help="Trees or derivations to score on, not a tenth of the input."),
    ] = None,
    constraints: Annotated[
        Path | None, _corpus("A file of lines 'SENTENCE FIRST LAST CATEGORY'.")
    ] = None,
    terms: Annotated[
        Path | None, _corpus("A file with a term on each line, and after a tab any category.")
    ] = None,
    ents: Annotated[bool, _corpus("Keep entities whole.", "--ents")] = False,
    noun_chunks: Annotated[bool, _corpus("Keep noun chunks whole.", "--noun-chunks")] = False,
    labeller: Annotated[
        str | None, _corpus("The pipeline that parses raw text: accurate, if it is installed.")
    ] = None,
    converter: Annotated[str | None, _corpus("A pipeline with a converter of your own.")] = None,
    min_confidence: Annotated[
        float, _corpus("Leave out the sentences with a lower confidence.", min=0, max=1)
    ] = 0.0,
    cut_disfluencies: Annotated[
        bool, _corpus("Take out the words with category X.", "--cut-disfluencies")
    ] = False,
    corpus_only: Annotated[bool, _corpus("Make the corpus, and stop.", "--corpus-only")] = False,
    ratio: Annotated[
        float | None, _training("The share of the training words that come from the domain.")
    ] = None,
    steps: Steps = 0,
    learn_rate: Annotated[float | None, _training("The highest learning rate.")] = None,
    rehearsal: Annotated[
        Path | None, _training("General sentences of your own: train.spacy and test.spacy.")
    ] = None,
    seed: Seed = 0,
) -> None:
    """Make a CCGbank for a domain, and adapt the parser to it."""
    from spacy_ccg.jobs.pipelines import parsing_pipeline
    from spacy_ccg.training import adapt as adapting
    from spacy_ccg.training.generate import Generation, describe_counts, generate, read_test
    from spacy_ccg.training.pairs import read_pairs
    from spacy_ccg.training.scoring import as_table

    given: dict[str, Any] = {"ratio": ratio, "learn_rate": learn_rate, "rehearsal": rehearsal}
    chosen = {name: value for name, value in given.items() if value is not None}
    tuning = adapting.Tuning(steps=steps, seed=seed, **chosen)
    settings = Generation(
        labeller, converter, constraints, terms, ents, noun_chunks, min_confidence, cut_disfluencies
    )
    # Whatever can be refused is refused before the long work.
    adapting.check_output(output)
    nlp = parsing_pipeline(model)
    adapting.parser_of(nlp)
    gold = None if test is None else read_test(test, settings)
    say(describe_counts(generate(inputs, output, settings), output))
    if corpus_only:
        return
    figures = adapting.adapt(nlp, list(read_pairs(output / "corpus")), gold, tuning)
    adapting.save(nlp, "ccg_adapted", figures, output)
    print(f"{as_table(figures)}\n\n{adapting.verdict(figures)}\nIt is in {output / 'model'}.")
