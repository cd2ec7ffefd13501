"""Runs a job into a folder of documents, so that a stopped run can go on.

A shard is called by its number and a checksum of its input and the job's settings. It appears only
when it is complete. A hidden receipt beside it keeps its number of records and its faults.
"""

import json
import zlib
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

from spacy_ccg.errors import CCGError
from spacy_ccg.jobs.files import UNFINISHED, open_output
from spacy_ccg.jobs.job import Chunk, Job, Written
from spacy_ccg.jobs.workers import Mapper

# An empty file of this name shows that all the shards are there.
COMPLETE = "_SUCCESS"


class Shard(NamedTuple):
    """Some chunks, the file for them, and the number of their first record."""

    path: Path
    chunks: list[Chunk]
    first: int = 1

    @property
    def receipt(self) -> Path:
        """The file that says what the shard holds."""
        return self.path.with_name(f".{self.path.name}.json")

    def done(self) -> Written | None:
        """What an earlier run wrote."""
        if not (self.path.exists() and self.receipt.exists()):
            return None
        return Written("", **json.loads(self.receipt.read_text(encoding="utf-8")))


class Folder(NamedTuple):
    """Where the shards go.

    Attributes:
        settings: All that the output depends on besides the input.
        words: A shard ends with the chunk that brings it to this many.
        window: How many shards are in memory at once.
    """

    path: Path
    suffix: str
    settings: str
    words: int
    window: int


def write_shards(job: Job, folder: Folder, mapper: Mapper) -> Iterator[Written]:
    """Write the shards that are missing, and yield what each shard holds."""
    folder.path.mkdir(parents=True, exist_ok=True)
    found = {path.name for path in folder.path.iterdir() if path.name[0] not in "._"}
    shards, first = _cut(job.chunks(), folder), 1
    while window := list(islice(shards, folder.window)):
        missing = [shard for shard in window if not shard.done()]
        found -= {shard.path.name for shard in window}
        if missing:
            _refuse_others(folder, found, window[-1].path.name.partition("-")[0])
            (folder.path / COMPLETE).unlink(missing_ok=True)
            job.prepare(missing[0].chunks)
        is_counted = all(chunk.first for shard in missing for chunk in shard.chunks)
        counts = (
            (_count(job, shard) for shard in missing) if is_counted else mapper(_count, missing)
        )
        numbered = []
        for shard in window:
            if done := shard.done():
                yield done
            else:
                numbered.append(shard._replace(first=first))
            first += done.records if done else next(counts)
        yield from mapper(_write, numbered)
    _refuse_others(folder, found)
    for path in folder.path.glob(f".*{folder.suffix}*{UNFINISHED}"):
        path.unlink()
    (folder.path / COMPLETE).touch()


def _refuse_others(folder: Folder, unclaimed: set[str], reached: str | None = None) -> None:
    """Files that may be the shards of later windows pass until the end."""
    for name in sorted(unclaimed):
        number = name.partition("-")[0]
        if reached is None or not number.isdigit() or number <= reached:
            raise CCGError(
                f"{folder.path / name} is no shard of this input with these settings; "
                "use an empty folder"
            )


def _cut(chunks: Iterable[Chunk], folder: Folder) -> Iterator[Shard]:
    """The checksum runs on through the shards, since numbering does too."""
    checksum, number, words, taken = zlib.crc32(folder.settings.encode()), 1, 0, list[Chunk]()
    for chunk in chain(chunks, [None]):
        if taken and (chunk is None or words >= folder.words):
            yield Shard(folder.path / f"{number:06}-{checksum:08x}{folder.suffix}", taken)
            number, words, taken = number + 1, 0, []
        if chunk is not None:
            taken.append(chunk)
            words += sum(unit.words for unit in chunk.units)
            keys = "".join(f"{unit.key}\0" for unit in chunk.units)
            checksum = zlib.crc32(keys.encode(errors="replace"), checksum)


def _count(job: Job, shard: Shard) -> int:
    return sum(map(job.count, shard.chunks))


def _write(job: Job, shard: Shard) -> Written:
    records, faults = 0, list[str]()
    with open_output(shard.path) as stream:
        stream.write(job.format.opening)
        for chunk in shard.chunks:
            written = job.write(chunk, shard.first + records)
            stream.write(written.text)
            records, faults = records + written.records, faults + written.faults
        stream.write(job.format.closing)
        with open_output(shard.receipt) as receipt:
            json.dump({"records": records, "faults": faults}, receipt)
    return Written("", records, faults)
