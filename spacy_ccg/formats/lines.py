"""Reads text files line by line, keeping the numbers that error messages need."""

import gzip
import sys
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, nullcontext
from itertools import groupby
from pathlib import Path
from typing import Any

from spacy_ccg.errors import CCGError, InputError

STANDARD_STREAM = Path("-")
MAX_LINE_BYTES = 200_000_000

Line = tuple[int, str]


def is_compressed(path: Path) -> bool:
    """Whether a file's name says that it is gzipped."""
    return path.suffix.lower() == ".gz"


def read_lines(path: Path) -> Iterator[Line]:
    """Each line of a UTF-8 file, which may be gzipped, or of standard input for "-"."""
    opener: Any = gzip.open if is_compressed(path) else open
    number = 0
    with nullcontext(sys.stdin.buffer) if path == STANDARD_STREAM else opener(path, "rb") as stream:
        try:
            while chunk := stream.readline(MAX_LINE_BYTES + 1):
                if len(chunk) > MAX_LINE_BYTES:
                    raise InputError(path, number + 1, f"longer than {MAX_LINE_BYTES:,} bytes")
                # Old Mac files end lines with a lone CR, which `readline` does not split at.
                for line in chunk.splitlines():
                    number += 1
                    if b"\0" in line:
                        raise InputError(path, number, "not UTF-8 text (it holds a null byte)")
                    yield number, line.decode("utf-8-sig")
        except UnicodeDecodeError as error:
            raise InputError(path, number, f"not UTF-8 text ({error.reason})") from None
        except (gzip.BadGzipFile, zlib.error, EOFError) as error:
            raise InputError(path, number + 1, f"not a whole gzip file ({error})") from None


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
