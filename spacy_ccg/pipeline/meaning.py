"""The part of `._.ccg` that gives meaning, for a sentence and for a Doc alike."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any

from spacy.tokens import Doc, Span

from spacy_ccg.errors import CCGError
from spacy_ccg.semantics import DRS, inference, interpret
from spacy_ccg.semantics.clauses import Clause
from spacy_ccg.semantics.discourse import Sentence
from spacy_ccg.semantics.formulas import NLTK
from spacy_ccg.semantics.inference import SECONDS, Answer, Problem
from spacy_ccg.semantics.logic import to_formula
from spacy_ccg.semantics.pmb import pmb_clauses


class Meaningful:
    """Some sentences. Their meaning is computed when it is first read."""

    def _text(self) -> Iterator[Sentence]:
        raise NotImplementedError

    @cached_property
    def drs(self) -> DRS:
        """One Discourse Representation Structure for all of it."""
        return interpret(self._text())

    @property
    def fol(self) -> str:
        """The same in first-order logic, as NLTK reads it."""
        return NLTK.spell(to_formula(self.drs))

    @property
    def clauses(self) -> list[Clause]:
        """The same with the Parallel Meaning Bank's roles and WordNet senses."""
        return pmb_clauses(self.drs)

    def problem(self, hypothesis: "Doc | Span | Meaningful") -> Problem:
        """This as the premises of a hypothesis."""
        return Problem(self._text(), _text_of(hypothesis))

    def entails(self, hypothesis: "Doc | Span | Meaningful", seconds: float = SECONDS) -> Answer:
        """Yes if the hypothesis follows from this, no if it contradicts this, and else unknown."""
        return inference.entailment(self.problem(hypothesis), seconds)

    def is_consistent(self, seconds: float = SECONDS) -> Answer:
        """Whether this can be true."""
        return inference.consistency(self.drs, seconds)

    def is_informative(
        self, context: "Doc | Span | Meaningful | None" = None, seconds: float = SECONDS
    ) -> Answer:
        """Whether this says anything that does not follow from the context."""
        problem = Problem([] if context is None else _text_of(context), self._text())
        return inference.informativeness(problem, seconds)


def _text_of(parsed: Any) -> Iterator[Sentence]:
    found = parsed._.ccg if isinstance(parsed, Doc | Span) else parsed
    if not isinstance(found, Meaningful):
        raise CCGError(f"expected a parsed Doc or sentence, as from nlp(text), not {parsed!r:.60}")
    return found._text()
