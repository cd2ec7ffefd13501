"""Reads a Doc's constraints, and says which of them a result does not meet."""

from bisect import bisect
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from spacy.attrs import DEP
from spacy.strings import get_string_id
from spacy.tokens import Doc, Span, Token

from spacy_ccg.decoding import Analysis, Result
from spacy_ccg.decoding.constraints import Constraint, first_crossing, unmet
from spacy_ccg.decoding.disfluencies import FluentView
from spacy_ccg.decoding.labels import fitting_categories
from spacy_ccg.errors import CCGError
from spacy_ccg.grammar import Category, Grammar
from spacy_ccg.grammar.category import DISFLUENCY, NP
from spacy_ccg.grammar.derivation import build_forest
from spacy_ccg.pipeline.sentences import sentence_bounds, word_positions

# A one-word span with this id fixes the word's supertag, even if that is NP.
LEAF = "leaf"

_FILLERS = frozenset("uh um uhm er erm ah eh hm hmm mm mean know".split())
_DISFLUENT_LABELS = frozenset(map(get_string_id, ("reparandum", "discourse")))
_MOST_NAMED = 5


@dataclass(frozen=True)
class ConstraintSettings:
    """Where a component finds its constraints.

    Attributes:
        key: The name of a span group, whose labels are categories.
        disfluencies: Mark the repairs and fillers of a UD tree as X.
        obey: Whether a converter takes its tree as right, or mends it. By default it mends the
            trees of a statistical pipeline, and obeys all others.
    """

    key: str | None = None
    disfluencies: bool = False
    obey: bool | None = None

    def spans(self, doc: Doc) -> Sequence[Span]:
        """The Doc's constraining spans."""
        return doc.spans.get(self.key, ()) if self.key is not None else ()


def as_span(doc: Doc, constraint: Constraint) -> Span:
    """A constraint over tokens, as a member of a span group."""
    start, end, category, is_leaf = constraint
    return Span(doc, start, end, str(category or ""), span_id=LEAF if is_leaf else "")


def describe(doc: Doc, constraint: Constraint) -> str:
    """A constraint over tokens, as a message names it."""
    start, end, category, _ = constraint
    return f"{doc[start:end].text[:60]!r} (tokens {start}:{end}) as {category or 'any category'}"


def checked_constraints(doc: Doc, spans: Sequence[Span]) -> list[Constraint]:
    """The spans as constraints over tokens, less any white space at their edges."""
    starts, found = [start for start, _ in sentence_bounds(doc)], []
    for span in spans:
        words = [token.i for token in span if not token.text.isspace()]
        name = f"the constraint on {span.text[:60]!r} (tokens {span.start}:{span.end})"
        if not words:
            raise CCGError(f"{name} has no words")
        if bisect(starts, words[0]) != bisect(starts, words[-1]):
            raise CCGError(f"{name} crosses a sentence boundary")
        try:
            category = Category(span.label_) if span.label_ else None
        except CCGError as error:
            raise CCGError(f"{name} has a {error}") from None
        is_leaf = span.id_ == LEAF and len(words) == 1 and category is not None
        found.append(Constraint(words[0], words[-1] + 1, category, is_leaf))
    if crossing := first_crossing(found):
        names = " and ".join(describe(doc, constraint) for constraint in crossing)
        raise CCGError(f"these constraints cross, so no derivation can hold both: {names}")
    return list(dict.fromkeys(found))


def _disfluent(doc: Doc) -> Iterator[Token]:
    labels = doc.to_array(DEP).tolist()
    if _DISFLUENT_LABELS.isdisjoint(labels):
        return
    for head in (doc[index] for index, label in enumerate(labels) if label in _DISFLUENT_LABELS):
        if head.dep_ == "reparandum" or head.lower_ in _FILLERS:
            yield from (token for token in head.subtree if not token.text.isspace())


def _names_supertag(constraint: Constraint, grammar: Grammar) -> bool:
    """A word's only label is its supertag, if it can be. But a noun makes an NP by a unary rule."""
    if constraint.category in (None, NP):
        return False
    return bool(fitting_categories(constraint, grammar.supertags))


class ConstrainedSentence(FluentView):
    """A sentence with constraints, which it holds as counting its words from 0."""

    def __init__(
        self, doc: Doc, positions: NDArray[np.int64], given: list[Constraint], grammar: Grammar
    ) -> None:
        self._doc, self._given = doc, {}
        on_span = Counter(c[:2] for c in given if c.category is not None)
        for constraint in given:
            start, end = np.searchsorted(positions, constraint[:2]).tolist()
            is_only_label = end - start == 1 == on_span[constraint[:2]]
            is_leaf = constraint.is_leaf or (is_only_label and _names_supertag(constraint, grammar))
            self._given[Constraint(start, end, constraint.category, is_leaf)] = constraint
        super().__init__(len(positions), list(self._given))

    def finish(self, result: Result) -> Result:
        """Put the disfluent words back, and give a result that misses a constraint its reason."""
        analyses = [
            Analysis(self.restore(build_forest(steps, self.kept)), score)
            for steps, score in result.analyses
        ]
        reason = result.reason if self.kept else None
        missed = unmet(build_forest(analyses[0].steps, range(self._length)), self._given)
        if missed or (reason is not None and self.constraints):
            named = missed or [c for c in self._given if c.category != DISFLUENCY]
            names = "; ".join(describe(self._doc, self._given[c]) for c in named[:_MOST_NAMED])
            names += "; ..." * (len(named) > _MOST_NAMED)
            cause = reason or "no derivation in the model's grammar spans the sentence"
            return Result(analyses[:1], f"{cause}, under the constraints: {names}")
        return Result(analyses, reason)


def constrained_sentences(
    doc: Doc, settings: ConstraintSettings, grammar: Grammar
) -> dict[int, ConstrainedSentence]:
    """The sentences that have constraints, by their first token."""
    spans = settings.spans(doc)
    constraints = checked_constraints(doc, spans) if spans else []
    if settings.disfluencies:
        constraints += [Constraint(t.i, t.i + 1, DISFLUENCY) for t in _disfluent(doc)]
    if not constraints:
        return {}
    bounds = sentence_bounds(doc)
    starts, words = [start for start, _ in bounds], word_positions(doc, bounds)
    by_sentence: dict[int, list[Constraint]] = {}
    for constraint in constraints:
        by_sentence.setdefault(bisect(starts, constraint.start) - 1, []).append(constraint)
    return {
        starts[number]: ConstrainedSentence(doc, words[number], own, grammar)
        for number, own in by_sentence.items()
    }
