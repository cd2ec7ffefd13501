"""Asks Z3 whether some formulas can be true together, within a time limit."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from time import monotonic
from typing import Any

from spacy_ccg.errors import CCGError
from spacy_ccg.semantics.formulas import SMT_LIB, Formula
from spacy_ccg.semantics.small_models import has_small_model

SECONDS = 5.0
# A day. The prover counts milliseconds in 32 bits.
LONGEST = 86400
# How many formulas Z3 reads between two looks at the clock.
_BATCH = 100


class OutOfTimeError(Exception):
    """The time limit has passed."""


class Deadline:
    """The time by which all the work for one answer must end."""

    def __init__(self, seconds: float | None) -> None:
        seconds = SECONDS if seconds is None else seconds
        if not 0 < seconds <= LONGEST:
            raise CCGError(f"the time limit must be above 0 and at most {LONGEST} s, not {seconds}")
        self._end = monotonic() + seconds

    def left(self) -> float:
        """The seconds that remain. Raises `OutOfTimeError` if none do."""
        if (seconds := self._end - monotonic()) <= 0:
            raise OutOfTimeError
        return seconds

    def each[Item](self, items: Iterable[Item]) -> Iterator[Item]:
        """The items, for as long as time remains."""
        for item in items:
            self.left()
            yield item


class Prover:
    """Numbered formulas, any of which can be assumed. They may share the given constants."""

    def __init__(self, constants: Iterable[str], deadline: Deadline) -> None:
        try:
            import z3
        except ImportError:
            raise CCGError(
                "inference needs Z3: install spacy_ccg with its extra [prover]"
            ) from None
        self._z3, self._deadline = z3, deadline
        self._formulas: list[Formula] = []
        self._unread = ["(declare-sort Thing 0)"]
        self._unread += [f"(declare-const {name} Thing)" for name in constants]
        self._predicates: set[str] = set()
        # For each formula that Z3 has read, the constant that assumes it.
        self._switches: list[z3.BoolRef] = []

    @cached_property
    def _solver(self) -> Any:
        """With a context of its own, an answer depends on no earlier one, and on no thread."""
        return self._z3.SimpleSolver(ctx=self._z3.Context())

    def add(self, formulas: Iterable[Formula]) -> list[int]:
        """Give each formula a number, without assuming it."""
        first = len(self._formulas)
        self._formulas += formulas
        return list(range(first, len(self._formulas)))

    def _read(self) -> None:
        """Hand Z3 the formulas that are new to it."""
        for number in self._deadline.each(range(len(self._switches), len(self._formulas))):
            formula = self._formulas[number]
            for name, _, arguments in formula.atoms():
                if name not in self._predicates:
                    self._predicates.add(name)
                    self._unread.append(f"(declare-fun {name} ({' Thing' * len(arguments)}) Bool)")
            self._unread.append(f"(declare-const if{number} Bool)")
            self._unread.append(f"(assert (=> if{number} {SMT_LIB.spell(formula)}))")
            self._switches.append(self._z3.Bool(f"if{number}", self._solver.ctx))
            if number % _BATCH == _BATCH - 1 or number == len(self._formulas) - 1:
                self._solver.from_string("\n".join(self._unread))
                self._unread.clear()

    def conflict(self, numbers: Sequence[int], share: float = 1, steps: int = 0) -> set[int] | None:
        """Those of the formulas that a proof of a contradiction used; none if they have a model.

        Gives None if the search takes more than this share of the time that is left, or more
        than any given number of Z3's steps.
        """
        if has_small_model([self._formulas[number] for number in numbers]):
            return set()
        self._read()
        self._solver.set("timeout", max(1, int(1000 * share * self._deadline.left())))
        self._solver.set("rlimit", steps)
        outcome = self._solver.check(*(self._switches[number] for number in numbers))
        if outcome != self._z3.unsat:
            return set() if outcome == self._z3.sat else None
        return {int(switch.decl().name()[2:]) for switch in self._solver.unsat_core()}
