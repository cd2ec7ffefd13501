"""Things that may turn out to be one and the same."""

from dataclasses import dataclass, field
from typing import Any, Self


@dataclass(eq=False, slots=True, repr=False)
class Mergeable:
    """`alias` is what this has become part of, if anything."""

    alias: Any = field(default=None, kw_only=True)

    def resolve(self) -> Self:
        """The one that stands for all that are merged with this."""
        found = self
        while found.alias is not None:
            found = found.alias
        return found

    def absorb(self, other: Self) -> None:
        """Merge the other into this one."""
        mine, theirs = self.resolve(), other.resolve()
        if mine is not theirs:
            theirs.alias = mine
