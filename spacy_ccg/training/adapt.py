"""Goes on training a parser on a domain's corpus, mixed with general sentences."""

import json
import shutil
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from spacy.language import Language
from spacy.util import fix_random_seed

from spacy_ccg.errors import CCGError
from spacy_ccg.jobs.pipelines import ccg_components, upstream_of
from spacy_ccg.pipeline.component import CCGComponent
from spacy_ccg.pipeline.storage import BUNDLE
from spacy_ccg.training.lessons import lessons_of
from spacy_ccg.training.pairs import Pair, read_pairs, sentence_key
from spacy_ccg.training.progress import say, shown
from spacy_ccg.training.scoring import Figures, headline, references_of, score_tokens
from spacy_ccg.training.styles import restyle
from spacy_ccg.training.swaps import Swapper
from spacy_ccg.training.trainer import Course, Schedule, Trainer

REHEARSAL = BUNDLE / "rehearsal"
GENERAL, GIVEN, HELD_OUT = "general", "domain", "domain, held out"

_BATCH_WORDS = 1500
_FEWEST_STEPS, _MOST_STEPS, _PASSES = 200, 3000, 8
_FEWEST_TO_HOLD_OUT, _MOST_HELD_OUT = 100, 1000


@dataclass(frozen=True)
class Tuning:
    """How to adapt.

    Attributes:
        ratio: The share of the training words that come from the domain.
        steps: How many updates; 0 chooses by the size of the domain's corpus.
        rehearsal: The general sentences, as a folder with train.spacy and test.spacy.
    """

    ratio: float = 0.4
    steps: int = 0
    learn_rate: float = 0.001
    seed: int = 0
    rehearsal: Path = REHEARSAL
    dropout: float = 0.2
    softness: float = 0.0
    swaps: bool = True
    muon: bool = False

    def __post_init__(self) -> None:
        if not (0 < self.ratio <= 1 and self.steps >= 0 and self.learn_rate > 0):
            raise CCGError(
                "ratio must be above 0 and at most 1, learn_rate above 0, and steps 0 or more"
            )

    def schedule(self, words: int) -> Schedule:
        """The schedule for a corpus of so many words."""
        wanted = round(_PASSES * words / (self.ratio * _BATCH_WORDS))
        steps = self.steps or min(max(wanted, _FEWEST_STEPS), _MOST_STEPS)
        return Schedule(
            steps, self.learn_rate, _BATCH_WORDS, steps // 10, self.dropout,
            softness=self.softness, muon=self.muon, seed=self.seed,
        )  # fmt: skip


def adapt(
    nlp: Language, domain: Sequence[Pair], test: Sequence[Pair] | None, tuning: Tuning
) -> dict[str, Figures]:
    """Train the pipeline's parser, and give its figures on each test set, before and after.

    Without a `test`, a tenth of the corpus is held out as one. No test sentence is trained on.
    """
    parser = parser_of(nlp)
    tests = {GENERAL: list(read_pairs(tuning.rehearsal / "test.spacy"))}
    if test is not None:
        tests = {GIVEN: list(test)} | tests
    elif len(domain) >= _FEWEST_TO_HOLD_OUT:
        stride = max(10, len(domain) // _MOST_HELD_OUT)
        tests = {HELD_OUT: list(domain[stride - 1 :: stride])} | tests
    held_out = {_key(pair) for pairs in tests.values() for pair in pairs}
    own, general = (
        [pair for pair in pairs if _key(pair) not in held_out]
        for pairs in (domain, read_pairs(tuning.rehearsal / "train.spacy"))
    )
    if not own:
        raise CCGError("the domain's corpus has no sentences to train on, apart from the test's")
    say(
        f"Training on {len(own):,} sentences; {len(domain) - len(own):,} more are kept for testing."
    )

    references = {name: references_of(d for _, d in pairs) for name, pairs in tests.items()}
    before = {name: score_tokens(nlp, gold) for name, gold in references.items()}
    fix_random_seed(tuning.seed)
    lessons = lessons_of(parser, own)
    parser.extend_to([lesson.gold for lesson in lessons])
    whole = [pair for pair in own if pair.derivation.status == "complete"]
    courses = [
        Course(lessons, tuning.ratio, Swapper(whole) if tuning.swaps else None),
        Course(lessons_of(parser, general), 1 - tuning.ratio, restyle),
    ]
    schedule = tuning.schedule(sum(lesson.gold.length for lesson in lessons))
    for _ in shown(Trainer(nlp, parser, courses, schedule).run(), schedule.steps, "Training"):
        pass
    return {
        f"{name}, {time}": figures
        for name, gold in references.items()
        for time, figures in (("before", before[name]), ("after", score_tokens(nlp, gold)))
    }


def parser_of(nlp: Language) -> CCGComponent:
    """The pipeline's parser, if it can be trained without harm to the other components."""
    parser = next((own for own in ccg_components(nlp) if not own.reads_trees), None)
    if parser is None:
        raise CCGError("the pipeline to train has no ccg_parser; of our models, 'fast' has one")
    for name in upstream_of(nlp, parser.name):
        if getattr(nlp.get_pipe(name), "listening_components", ()) != [parser.name]:
            raise CCGError(
                f"{parser.name} shares {name} with components that training would spoil. Give it a "
                f"copy: nlp.replace_listeners({name!r}, {parser.name!r}, ['model.tok2vec'])"
            )
    return parser


def verdict(figures: dict[str, Figures]) -> str:
    """Whether the adapted parser is better on the domain, in a sentence."""
    name = next((name for name in (GIVEN, HELD_OUT) if f"{name}, after" in figures), None)
    if name is None:
        return (
            f"With fewer than {_FEWEST_TO_HOLD_OUT} sentences none are held out, so it is not "
            "known whether the parser is better on the domain. Give --test to find out."
        )
    before, after = (headline(figures[f"{name}, {time}"]) for time in ("before", "after"))
    if after <= before:
        return f"The adapted parser is no better on the domain: {after:.2f}, from {before:.2f}."
    gain = (after - before) / (100 - before)
    return f"The adapted parser makes {gain:.0%} fewer errors on the domain."


def check_output(folder: Path) -> None:
    """Refuse a folder whose `model` is not a pipeline, since that would be replaced."""
    model = folder / "model"
    is_pipeline = (model / "config.cfg").exists()
    if model.is_file() or (model.exists() and any(model.iterdir()) and not is_pipeline):
        raise CCGError(f"{model} is not a pipeline, and would be replaced; choose another folder")


def save(nlp: Language, name: str, figures: dict[str, Figures], folder: Path) -> None:
    """Write model/ and scores.json. An earlier model stays until this one is whole."""
    nlp.meta["name"] = name
    folder.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=folder) as temporary:
        nlp.to_disk(Path(temporary, "model"))
        if (folder / "model").exists():
            shutil.move(folder / "model", Path(temporary, "earlier"))
        shutil.move(Path(temporary, "model"), folder / "model")
    (folder / "scores.json").write_text(json.dumps(figures, indent=1), encoding="utf-8")


def _key(pair: Pair) -> str:
    return sentence_key(pair.derivation.words)
