"""Finds the files to read, and writes one whole or not at all."""

import gzip
import hashlib
import os
import secrets
import stat
import sys
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple, TextIO

from spacy_ccg.errors import CCGError
from spacy_ccg.formats.lines import STANDARD_STREAM, is_compressed

UNFINISHED = ".part"
# An empty file of this name shows that all the shards of a folder are there.
COMPLETE = "_SUCCESS"


def suffix_of(path: Path) -> str:
    """The ending that says what a file holds, before any .gz."""
    return (path.with_suffix("") if is_compressed(path) else path).suffix.lower()


def is_docbin(file: Path) -> bool:
    """Whether a file's name says that it is a DocBin."""
    return file.suffix.lower() == ".spacy"


def shown_name(file: Path) -> str:
    """A path as records give it. The name of a file need not be Unicode, but a record must be."""
    return str(file).encode(errors="replace").decode()


class Endings(NamedTuple):
    """Which of a folder's files to read: those with the listed endings, or all but those."""

    listed: Collection[str]
    is_exclusion: bool = False

    def admits(self, file: Path) -> bool:
        """Whether a file of this name is read."""
        return (suffix_of(file) in self.listed) != self.is_exclusion


ANY_ENDING = Endings((), is_exclusion=True)


def find_files(
    paths: Iterable[Path],
    endings: Endings = ANY_ENDING,
    on_skipped: Callable[[Path, list[Path]], None] | None = None,
) -> tuple[Path, ...]:
    """A folder stands for the files below it, by name, less hidden ones and other endings."""
    found: list[Path] = []
    for path in paths:
        if path == STANDARD_STREAM or not path.is_dir():
            if path != STANDARD_STREAM and not path.exists():
                raise CCGError(f"{path}: no such file or folder")
            found.append(path)
            continue
        inside: list[Path] = []
        skipped: list[Path] = []
        for file in _walk(path, set()):
            (inside if file.is_file() and endings.admits(file) else skipped).append(file)
        if skipped and on_skipped:
            on_skipped(path, skipped)
        if not inside:
            kinds = "readable" if endings.is_exclusion else ", ".join(endings.listed)
            raise CCGError(f"the folder {path} holds no {kinds} files")
        found += inside
    return tuple(found)


def _walk(folder: Path, seen: set[Path]) -> Iterator[Path]:
    """Links are followed, but to each folder only once."""
    seen.add(folder.resolve())
    for path in sorted(path for path in folder.iterdir() if not _is_hidden(path.name)):
        if not path.is_dir():
            yield path
        elif path.resolve() not in seen:
            yield from _walk(path, seen)


def _is_hidden(name: str) -> bool:
    return name.startswith(".") or name == COMPLETE


def refuse_inside(output: Path, inputs: Iterable[Path], endings: Endings) -> None:
    """Refuse an output that the next run over the same folders would read."""
    if output == STANDARD_STREAM:
        return
    for folder in inputs:
        if folder.resolve() in output.resolve().parents and endings.admits(output):
            raise CCGError(f"{output} would be read as input from {folder}; write it elsewhere")


def file_checksum(path: Path) -> str:
    """The SHA-256 of a file's content."""
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


@contextmanager
def open_output(path: Path | None, *sources: Path | None) -> Iterator[BinaryIO]:
    """Open an output, unless it is one of the sources. It replaces an old file only when whole."""
    # /dev/stdout may lead to a file that the shell appends to, which must not be replaced.
    is_standard = path in (None, STANDARD_STREAM, Path("/dev/stdout"))
    own = _identity(sys.stdout if is_standard else path)
    if own and own in [_identity(sys.stdin if s == STANDARD_STREAM else s) for s in sources]:
        name = "standard output" if is_standard else path
        raise CCGError(f"{name} is the input; write the output to another file")
    if path is None or is_standard:
        yield sys.stdout.buffer
    elif path.exists() and not path.is_file():
        with path.open("wb") as device:
            yield device
    else:
        with _replacing(path.resolve()) as file:
            # An empty name keeps that of the unfinished file out of the gzip header.
            zipped: Any = gzip.GzipFile("", "wb", fileobj=file) if is_compressed(path) else None
            with zipped or nullcontext(file) as stream:
                yield stream


def _identity(file: Path | TextIO | None) -> tuple[int, int] | None:
    """What all the names of a regular file share. Terminals and pipes have none."""
    if file is None:
        return None
    try:
        status = file.stat() if isinstance(file, Path) else os.fstat(file.fileno())
    except OSError:
        return None
    return (status.st_dev, status.st_ino) if stat.S_ISREG(status.st_mode) else None


@contextmanager
def _replacing(path: Path) -> Iterator[BinaryIO]:
    if not path.parent.is_dir():
        raise CCGError(f"cannot write {path}: its folder does not exist")
    unfinished = path.with_name(f".{path.name}.{secrets.token_hex(4)}{UNFINISHED}")
    try:
        with unfinished.open("xb") as stream:
            if path.exists():
                unfinished.chmod(path.stat().st_mode)
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        unfinished.replace(path)
    finally:
        unfinished.unlink(missing_ok=True)
