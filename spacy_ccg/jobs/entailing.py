"""Decides many pairs of a premise and a hypothesis, and scores the answers."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from spacy.language import Language

from spacy_ccg.formats.pairs import Pair
from spacy_ccg.jobs.pipelines import parsing_pipeline
from spacy_ccg.jobs.workers import local_workers
from spacy_ccg.pipeline.extension import DocCCG
from spacy_ccg.semantics.answer import Answer

_BATCH = 32


class Decision(NamedTuple):
    """A pair's answer, and how many of its sentences there are and are in fragments."""

    answer: Answer
    sentences: int
    fragments: int


@dataclass(frozen=True)
class Entailer:
    """A pipeline's name, and the arguments of `entails`."""

    model: str | None = None
    seconds: float | None = None
    same_situation: bool = False
    axioms: tuple[str, ...] = ()

    @cached_property
    def nlp(self) -> Language:
        """The pipeline, which each worker loads for itself."""
        return parsing_pipeline(self.model)

    def decide(self, pairs: Sequence[Pair], workers: int = 1) -> Iterator[Decision]:
        """The decision for each pair, in order."""
        batches = (pairs[start : start + _BATCH] for start in range(0, len(pairs), _BATCH))
        with local_workers(self, workers) as mapper:
            for decisions in mapper(Entailer._decide, batches):
                yield from decisions

    def _decide(self, pairs: Sequence[Pair]) -> list[Decision]:
        texts = list(map(DocCCG, self.nlp.pipe(text for pair in pairs for text in pair[:2])))
        return [
            Decision(
                premise.entails(hypothesis, self.seconds, self.same_situation, self.axioms),
                *count_fragments([premise, hypothesis]),
            )
            for premise, hypothesis in zip(texts[::2], texts[1::2], strict=True)
        ]


def count_fragments(texts: Iterable[DocCCG]) -> tuple[int, int]:
    """How many sentences these have, and how many of them are in fragments."""
    statuses = [sentence.status for text in texts for sentence in text]
    return len(statuses), statuses.count("fragments")


@dataclass
class Score:
    """Counts of the pairs with a label, and of those among them that got a yes or a no."""

    pairs: int = 0
    right: int = 0
    decided: int = 0
    decided_right: int = 0

    def add(self, pair: Pair, answer: Answer) -> None:
        """Count one pair, if it has a label."""
        if pair.right:
            is_right, is_decided = answer.verdict in pair.right, answer.verdict != "unknown"
            self.pairs += 1
            self.right += is_right
            self.decided += is_decided
            self.decided_right += is_decided and is_right

    def __str__(self) -> str:
        text = f"Accuracy {100 * self.right / self.pairs:.1f} on {self.pairs:,} labelled pairs."
        if self.decided:
            share = 100 * self.decided_right / self.decided
            text += f" Of {self.decided:,} yes and no answers, {share:.1f}% are right."
        return text
