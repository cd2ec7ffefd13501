"""Scores predicted analyses against gold ones."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field
from typing import Any

from spacy_ccg.analysis.dependencies import Dependency


@dataclass
class Matches:
    """Counts for precision and recall."""

    correct: int = 0
    predicted: int = 0
    gold: int = 0

    def add(self, gold: set[Any], predicted: set[Any]) -> None:
        """Count one sentence's items."""
        self.correct += len(gold & predicted)
        self.predicted += len(predicted)
        self.gold += len(gold)

    @property
    def precision(self) -> float:
        """The share of predicted items that are gold."""
        return self.correct / self.predicted if self.predicted else 0.0

    @property
    def recall(self) -> float:
        """The share of gold items that were predicted."""
        return self.correct / self.gold if self.gold else 0.0

    @property
    def f1(self) -> float:
        """The harmonic mean of precision and recall."""
        return 2 * self.correct / (self.predicted + self.gold) if self.correct else 0.0


@dataclass
class Smatch:
    """The mean over texts of the F1 on each one's triples, where an ill-formed text scores 0."""

    texts: int = 0
    ill_formed: int = 0
    total: float = 0.0

    def add(self, matches: Matches | None) -> None:
        """Count one text; None is for an ill-formed one."""
        self.texts += 1
        self.ill_formed += matches is None
        self.total += matches.f1 if matches else 0.0

    @property
    def f1(self) -> float:
        """The mean F1 of the texts."""
        return self.total / self.texts if self.texts else 0.0


@dataclass
class Evaluation:
    """Running totals over all sentences: one that did not parse still counts against recall.

    Attributes:
        relations: The labelled counts for each category and slot.
        confusions: How often each gold supertag was taken for each other one.
    """

    labelled: Matches = field(default_factory=Matches)
    unlabelled: Matches = field(default_factory=Matches)
    supertags: Matches = field(default_factory=Matches)
    clauses: Matches = field(default_factory=Matches)
    smatch: Smatch = field(default_factory=Smatch)
    relations: dict[tuple[str, int], Matches] = field(default_factory=lambda: defaultdict(Matches))
    confusions: Counter[tuple[str, str]] = field(default_factory=Counter)
    sentences: int = 0
    with_status: int = 0
    fragments: int = 0

    def add_dependencies(
        self, gold: Iterable[Dependency[Any]], predicted: Iterable[Dependency[Any]]
    ) -> None:
        """Count a sentence's dependencies. Unlabelled ones are a predicate and an argument."""
        sides = set(gold), set(predicted)
        self.labelled.add(*sides)
        self.unlabelled.add(*({(d.predicate, d.argument) for d in side} for side in sides))
        for relation in {(d.category, d.slot) for side in sides for d in side}:
            self.relations[relation].add(
                *({d for d in side if (d.category, d.slot) == relation} for side in sides)
            )

    def add_supertags(self, gold: dict[Hashable, str], predicted: dict[Hashable, str]) -> None:
        """Count a sentence's supertags, each under a key for its word."""
        self.supertags.add(set(gold.items()), set(predicted.items()))
        pairs = ((tag, predicted[word]) for word, tag in gold.items() if word in predicted)
        self.confusions.update(pair for pair in pairs if pair[0] != pair[1])

    def add_sentence(self, is_complete: bool | None) -> None:
        """Count a predicted sentence. None means that its format does not give its status."""
        self.sentences += 1
        self.with_status += is_complete is not None
        self.fragments += is_complete is False

    @property
    def coverage(self) -> float:
        """The share of sentences with a complete derivation. Some formats only mark the others."""
        return 1 - self.fragments / self.sentences if self.with_status else 0.0
