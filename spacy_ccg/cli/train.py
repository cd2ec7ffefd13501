"""`spacy-ccg train`"""

from pathlib import Path
from typing import Annotated

import typer

from spacy_ccg.cli.adapt import Folder, Seed, Steps


def train(
    treebank: Annotated[
        Path,
        typer.Argument(help="An .auto file; or a folder of train, dev and test, or of CCGbank's."),
    ],
    output: Folder,
    model: Annotated[
        str | None,
        typer.Option("--model", "-m", help="Start from this pipeline's weights: fast by default."),
    ] = None,
    language: Annotated[
        str | None, typer.Option(help="Start from random weights, for this language, such as de.")
    ] = None,
    trees: Annotated[
        Path | None,
        typer.Option(help="Train a converter, on these CoNLL-U trees of the sentences."),
    ] = None,
    parg: Annotated[
        Path | None, typer.Option(help="Score against the .parg files in this folder.")
    ] = None,
    vectors: Annotated[
        str | None, typer.Option(help="With --language, a pipeline that has word vectors.")
    ] = None,
    min_count: Annotated[
        int | None,
        typer.Option(min=1, help="Keep categories with so many uses; by default, by the size."),
    ] = None,
    steps: Steps = 0,
    seed: Seed = 0,
) -> None:
    """Train a parser or a converter on a treebank of your own, with its own categories."""
    from spacy_ccg.training.adapt import check_output, save
    from spacy_ccg.training.own_model import Recipe, train_own
    from spacy_ccg.training.own_treebank import read_treebank
    from spacy_ccg.training.scoring import as_table

    check_output(output)
    recipe = Recipe(model, language, vectors, min_count, steps, seed)
    nlp, figures = train_own(read_treebank(treebank, trees, parg), recipe, output)
    save(nlp, "ccg_trained", figures, output)
    print(f"{as_table(figures)}\n\nThe pipeline is in {output / 'model'}.")
