"""What the commands say on standard error."""

import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from spacy_ccg.errors import CCGError


def say(text: str) -> None:
    """Print a line on standard error."""
    print(text, file=sys.stderr)


def say_fragments(sentences: int, fragments: int) -> None:
    """The line that each command ends with."""
    noun = "sentence" if sentences == 1 else "sentences"
    say(f"{sentences:,} {noun}, {fragments:,} in fragments (without a complete derivation).")


def say_skipped(folder: Path, files: list[Path]) -> None:
    """Name the files of a folder that are not read."""
    more = f" and {len(files) - 3:,} more" if len(files) > 3 else ""
    names = ", ".join(str(file.relative_to(folder)) for file in files[:3])
    say(f"warning: skipped {names}{more} in {folder}. To read a file of another kind, name it.")


@contextmanager
def saying_warnings() -> Iterator[None]:
    """Show the library's warnings as lines of their own, without the code that gave them."""
    with warnings.catch_warnings():
        warnings.showwarning = lambda message, *_, **__: say(f"warning: {message}")
        warnings.simplefilter("always", UserWarning)
        yield


class Faults:
    """Shows each fault in the input as it comes, and counts them."""

    def __init__(self) -> None:
        self.count = 0

    def __call__(self, fault: object) -> None:
        self.count += 1
        say(f"error: {fault}")

    def end(self) -> None:
        """Fail the command if any fault was shown."""
        if self.count:
            raise CCGError(f"faults in the input: {self.count:,}. Each sentence has its record.")
