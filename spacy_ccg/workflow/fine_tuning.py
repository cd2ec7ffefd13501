"""Goes on training a parser on a domain's corpus, mixed with general sentences."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from rich.console import Console
from rich.progress import track
from spacy.language import Language
from spacy.training import Example
from spacy.util import fix_random_seed
from thinc.api import Adam, warmup_linear

from spacy_ccg.errors import CCGError
from spacy_ccg.jobs.pipelines import ccg_components, upstream_of
from spacy_ccg.pipeline.corpus import example_of
from spacy_ccg.workflow.pairs import Pair, pair_doc

BATCH_WORDS = 1200
# Batches that are drawn together, so that sentences of like length can share one.
_POOL = 8
_DROPOUT = 0.2
_FEWEST_STEPS, _MOST_STEPS, _PASSES = 150, 1000, 4


@dataclass(frozen=True)
class Tuning:
    """How to fine-tune.

    Attributes:
        ratio: The share of the training words that come from the domain.
        steps: How many updates. 0 means four passes over the domain's corpus, within 150 to 1000.
    """

    ratio: float = 0.2
    steps: int = 0
    learn_rate: float = 0.0005
    seed: int = 0

    def __post_init__(self) -> None:
        if not (0 < self.ratio <= 1 and self.steps >= 0 and self.learn_rate > 0):
            raise CCGError(
                "ratio must be above 0 and at most 1, learn_rate above 0, and steps 0 or more"
            )


def fine_tune(
    nlp: Language, domain: Sequence[Pair], general: Sequence[Pair], tuning: Tuning
) -> None:
    """Update the pipeline's `ccg_parser` in place, with the domain's new categories and rules."""
    parser = next((c for c in ccg_components(nlp) if not c.reads_trees), None)
    if parser is None:
        raise CCGError("the pipeline to adapt has no ccg_parser")
    upstream = upstream_of(nlp, parser.name)
    for name in upstream:
        if getattr(nlp.get_pipe(name), "listening_components", ()) != [parser.name]:
            raise CCGError(
                f"{parser.name} shares {name} with components that tuning would spoil. Give it a "
                f"copy: nlp.replace_listeners({name!r}, {parser.name!r}, ['model.tok2vec'])"
            )
    if not domain or (not general and tuning.ratio < 1):
        raise CCGError(
            f"the {'general' if domain else 'domain'} corpus has no sentences to train on"
        )
    fix_random_seed(tuning.seed)
    own, others = (
        [example_of(pair_doc(nlp.vocab, p)) for p in pairs] for pairs in (domain, general)
    )
    parser.extend(lambda: own)
    wanted = round(_PASSES * sum(map(len, own)) / (tuning.ratio * BATCH_WORDS))
    steps = tuning.steps or min(max(wanted, _FEWEST_STEPS), _MOST_STEPS)
    rates = list(islice(warmup_linear(tuning.learn_rate, steps // 10, steps), steps + 1))
    optimizer = Adam(rates, beta2=0.98, L2=0.0, grad_clip=1.0, use_averages=False)
    batches = mixed_batches(own, others, tuning.ratio, random.Random(tuning.seed))
    console = Console(stderr=True)
    with nlp.select_pipes(enable=[*upstream, parser.name]):
        for _ in track(range(steps), "Training", console=console, disable=not console.is_terminal):
            nlp.update(next(batches), drop=_DROPOUT, sgd=optimizer)
            optimizer.step_schedules()


def mixed_batches(
    own: Sequence[Example], others: Sequence[Example], ratio: float, chance: random.Random
) -> Iterator[list[Example]]:
    """Endless batches, in which a share `ratio` of the words is from `own`."""
    streams = [(_shuffled(own, chance), ratio), (_shuffled(others, chance), 1 - ratio)]
    while True:
        pool = []
        for stream, share in streams:
            words = 0
            while words < share * _POOL * BATCH_WORDS:
                pool.append(next(stream))
                words += len(pool[-1])
        batches: list[list[Example]] = [[] for _ in range(_POOL)]
        words, total = 0, sum(map(len, pool))
        for example in sorted(pool, key=len):
            batches[words * _POOL // total].append(example)
            words += len(example)
        yield from filter(None, chance.sample(batches, _POOL))


def _shuffled(examples: Sequence[Example], chance: random.Random) -> Iterator[Example]:
    while True:
        yield from chance.sample(examples, len(examples))
