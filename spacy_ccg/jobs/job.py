"""A job cuts its input into chunks, each of which any process can turn into output."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

from spacy.language import Language

from spacy_ccg.errors import CCGError
from spacy_ccg.formats.entry import Entry, numbered
from spacy_ccg.formats.lines import OnFault, refuse
from spacy_ccg.jobs.outputs import Output
from spacy_ccg.jobs.pipelines import ccg_components, pipeline_checksum
from spacy_ccg.jobs.shards import Item
from spacy_ccg.jobs.tally import Tally

# Chunks start small, so that results come at once, and grow to a size that batches well.
_FIRST_WORDS, _MOST_WORDS = 200, 10_000
# Once the vocabulary has this many words, it forgets new ones after each chunk.
_KEPT_WORDS = 25_000


class Unit(NamedTuple):
    """A piece of input that is read on its own: a line, a paragraph, a tree.

    Attributes:
        content: Plain data, whose `repr` differs if its records would.
        records: How many it gives; None for running text, where only the pipeline can say.
    """

    content: Any
    words: int
    records: int | None = 1


class Chunk(NamedTuple):
    """Some units, and the number of their first record if that is known."""

    units: list[Unit]
    first: int | None


class Written(NamedTuple):
    """A chunk's records, and their tally."""

    data: bytes
    tally: Tally


@dataclass
class Job:
    """What to read, and how to write it. A copy in another process loads its own pipeline.

    Attributes:
        settings: New values for settings of the CCG components.
        on_fault: Takes the faults that show while the input is read, in the first process.
        min_confidence: Records below this are left out. The others keep their numbers.
    """

    files: tuple[Path, ...]
    output: Output
    model: str | None = None
    settings: dict[str, Any] = field(default_factory=dict)
    on_fault: OnFault = field(default=refuse, kw_only=True)
    min_confidence: float = field(default=0.0, kw_only=True)

    def units(self) -> Iterator[Unit]:
        """All the input, in order."""
        raise NotImplementedError

    def load(self) -> Language:
        """Load the pipeline that the job needs."""
        raise NotImplementedError

    def entries(self, chunk: Chunk, faults: list[str]) -> list[Entry]:
        """The records of a chunk. One without a name will be called by its number."""
        raise NotImplementedError

    def count(self, chunk: Chunk) -> int:
        """How many records a chunk gives, without parsing it."""
        return sum(unit.records or 0 for unit in chunk.units)

    def prepare(self, chunks: list[Chunk]) -> None:
        """Load what these chunks need, so that errors show early and forked workers share it."""
        for component in ccg_components(self.nlp):
            component.prepare()

    def finish(self) -> None:
        """Report the faults that only show once all the input is read."""

    @cached_property
    def nlp(self) -> Language:
        """The pipeline, loaded once."""
        nlp = self.load()
        if "checksum" in self.__dict__ and self.checksum != pipeline_checksum(nlp):
            raise CCGError("a worker found another model than the one that the run began with")
        return nlp

    @cached_property
    def checksum(self) -> str:
        """The pipeline's checksum. Once it is read, the job's copies must find the same one."""
        return pipeline_checksum(self.nlp)

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in self.__dict__.items() if name != "nlp"}

    def chunks(self, one_by_one: bool = False) -> Iterator[Chunk]:
        """Cut the input into chunks. They depend on the input alone, so a rerun gives the same."""
        first: int | None = 1
        sizes = _sizes(self.units(), one_by_one) if self.output.is_divisible else [self.units()]
        for units in map(list, sizes):
            is_counted = first is not None and all(unit.records is not None for unit in units)
            yield (chunk := Chunk(units, first if is_counted else None))
            first = None if chunk.first is None else chunk.first + self.count(chunk)

    def items(self) -> Iterator[Item]:
        """The chunks, as the shard writer takes them."""
        for chunk in self.chunks():
            key = repr([unit.content for unit in chunk.units])
            records = None if chunk.first is None else self.count(chunk)
            yield Item(chunk, key, sum(unit.words for unit in chunk.units), records)

    def fill(self, chunks: list[Chunk], first: int, stream: BinaryIO) -> Tally:
        """Write some chunks as a document of their own."""
        total = Tally()
        with self.output.document(stream) as add:
            for chunk in chunks:
                data, tally = self.write(chunk, first + total.records)
                add(data)
                total += tally
        return total

    def write(self, chunk: Chunk, first: int | Callable[[int], int]) -> Written:
        """`first` is the number of the first record, or gives it from the number of records."""
        faults: list[str] = []
        with self.zone():
            entries = self.entries(chunk, faults)
            number = first if isinstance(first, int) else first(len(entries))
            fragments = sum(entry.derivations[0].reason is not None for entry in entries)
            kept = _confident(numbered(entries, number), self.min_confidence)
            tally = Tally(len(entries), fragments, faults, len(entries) - len(kept))
            return Written(self.output.encode(kept), tally)

    def zone(self) -> AbstractContextManager[object]:
        """The context in which a chunk's Docs are made. They may be unusable once it ends."""
        return forgetting(self.nlp)


def _confident(entries: Iterable[Entry], lowest: float) -> list[Entry]:
    kept: list[Entry] = []
    for entry in entries:
        best = entry.derivations[0]
        if lowest and best.confidence is None and best.reason is None:
            raise CCGError(
                f"sentence {entry.name} has no confidence, so --min-confidence cannot apply"
            )
        if (best.confidence or 0) >= lowest:
            kept.append(entry)
        elif kept and not entry.is_continued:
            # The text ends here all the same.
            kept[-1] = kept[-1]._replace(is_continued=False)
    return kept


def forgetting(nlp: Language) -> AbstractContextManager[object]:
    """Keeps the vocabulary from growing without bound. Docs made inside are unusable after."""
    return nlp.memory_zone() if len(nlp.vocab) > _KEPT_WORDS else nullcontext()


def _sizes(units: Iterable[Unit], one_by_one: bool) -> Iterator[list[Unit]]:
    wanted, words, taken = _FIRST_WORDS, 0, []
    for unit in units:
        taken.append(unit)
        words += unit.words + 1
        if one_by_one or words >= wanted:
            yield taken
            wanted, words, taken = min(2 * wanted, _MOST_WORDS), 0, []
    if taken:
        yield taken
