"""Runs a job into one stream, in order."""

import sys
from collections.abc import Generator, Iterator
from itertools import chain
from typing import BinaryIO

from spacy_ccg.formats.lines import STANDARD_STREAM
from spacy_ccg.jobs.job import Chunk, Job, Written
from spacy_ccg.jobs.tally import Tally
from spacy_ccg.jobs.workers import CONTEXT, local_workers


class _Numbering:
    """Running text is numbered once it is parsed, so each chunk waits for those before it."""

    def __init__(self) -> None:
        self._changed, self._totals = CONTEXT.Condition(), CONTEXT.RawArray("q", 2)

    def add(self, place: int, records: int) -> int:
        """Count a chunk's records, and give the number of the first."""
        with self._changed:
            self._changed.wait_for(lambda: self._totals[0] >= place)
            first: int = self._totals[1] + 1
            if self._totals[0] == place:
                self._totals[:] = place + 1, first - 1 + records
            self._changed.notify_all()
            return first


def write_stream(
    job: Job, stream: BinaryIO, workers: int = 1, words_alone: int = 0
) -> Generator[Tally]:
    """Write the job's document, and yield each chunk's tally once it is out.

    Args:
        words_alone: This process does about so many words itself, and only then starts workers.
    """
    is_typed = job.files == (STANDARD_STREAM,) and sys.stdin.isatty()
    chunks = job.chunks(one_by_one=is_typed)
    # Nothing is written if the input, the model or a setting is wrong from the start.
    head = [chunk for chunk in [next(chunks, None)] if chunk]
    job.prepare(head)
    numbering = _Numbering()
    state, items = (job, numbering), _placed(job, chain(head, chunks), numbering)
    pool = local_workers(state, 1 if is_typed else workers)
    with job.output.document(stream) as add, pool as mapper:
        stream.flush()
        alone = (_write(state, item) for item in _first(items, words_alone))
        for data, tally in chain(alone, mapper(_write, items)):
            add(data)
            stream.flush()
            yield tally
    stream.flush()


def _placed(
    job: Job, chunks: Iterator[Chunk], numbering: _Numbering
) -> Iterator[tuple[int, Chunk]]:
    """Each chunk with its place. Those with known numbers come first, and are counted here."""
    for place, chunk in enumerate(chunks):
        if chunk.first is not None:
            numbering.add(place, job.count(chunk))
        yield place, chunk


def _first(items: Iterator[tuple[int, Chunk]], words: int) -> Iterator[tuple[int, Chunk]]:
    """Take chunks until they have this many words."""
    while words > 0 and (item := next(items, None)):
        words -= sum(unit.words for unit in item[1].units)
        yield item


def _write(state: tuple[Job, _Numbering], item: tuple[int, Chunk]) -> Written:
    (job, numbering), (place, chunk) = state, item
    if chunk.first is not None:
        return job.write(chunk, chunk.first)
    try:
        return job.write(chunk, lambda records: numbering.add(place, records))
    except BaseException:
        numbering.add(place, 0)
        raise
