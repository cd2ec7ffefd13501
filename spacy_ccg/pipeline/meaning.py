"""The part of `._.ccg` that gives meaning, for a sentence and for a Doc alike.

`semantics` is imported late, so that those who want only syntax do not wait for it.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any
from weakref import WeakKeyDictionary

from spacy.attrs import ENT_TYPE, LEMMA, POS, TAG
from spacy.tokens import Doc, Span

from spacy_ccg.errors import CCGError
from spacy_ccg.pipeline.records import Record

if TYPE_CHECKING:
    from spacy_ccg.semantics import DRS
    from spacy_ccg.semantics.answer import Answer
    from spacy_ccg.semantics.clauses import Clause
    from spacy_ccg.semantics.discourse import PlacedDerivation
    from spacy_ccg.semantics.inference import Problem

# The DRSs of each Doc that have been read, with what they were made from.
KNOWN: WeakKeyDictionary[Doc, dict[tuple[int, int, int], tuple[object, DRS]]] = WeakKeyDictionary()


class Meaningful:
    """Some sentences. Their meaning is computed when it is first read."""

    def _text(self) -> Iterator[PlacedDerivation]:
        raise NotImplementedError

    def _source(self) -> tuple[Span, int, list[Record]]:
        """The tokens, the rank among the n best, and the records."""
        raise NotImplementedError

    @property
    def drs(self) -> DRS:
        """One Discourse Representation Structure for all of it."""
        from spacy_ccg.semantics import LEXICON, interpret

        span, rank, records = self._source()
        basis = records, span.to_array([TAG, POS, LEMMA, ENT_TYPE]).tobytes(), LEXICON.version
        known, key = KNOWN.setdefault(span.doc, {}), (span.start, span.end, rank)
        if key not in known or known[key][0] != basis:
            known[key] = basis, interpret(self._text())
        return known[key][1]

    @property
    def fol(self) -> str:
        """The DRS in first-order logic, as NLTK reads it."""
        from spacy_ccg.semantics import formulas, logic

        return formulas.NLTK.spell(logic.to_formula(self.drs))

    @property
    def clauses(self) -> list[Clause]:
        """The DRS with the Parallel Meaning Bank's roles and WordNet senses."""
        from spacy_ccg.semantics.pmb import pmb_clauses

        return pmb_clauses(self.drs)

    @property
    def sbn(self) -> str:
        """The DRS in the Parallel Meaning Bank's Simplified Box Notation."""
        from spacy_ccg.semantics.sbn.writing import to_sbn

        return to_sbn(self._text(), self.drs)

    def problem(
        self,
        hypothesis: Doc | Span | Meaningful,
        same_situation: bool = False,
        axioms: Iterable[str | Doc | Span | Meaningful] = (),
    ) -> Problem:
        """The inference problem that has this text as its premises."""
        from spacy_ccg.pipeline.premises import pose

        given = [axioms] if isinstance(axioms, str | Doc | Span) else axioms
        known = [axiom if isinstance(axiom, str) else _text_of(axiom) for axiom in given]
        return pose(self._text(), _text_of(hypothesis), same_situation, known)

    def entails(
        self,
        hypothesis: Doc | Span | Meaningful,
        seconds: float | None = None,
        same_situation: bool = False,
        axioms: Iterable[str | Doc | Span | Meaningful] = (),
    ) -> Answer:
        """Yes if the hypothesis follows from this, no if it contradicts this, and else unknown."""
        return self.problem(hypothesis, same_situation, axioms).entailment(seconds)

    def is_consistent(self, seconds: float | None = None) -> Answer:
        """Whether this can be true."""
        return _problem(self._text(), iter(())).consistency(seconds)

    def is_informative(
        self, context: Doc | Span | Meaningful | None = None, seconds: float | None = None
    ) -> Answer:
        """Whether this says anything that does not follow from the context."""
        given = iter(()) if context is None else _text_of(context)
        return _problem(given, self._text()).informativeness(seconds)


def _problem(
    premises: Iterator[PlacedDerivation], hypothesis: Iterator[PlacedDerivation]
) -> Problem:
    from spacy_ccg.semantics.inference import Problem

    return Problem(premises, hypothesis)


def _text_of(parsed: Any) -> Iterator[PlacedDerivation]:
    found = parsed._.ccg if isinstance(parsed, Doc | Span) else parsed
    if not isinstance(found, Meaningful):
        raise CCGError(f"expected a parsed Doc or sentence, as from nlp(text), not {parsed!r:.60}")
    return found._text()
