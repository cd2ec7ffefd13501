"""Maps a stream of items to binary shards, such as DocBins, with one function."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, BinaryIO

from spacy_ccg.jobs.shards import SHARDS_A_WORKER, Folder, Item, write_shards
from spacy_ccg.jobs.tally import Tally
from spacy_ccg.jobs.workers import local_workers


def map_to_shards[Content](
    make: Callable[[list[Content]], bytes],
    contents: Iterable[Content],
    path: Path,
    settings: str,
    *,
    key: Callable[[Content], str] = repr,
    size: int = 1000,
    workers: int = 1,
    suffix: str = ".spacy",
) -> None:
    """Write `make(batch)` for each batch of `size` contents, unless an earlier run did so.

    Shards of other contents or settings are deleted. Sorted by name, the shards are in order.

    Args:
        settings: All else that the output depends on, such as `pipeline_checksum(nlp)`.
        key: Gives text that differs if the content does.
    """
    maker = _Function(make)
    folder = Folder(path, suffix, settings, size, SHARDS_A_WORKER * workers, replaces_stale=True)
    items = (Item(content, key(content)) for content in contents)
    for _ in write_shards(maker, items, folder, local_workers(maker, workers)):
        pass


@dataclass
class _Function:
    make: Callable[[list[Any]], bytes]

    def prepare(self, contents: list[Any]) -> None:
        pass

    def count(self, content: Any) -> int:
        return 1

    def fill(self, contents: list[Any], first: int, stream: BinaryIO) -> Tally:
        stream.write(self.make(contents))
        return Tally(len(contents))
