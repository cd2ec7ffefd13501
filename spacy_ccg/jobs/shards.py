"""Writes a stream of items into a folder of files, so that a stopped run can go on.

A shard's name is its number and a checksum of its input and settings. It appears only when it is
complete. A hidden receipt beside it holds its tally, and a checksum of its content.
"""

import hashlib
import json
import re
from collections.abc import Generator, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from itertools import chain, islice
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple, Protocol

from filelock import FileLock, Timeout

from spacy_ccg.errors import CCGError
from spacy_ccg.jobs.files import COMPLETE, UNFINISHED, file_checksum, open_output
from spacy_ccg.jobs.tally import Tally
from spacy_ccg.jobs.workers import Mapper

# How many shards are in memory at once, for each worker.
SHARDS_A_WORKER = 16

_SHARD_NAME = re.compile(r"([0-9]{6,})-[0-9a-f]+\.\w+")


class Item(NamedTuple):
    """A piece of input that goes whole into one shard.

    Attributes:
        key: Text that differs if the content does.
        size: How much it counts towards the size of a shard.
        records: How many it gives; None if `Maker.count` has to find that out.
    """

    content: Any
    key: str
    size: int = 1
    records: int | None = 1


class Maker(Protocol):
    """Turns the contents of items into shards. Each worker has a copy."""

    def prepare(self, contents: list[Any], /) -> None:
        """Load what is needed, before any worker starts on these contents."""

    def count(self, content: Any, /) -> int:
        """How many records one item gives."""

    def fill(self, contents: list[Any], first: int, stream: BinaryIO, /) -> Tally:
        """Write one shard, whose first record has the number `first`."""


class Folder(NamedTuple):
    """Where the shards go.

    Attributes:
        settings: All that the output depends on besides the items, such as the model's checksum.
        size: A shard ends with the item that brings it to this size.
        window: How many shards are in memory at once.
        replaces_stale: Delete the shards of other inputs or settings, instead of refusing them.
    """

    path: Path
    suffix: str
    settings: str
    size: int
    window: int
    replaces_stale: bool = False


class _Shard(NamedTuple):
    path: Path
    items: list[Item]
    first: int = 1

    @property
    def contents(self) -> list[Any]:
        return [item.content for item in self.items]


def write_shards(
    maker: Maker, items: Iterable[Item], folder: Folder, workers: AbstractContextManager[Mapper]
) -> Generator[Tally]:
    """Write the shards that are missing or damaged, and yield each shard's tally.

    Args:
        workers: A pool whose state is `maker`.
    """
    with _claimed(folder.path), workers as mapper:
        others = {path.name for path in folder.path.iterdir() if path.name[0] not in "._"}
        shards, first, reached = _cut(items, folder), 1, 0
        while window := list(islice(shards, folder.window)):
            tallies = [_finished(shard.path) for shard in window]
            missing = [shard for shard, tally in zip(window, tallies, strict=True) if tally is None]
            others -= {shard.path.name for shard in window}
            reached += len(window)
            if missing:
                _clear(folder, others, reached)
                (folder.path / COMPLETE).unlink(missing_ok=True)
                maker.prepare(missing[0].contents)
            counts, numbered = _counts(missing, mapper), []
            for shard, tally in zip(window, tallies, strict=True):
                if tally is None:
                    numbered.append(shard._replace(first=first))
                else:
                    yield tally
                first += next(counts) if tally is None else tally.records
            yield from mapper(_write, numbered)
        _clear(folder, others)
        (folder.path / COMPLETE).touch()


@contextmanager
def _claimed(folder: Path) -> Iterator[None]:
    """Keep other runs out of the folder, and at the end remove what killed workers left."""
    folder.mkdir(parents=True, exist_ok=True)
    try:
        lock = FileLock(folder / ".lock").acquire(blocking=False)
    except Timeout:
        raise CCGError(f"another run is writing into {folder}; wait for it to end") from None
    with lock:
        try:
            yield
        finally:
            for path in folder.glob(f".*[0-9]-*{UNFINISHED}"):
                path.unlink(missing_ok=True)


def _receipt(shard: Path) -> Path:
    return shard.with_name(f".{shard.name}.json")


def _finished(shard: Path) -> Tally | None:
    """The tally of a shard that is still as an earlier run wrote it."""
    try:
        receipt = json.loads(_receipt(shard).read_bytes())
        return Tally(**receipt["tally"]) if receipt["checksum"] == file_checksum(shard) else None
    except FileNotFoundError, ValueError, KeyError, TypeError:
        return None


def _clear(folder: Folder, others: set[str], reached: int | None = None) -> None:
    """Refuse or delete the files that are not this run's. Shards after `reached` may still be."""
    for name in sorted(others):
        shard, path = _SHARD_NAME.fullmatch(name), folder.path / name
        if shard and reached is not None and int(shard[1]) > reached:
            continue
        if not (shard and folder.replaces_stale):
            raise CCGError(
                f"{path} is no shard of this input with this model and these settings; "
                "use an empty folder"
            )
        for stale in (folder.path / COMPLETE, path, _receipt(path)):
            stale.unlink(missing_ok=True)


def _cut(items: Iterable[Item], folder: Folder) -> Iterator[_Shard]:
    """The checksum runs on through the shards, since the records' numbers do too."""
    checksum = hashlib.sha256(ascii(folder.settings).encode())
    number, size, taken = 1, 0, list[Item]()
    for item in chain(items, [None]):
        if taken and (item is None or size >= folder.size):
            name = f"{number:06}-{checksum.hexdigest()[:12]}{folder.suffix}"
            yield _Shard(folder.path / name, taken)
            number, size, taken = number + 1, 0, []
        if item is not None:
            taken.append(item)
            size += item.size
            checksum.update(f"{item.key}\0".encode(errors="surrogatepass"))


def _counts(shards: list[_Shard], mapper: Mapper) -> Iterator[int]:
    if any(item.records is None for shard in shards for item in shard.items):
        return mapper(_count, shards)
    return (sum(item.records or 0 for item in shard.items) for shard in shards)


def _count(maker: Maker, shard: _Shard) -> int:
    return sum(map(maker.count, shard.contents))


def _write(maker: Maker, shard: _Shard) -> Tally:
    with open_output(shard.path) as stream:
        tally = maker.fill(shard.contents, shard.first, stream)
    with open_output(_receipt(shard.path)) as stream:
        receipt = {"checksum": file_checksum(shard.path), "tally": vars(tally)}
        stream.write(json.dumps(receipt).encode())
    return tally
