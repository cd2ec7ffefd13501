"""The part of `._.ccg` that gives meaning, for a sentence and for a Doc alike.

`semantics` is imported late, so that those who want only syntax do not wait for it.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING, Any

from spacy.tokens import Doc, Span

from spacy_ccg.errors import CCGError

if TYPE_CHECKING:
    from spacy_ccg.semantics import DRS
    from spacy_ccg.semantics.clauses import Clause
    from spacy_ccg.semantics.discourse import Sentence
    from spacy_ccg.semantics.inference import Answer, Problem


class Meaningful:
    """Some sentences. Their meaning is computed when it is first read."""

    def _text(self) -> Iterator[Sentence]:
        raise NotImplementedError

    @cached_property
    def drs(self) -> DRS:
        """One Discourse Representation Structure for all of it."""
        from spacy_ccg.semantics import interpret

        return interpret(self._text())

    @property
    def fol(self) -> str:
        """The same in first-order logic, as NLTK reads it."""
        from spacy_ccg.semantics import formulas, logic

        return formulas.NLTK.spell(logic.to_formula(self.drs))

    @property
    def clauses(self) -> list[Clause]:
        """The same with the Parallel Meaning Bank's roles and WordNet senses."""
        from spacy_ccg.semantics.pmb import pmb_clauses

        return pmb_clauses(self.drs)

    def problem(self, hypothesis: Doc | Span | Meaningful) -> Problem:
        """This as the premises of a hypothesis."""
        return _problem(self._text(), _text_of(hypothesis))

    def entails(self, hypothesis: Doc | Span | Meaningful, seconds: float | None = None) -> Answer:
        """Yes if the hypothesis follows from this, no if it contradicts this, and else unknown."""
        return self.problem(hypothesis).entailment(seconds)

    def is_consistent(self, seconds: float | None = None) -> Answer:
        """Whether this can be true."""
        from spacy_ccg.semantics.inference import consistency

        return consistency(self.drs, seconds)

    def is_informative(
        self, context: Doc | Span | Meaningful | None = None, seconds: float | None = None
    ) -> Answer:
        """Whether this says anything that does not follow from the context."""
        given = iter(()) if context is None else _text_of(context)
        return _problem(given, self._text()).informativeness(seconds)


def _problem(premises: Iterator[Sentence], hypothesis: Iterator[Sentence]) -> Problem:
    from spacy_ccg.semantics.inference import Problem

    return Problem(premises, hypothesis)


def _text_of(parsed: Any) -> Iterator[Sentence]:
    found = parsed._.ccg if isinstance(parsed, Doc | Span) else parsed
    if not isinstance(found, Meaningful):
        raise CCGError(f"expected a parsed Doc or sentence, as from nlp(text), not {parsed!r:.60}")
    return found._text()
