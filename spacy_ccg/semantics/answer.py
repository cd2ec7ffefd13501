"""What the prover says."""

from typing import Literal, NamedTuple

Verdict = Literal["yes", "no", "unknown"]


class Answer(NamedTuple):
    """A verdict and its grounds. Only "yes" is true.

    Attributes:
        reason: The grounds in one sentence.
        premises: The sentences of the premises that the proof used, counted from 0.
        axioms: The knowledge that the proof used, in English.
        suggestion: For "unknown", a relation between two words that would make it "yes".
        unanalysed: For "unknown", the words that block inferences because they have no analysis.
    """

    verdict: Verdict
    reason: str
    premises: tuple[int, ...] = ()
    axioms: tuple[str, ...] = ()
    suggestion: str | None = None
    unanalysed: tuple[str, ...] = ()

    def __bool__(self) -> bool:
        return self.verdict == "yes"

    def __str__(self) -> str:
        return self.verdict
