"""The counts that a command reports at its end."""

from dataclasses import dataclass, field


@dataclass
class Tally:
    """How many records were written, how many are fragments, and what was wrong with the input."""

    records: int = 0
    fragments: int = 0
    faults: list[str] = field(default_factory=list)

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(
            self.records + other.records,
            self.fragments + other.fragments,
            self.faults + other.faults,
        )
