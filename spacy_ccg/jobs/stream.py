"""Runs a job into one stream, in order."""

import sys
from collections.abc import Generator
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


def write_stream(job: Job, stream: BinaryIO, workers: int = 1) -> Generator[Tally, None, None]:
    """Write the job's document, and yield each chunk's tally once it is out."""
    is_typed = job.files == (STANDARD_STREAM,) and sys.stdin.isatty()
    chunks = job.chunks(one_by_one=is_typed)
    # Nothing is written if the input, the model or a setting is wrong from the start.
    head = [chunk for chunk in [next(chunks, None)] if chunk]
    job.prepare(head)
    pool = local_workers((job, _Numbering()), 1 if is_typed else workers)
    with job.output.document(stream) as add, pool as mapper:
        stream.flush()
        for data, tally in mapper(_write, enumerate(chain(head, chunks))):
            add(data)
            stream.flush()
            yield tally
    stream.flush()


def _write(state: tuple[Job, _Numbering], item: tuple[int, Chunk]) -> Written:
    (job, numbering), (place, chunk) = state, item
    if chunk.first is not None:
        return job.write(chunk, chunk.first)
    try:
        return job.write(chunk, lambda records: numbering.add(place, records))
    except BaseException:
        numbering.add(place, 0)
        raise
