"""Writes records, whole or not at all, and shows progress."""

import io
import os
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Self, TextIO, TypeVar

from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress, TimeElapsedColumn

from spacy_ccg.errors import CCGError
from spacy_ccg.formats.entry import Entry, placeholder
from spacy_ccg.formats.lines import STANDARD_STREAM

Item = TypeVar("Item")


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
    path = path.resolve()
    if not path.parent.is_dir():
        raise CCGError(f"cannot write {path}: its folder does not exist")
    unfinished = path.with_name(f"{path.name}.{os.getpid()}.part")
    try:
        with unfinished.open("w", encoding="utf-8", newline="\n") as stream:
            if path.exists():
                unfinished.chmod(path.stat().st_mode)
            yield stream
        unfinished.replace(path)
    finally:
        unfinished.unlink(missing_ok=True)


class Faults:
    """Reports each unusable sentence as it comes, and fails the command once all is written."""

    def __init__(self, source: Path) -> None:
        self._source, self._count = source, 0

    def add(self, fault: object) -> None:
        """Report a sentence."""
        self._count += 1
        print(f"error: {fault}", file=sys.stderr)

    def report(self, name: str, words: Sequence[str], fault: object) -> Entry:
        """Report a sentence, and give the record that keeps its place."""
        self.add(fault)
        return placeholder(name, words, fault)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, error_type: object, *details: object) -> None:
        if self._count and error_type is None:
            raise CCGError(
                f"{self._source}: unusable sentences: {self._count}. Each keeps its record."
            )


def write_entries(
    entries: Iterable[Item], write: Callable[[Iterable[Item]], Iterator[str]], stream: TextIO
) -> None:
    """Write each sentence. A terminal that is not showing them shows a progress bar."""
    console = Console(stderr=True)
    columns = *Progress.get_default_columns()[:2], MofNCompleteColumn(), TimeElapsedColumn()
    is_hidden = not console.is_terminal or stream.isatty()
    with Progress(
        *columns, console=console, transient=True, redirect_stdout=False, disable=is_hidden
    ) as progress:
        stream.writelines(write(progress.track(entries, description="Sentences")))
