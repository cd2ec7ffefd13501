"""The counts that a command reports at its end."""

from dataclasses import dataclass, field


@dataclass
class Tally:
    """How many records there are, are fragments and were left out, and the faults in the input."""

    records: int = 0
    fragments: int = 0
    faults: list[str] = field(default_factory=list)
    left_out: int = 0

    def __add__(self, other: Tally) -> Tally:
        return Tally(
            self.records + other.records,
            self.fragments + other.fragments,
            self.faults + other.faults,
            self.left_out + other.left_out,
        )
