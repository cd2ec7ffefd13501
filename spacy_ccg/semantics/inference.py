"""Consistency, informativeness and entailment, decided by the Z3 prover."""

import time
from collections.abc import Iterable
from typing import Literal, NamedTuple

from spacy_ccg.errors import CCGError
from spacy_ccg.semantics.axioms import axioms_for
from spacy_ccg.semantics.discourse import Discourse, Sentence
from spacy_ccg.semantics.drs import DRS, NOT, Condition
from spacy_ccg.semantics.formulas import SMT_LIB, TPTP, Formula
from spacy_ccg.semantics.logic import to_formula
from spacy_ccg.semantics.words import NO_WORD

_SECONDS = 5.0
# A day. The prover counts milliseconds in 32 bits.
_LONGEST = 86400

_TIMED_OUT = "the prover found no answer within the time limit"


class Answer(NamedTuple):
    """A verdict and its ground. Only "yes" is true."""

    verdict: Literal["yes", "no", "unknown"]
    reason: str

    def __bool__(self) -> bool:
        return self.verdict == "yes"

    def __str__(self) -> str:
        return self.verdict


class Problem:
    """Premises and a hypothesis, whose names and pronouns may refer to what the premises say."""

    def __init__(self, premises: Iterable[Sentence], hypothesis: Iterable[Sentence]) -> None:
        discourse = Discourse()
        given = discourse.extend(premises)
        claim = discourse.extend(hypothesis)
        denial = Condition(NOT, "", (), NO_WORD, "", (claim,))
        self.denied = to_formula(DRS(given.referents, [*given.conditions, denial]))
        self.affirmed = to_formula(
            DRS(given.referents + claim.referents, given.conditions + claim.conditions)
        )
        sides = ("premises", given.reason), ("hypothesis", claim.reason)
        gaps = [f"the meaning of the {side} is not whole ({why})" for side, why in sides if why]
        if not claim.conditions:
            gaps.append("the hypothesis says nothing")
        self.doubt = Answer("unknown", gaps[0]) if gaps else None

    def to_tptp(self) -> str:
        """A problem whose conjecture is a theorem if the premises entail the hypothesis."""
        axioms = enumerate(axioms_for(self.denied), 1)
        rows = [(f"knowledge{number}", "axiom", axiom.formula) for number, axiom in axioms]
        rows.append(("entailment", "conjecture", Formula("not", (self.denied,))))
        return "".join(f"fof({name}, {role}, {TPTP.spell(f)}).\n" for name, role, f in rows)

    def entailment(self, seconds: float | None = None) -> Answer:
        """Yes if the hypothesis follows from the premises, and no if its negation does."""
        deadline = _deadline(seconds)
        if self.doubt is not None:
            return self.doubt
        may_fail = _is_satisfiable(self.denied, (time.monotonic() + deadline) / 2)
        may_hold = _is_satisfiable(self.affirmed, deadline)
        if may_fail is False and may_hold is False:
            return Answer("unknown", "the premises contradict one another")
        if may_fail is False:
            return Answer("yes", "the premises entail the hypothesis")
        if may_hold is False:
            return Answer("no", "the premises contradict the hypothesis")
        is_open = may_fail and may_hold
        return Answer(
            "unknown", "the premises leave the hypothesis open" if is_open else _TIMED_OUT
        )

    def informativeness(self, seconds: float | None = None) -> Answer:
        """Yes if the hypothesis says something that does not follow from the premises."""
        if self.doubt is not None:
            return self.doubt
        found = _is_satisfiable(self.denied, _deadline(seconds))
        return _answer(found, "it does not follow from the context", "it follows from the context")


def consistency(drs: DRS, seconds: float | None = None) -> Answer:
    """Yes if the DRS can be true."""
    if drs.reason:
        return Answer("unknown", f"the meaning is not whole ({drs.reason})")
    found = _is_satisfiable(to_formula(drs), _deadline(seconds))
    return _answer(found, "it has a model", "it contradicts itself")


def _answer(found: bool | None, if_so: str, if_not: str) -> Answer:
    if found is None:
        return Answer("unknown", _TIMED_OUT)
    return Answer("yes", if_so) if found else Answer("no", if_not)


def _deadline(seconds: float | None) -> float:
    seconds = _SECONDS if seconds is None else seconds
    if not 0 < seconds <= _LONGEST:
        raise CCGError(f"the time limit must be above 0 and at most {_LONGEST} s, not {seconds}")
    return time.monotonic() + seconds


def _is_satisfiable(formula: Formula, deadline: float) -> bool | None:
    try:
        import z3
    except ImportError:
        raise CCGError("inference needs Z3: install spacy_ccg with its extra [prover]") from None
    formulas = [formula, *(axiom.formula for axiom in axioms_for(formula))]
    arities = {atom.operator: len(atom.names) for each in formulas for atom in each.atoms()}
    lines = ["(declare-sort Thing 0)"]
    lines += [f"(declare-fun {name} ({' Thing' * n}) Bool)" for name, n in arities.items()]
    lines += [f"(assert {SMT_LIB.spell(each)})" for each in formulas]
    # With a context of its own, an answer does not depend on earlier ones or on other threads.
    solver = z3.Solver(ctx=z3.Context())
    solver.from_string("\n".join(lines))
    solver.set("timeout", max(1, int(1000 * (deadline - time.monotonic()))))
    outcome = solver.check()
    return None if outcome == z3.unknown else bool(outcome == z3.sat)
