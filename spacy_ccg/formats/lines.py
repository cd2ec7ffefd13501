"""Reads text files line by line, keeping the numbers that error messages need."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, nullcontext
from itertools import groupby
from pathlib import Path

from spacy_ccg.errors import CCGError, InputError

STANDARD_STREAM = Path("-")

Line = tuple[int, str]


def read_lines(path: Path) -> Iterator[Line]:
    """Each line of a UTF-8 file, or of standard input for "-", with its number."""
    opened = nullcontext(sys.stdin.buffer) if path == STANDARD_STREAM else path.open("rb")
    with opened as stream:
        # Old Mac files end lines with a lone CR, which iterating over bytes does not split at.
        lines = (line for chunk in stream for line in chunk.splitlines())
        for number, line in enumerate(lines, 1):
            try:
                text = line.decode("utf-8-sig")
            except UnicodeDecodeError as error:
                raise InputError(path, number, f"not UTF-8 text ({error.reason})") from None
            if "\0" in text:
                raise InputError(path, number, "not UTF-8 text (it holds a null byte)")
            yield number, text


def blocks(lines: Iterable[Line]) -> Iterator[list[Line]]:
    """The runs of lines between blank ones."""
    for is_text, block in groupby(lines, key=lambda line: bool(line[1].strip())):
        if is_text:
            yield list(block)


@contextmanager
def at_line(source: object, number: int) -> Iterator[None]:
    """Give the errors raised inside a file name and a line number."""
    try:
        yield
    except InputError:
        raise
    except CCGError as error:
        raise InputError(source, number, error) from None
