"""Consistency, informativeness and entailment."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import tee

from spacy_ccg.semantics.answer import Answer, Verdict
from spacy_ccg.semantics.axioms import Axiom
from spacy_ccg.semantics.discourse import PlacedDerivation
from spacy_ccg.semantics.formulas import TPTP, Formula, conjunction, forall
from spacy_ccg.semantics.prover import LONGEST, Deadline, OutOfTimeError, Prover
from spacy_ccg.semantics.suggestions import guesses
from spacy_ccg.semantics.theory import Theory

_TIMED_OUT = Answer("unknown", "the prover found no answer within the time limit")
# A suggestion is an extra, so each search for one is kept to a few milliseconds.
_GUESS_STEPS = 100_000


class Problem:
    """Premises and a hypothesis, whose names and pronouns may refer to what the premises say.

    The texts are read only when a question is asked, so that its time limit covers that work.

    Args:
        same_situation: Whether the texts describe one scene.
        facts: The user's axioms that are sentences, and `stated` those that are in logic.
    """

    def __init__(
        self,
        premises: Iterable[PlacedDerivation],
        hypothesis: Iterable[PlacedDerivation],
        same_situation: bool = False,
        facts: Sequence[PlacedDerivation] = (),
        stated: Sequence[Axiom] = (),
    ) -> None:
        self._premises, self._hypothesis = premises, hypothesis
        self._assumptions = same_situation, facts, stated

    def _theory(self, deadline: Deadline) -> Theory:
        # The copies that stay are for the next question.
        self._premises, premises = tee(self._premises)
        self._hypothesis, hypothesis = tee(self._hypothesis)
        return Theory(premises, hypothesis, deadline, *self._assumptions)

    def to_tptp(self) -> str:
        """A problem whose conjecture is a theorem if the premises entail the hypothesis."""
        theory = self._theory(Deadline(LONGEST))
        given = conjunction([*(axiom.formula for axiom in theory.axioms), *theory.premises])
        conjecture = TPTP.spell(forall(theory.constants, given, theory.claim))
        return f"fof(entailment, conjecture, {conjecture}).\n"

    def entailment(self, seconds: float | None = None) -> Answer:
        """Yes if the hypothesis follows from the premises, and no if its negation does."""
        return self._ask(_Search.entailment, seconds)

    def informativeness(self, seconds: float | None = None) -> Answer:
        """Yes if the hypothesis says something that does not follow from the premises."""
        return self._ask(_Search.informativeness, seconds)

    def consistency(self, seconds: float | None = None) -> Answer:
        """Yes if the premises can be true."""
        return self._ask(_Search.consistency, seconds, needs_hypothesis=False)

    def _ask(
        self,
        question: Callable[[_Search], Answer],
        seconds: float | None,
        needs_hypothesis: bool = True,
    ) -> Answer:
        deadline = Deadline(seconds)
        try:
            theory = self._theory(deadline)
            if theory.gap or (needs_hypothesis and theory.is_empty):
                return Answer("unknown", theory.gap or "the hypothesis says nothing")
            return question(_Search(theory, deadline))
        except OutOfTimeError:
            return _TIMED_OUT


class _Search:
    """A theory in the prover, which knows each formula by a number."""

    def __init__(self, theory: Theory, deadline: Deadline) -> None:
        self._theory = theory
        self._prover = Prover(theory.constants, deadline)
        self._texts: dict[int, str] = {}
        self._premises = self._prover.add(theory.premises)
        self._given = self._premises + self._add(theory.axioms)
        [self._denied] = self._prover.add([Formula("not", (theory.claim,))])

    def _add(self, axioms: list[Axiom]) -> list[int]:
        numbers = self._prover.add(axiom.formula for axiom in axioms)
        self._texts.update(zip(numbers, (axiom.text for axiom in axioms), strict=True))
        return numbers

    def _proved(self, verdict: Verdict, reason: str, used: set[int]) -> Answer:
        premises = tuple(place for place, number in enumerate(self._premises) if number in used)
        axioms = {text: None for number, text in self._texts.items() if number in used}
        return Answer(verdict, reason, premises, tuple(axioms))

    def consistency(self) -> Answer:
        used = self._prover.conflict(self._given)
        if used:
            return self._proved("no", "it contradicts itself", used)
        return _TIMED_OUT if used is None else Answer("yes", "it has a model")

    def informativeness(self) -> Answer:
        used = self._prover.conflict([*self._given, self._denied])
        if used:
            return self._proved("no", "it follows from the context", used)
        return _TIMED_OUT if used is None else Answer("yes", "it does not follow from the context")

    def entailment(self) -> Answer:
        proof = self._prover.conflict([*self._given, self._denied], share=0.5)
        if proof:
            clash = (
                self._prover.conflict(self._given, share=0.5) if self._denied in proof else proof
            )
            if clash:
                return self._proved("unknown", "the premises contradict one another", clash)
            return self._proved("yes", "the premises entail the hypothesis", proof)
        [affirmed] = self._prover.add([self._theory.affirmed])
        same = self._add(self._theory.identities)
        refutation = self._prover.conflict([*self._given, affirmed, *same], share=0.9)
        if refutation and refutation.isdisjoint(self._premises) and affirmed in refutation:
            # That is nearly always the sign of a misreading.
            return self._proved("unknown", "the hypothesis contradicts itself", refutation)
        if refutation and affirmed in refutation:
            return self._proved("no", "the premises contradict the hypothesis", refutation)
        return _TIMED_OUT if proof is None or refutation is None else self._open()

    def _open(self) -> Answer:
        reason = "the premises leave the hypothesis open"
        suggestion, unanalysed = self._suggestion(), self._theory.unanalysed
        if unanalysed:
            reason += f"; inference stops at {', '.join(map(repr, unanalysed))}"
        if suggestion:
            reason += f"; it would follow if {suggestion}"
        return Answer("unknown", reason, suggestion=suggestion, unanalysed=unanalysed)

    def _suggestion(self) -> str | None:
        """One relation that completes a proof, and that the premises allow."""
        theory, conflict = (
            self._theory,
            partial(self._prover.conflict, share=0.3, steps=_GUESS_STEPS),
        )
        assumed = [*theory.premises, *(axiom.formula for axiom in theory.axioms)]
        relations = guesses(theory.terms, assumed, theory.claim)
        numbers = self._add([theory.generalised(relation.axiom()) for relation in relations])
        proof = conflict([*self._given, self._denied, *numbers]) if numbers else None
        used = [number for number in numbers if number in (proof or ())]
        for number in used:
            suffices = len(used) == 1 or conflict([*self._given, self._denied, number])
            if suffices and not conflict([*self._given, number]):
                return self._texts[number]
        return None
