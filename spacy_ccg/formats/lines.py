"""Reads text files line by line, keeping the numbers that error messages need."""

import codecs
import gzip
import sys
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, nullcontext
from itertools import groupby
from pathlib import Path
from typing import Any

from spacy_ccg.errors import CCGError, InputError

STANDARD_STREAM = Path("-")
MAX_LINE_BYTES = 200_000_000

Line = tuple[int, str]
# Takes a fault that spoils only one line or sentence.
OnFault = Callable[[CCGError], None]


def is_compressed(path: Path) -> bool:
    """Whether a file's name says that it is gzipped."""
    return path.suffix.lower() == ".gz"


def refuse(fault: CCGError) -> None:
    """What is done with a fault unless the caller can go on after it."""
    raise fault


def read_lines(path: Path, on_fault: OnFault = refuse) -> Iterator[Line]:
    """Each line of a UTF-8 file, which may be gzipped, or of standard input for "-".

    If `on_fault` returns, a line with bad bytes comes with U+FFFD in their place.
    """
    for number, line in enumerate(_split(path), 1):
        if number == 1 and line.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
            raise InputError(path, 1, "this is UTF-16 text; save it as UTF-8")
        if b"\0" in line:
            fault = InputError(
                path, number, "not UTF-8 text (a null byte: is it UTF-16, or binary?)"
            )
            (refuse if number == 1 else on_fault)(fault)
        # Where files were joined, a later line has a byte order mark. A space keeps the offsets.
        if number > 1 and line.startswith(codecs.BOM_UTF8):
            line = b" " + line.removeprefix(codecs.BOM_UTF8)
        try:
            text = line.decode("utf-8-sig")
        except UnicodeDecodeError as error:
            byte = error.object[error.start]
            on_fault(InputError(path, number, f"not UTF-8 text (the byte 0x{byte:02x})"))
            text = line.decode("utf-8-sig", "replace")
        yield number, text.replace("\0", "\ufffd").replace("\r", " ")


def _split(path: Path) -> Iterator[bytes]:
    """A lone CR ends a line only in a file without any LF, as old Macs wrote them."""
    opener: Any = gzip.open if is_compressed(path) else open
    number = 1
    with nullcontext(sys.stdin.buffer) if path == STANDARD_STREAM else opener(path, "rb") as stream:
        try:
            while line := stream.readline(MAX_LINE_BYTES + 1):
                if len(line) > MAX_LINE_BYTES:
                    raise InputError(path, number, f"longer than {MAX_LINE_BYTES:,} bytes")
                if number == 1 and not line.endswith(b"\n"):
                    yield from line.splitlines()
                else:
                    yield line.removesuffix(b"\n").removesuffix(b"\r")
                number += 1
        except (gzip.BadGzipFile, zlib.error, EOFError) as error:
            raise InputError(path, number, f"not a whole gzip file ({error})") from None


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
