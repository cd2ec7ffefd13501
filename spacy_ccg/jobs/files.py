"""Finds the files to read, and writes one whole or not at all."""

import gzip
import io
import os
import sys
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from spacy_ccg.errors import CCGError
from spacy_ccg.formats.lines import STANDARD_STREAM, is_compressed

UNFINISHED = ".part"


def suffix_of(path: Path) -> str:
    """The ending that says what a file holds, before any .gz."""
    return (path.with_suffix("") if is_compressed(path) else path).suffix.lower()


def find_files(paths: Iterable[Path], suffixes: Collection[str] | None = None) -> tuple[Path, ...]:
    """A folder stands for the files below it, by name, less hidden ones and other suffixes."""
    found: list[Path] = []
    for path in paths:
        if path == STANDARD_STREAM or not path.is_dir():
            if path != STANDARD_STREAM and not path.exists():
                raise CCGError(f"{path}: no such file or folder")
            found.append(path)
            continue
        inside = [
            file
            for file in sorted(path.rglob("*"))
            if file.is_file() and (suffixes is None or suffix_of(file) in suffixes)
            if not any(part.startswith(".") for part in file.relative_to(path).parts)
        ]
        if not inside:
            raise CCGError(f"the folder {path} holds no {', '.join(suffixes or ['visible'])} files")
        found += inside
    return tuple(found)


@contextmanager
def open_output(path: Path | None, *sources: Path | None) -> Iterator[TextIO]:
    """A UTF-8 stream. A file takes the place of any old one only once it is complete."""
    if path is None or path == STANDARD_STREAM:
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(encoding="utf-8")
        yield sys.stdout
        return
    if path.exists() and not path.is_file():
        with path.open("w", encoding="utf-8") as device:
            yield device
        return
    if path.exists() and any(s and s.exists() and path.samefile(s) for s in sources):
        raise CCGError(f"{path} is the input; write the output to another file")
    opener, path = gzip.open if is_compressed(path) else open, path.resolve()
    if not path.parent.is_dir():
        raise CCGError(f"cannot write {path}: its folder does not exist")
    unfinished = path.with_name(f".{path.name}.{os.getpid()}{UNFINISHED}")
    try:
        with opener(unfinished, "wt", encoding="utf-8", newline="\n") as stream:
            if path.exists():
                unfinished.chmod(path.stat().st_mode)
            yield stream
        with unfinished.open("ab") as written:
            os.fsync(written.fileno())
        unfinished.replace(path)
    finally:
        unfinished.unlink(missing_ok=True)
