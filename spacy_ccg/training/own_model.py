"""Trains a parser or a converter that has only a user's own categories and rules."""

from dataclasses import dataclass
from pathlib import Path

import spacy
from spacy.language import Language
from spacy.util import fix_random_seed

from spacy_ccg.errors import CCGError
from spacy_ccg.jobs.pipelines import (
    ccg_components,
    configure,
    converting_pipeline,
    parsing_pipeline,
)
from spacy_ccg.pipeline.component import CCGComponent
from spacy_ccg.pipeline.trees import tree_doc
from spacy_ccg.training.adapt import parser_of
from spacy_ccg.training.lessons import lessons_of
from spacy_ccg.training.own_treebank import Treebank
from spacy_ccg.training.progress import say, shown
from spacy_ccg.training.scoring import Figures, derivations_of, score, score_tokens
from spacy_ccg.training.trainer import Course, Schedule, Trainer

_BATCH_WORDS, _FEWEST_STEPS = 2500, 400
# For pretrained weights, and for random ones.
_PASSES, _LEARN_RATES = (10, 25), (0.001, 0.005)
# With CCGbank's million words, this keeps the categories that have ten uses, as is usual.
_WORDS_A_USE, _MOST_USES = 90_000, 10


@dataclass(frozen=True)
class Recipe:
    """What to start from, and how long to train. `spacy-ccg train` explains the fields."""

    model: str | None = None
    language: str | None = None
    vectors: str | None = None
    min_count: int | None = None
    steps: int = 0
    seed: int = 0

    def __post_init__(self) -> None:
        if self.language is None and self.vectors is not None:
            raise CCGError("--vectors is for random weights: give --language too")
        if self.language is not None and self.model is not None:
            raise CCGError("give --model to start from its weights, or --language for random ones")


def train_own(
    treebank: Treebank, recipe: Recipe, folder: Path
) -> tuple[Language, dict[str, Figures]]:
    """The trained pipeline, and its figures. A stopped run goes on from its checkpoint."""
    nlp, component = _start(recipe, treebank.has_trees)
    lessons, is_new = lessons_of(component, treebank.pairs["train"]), recipe.language is not None
    golds = [lesson.gold for lesson in lessons]
    words = sum(gold.length for gold in golds)
    min_count = recipe.min_count or min(words // _WORDS_A_USE + 1, _MOST_USES)
    fix_random_seed(recipe.seed)
    if is_new:
        component.start_afresh(golds, [], min_count, recipe.vectors)
    else:
        component.extend_to(golds, min_count, keep_grammar=False)
    say(f"Training on {words:,} words, with {len(component.labels):,} categories.")
    batch_words = min(words // 4 + 1, _BATCH_WORDS)
    steps = recipe.steps or max(_PASSES[is_new] * words // batch_words, _FEWEST_STEPS)
    schedule = Schedule(
        steps, _LEARN_RATES[is_new], batch_words, steps // 20, 0.25, 0.03, muon=is_new,
        seed=recipe.seed,
    )  # fmt: skip
    trainer, checkpoint = (
        Trainer(nlp, component, [Course(lessons, 1)], schedule),
        folder / "checkpoint.safetensors",
    )
    losses = trainer.run_resumably(checkpoint)
    for _ in shown(losses, steps - trainer.step, "Training"):
        pass
    checkpoint.unlink(missing_ok=True)
    return nlp, {split: _score(nlp, treebank, split) for split in treebank.references}


def _start(recipe: Recipe, has_trees: bool) -> tuple[Language, CCGComponent]:
    if recipe.language is not None:
        try:
            nlp = spacy.blank(recipe.language)
        except ImportError as error:
            raise CCGError(f"spaCy cannot read the language {recipe.language!r}: {error}") from None
        nlp.add_pipe("ccg_converter" if has_trees else "ccg_parser", config={"weights": None})
    elif has_trees:
        nlp = configure(converting_pipeline(recipe.model), obey=True)
    else:
        nlp = parsing_pipeline(recipe.model)
        return nlp, parser_of(nlp)
    return nlp, ccg_components(nlp)[0]


def _score(nlp: Language, treebank: Treebank, split: str) -> Figures:
    references = treebank.references[split]
    if not treebank.has_trees:
        return score_tokens(nlp, references)
    docs = (tree_doc(nlp.vocab, tokens) for tokens, _ in treebank.pairs[split])
    return score(references, derivations_of(nlp, docs))
