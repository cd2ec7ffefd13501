"""Turns records into the bytes of a document, in a text format or as a DocBin."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from typing import BinaryIO

from spacy_ccg import formats
from spacy_ccg.formats.entry import Entry, Format
from spacy_ccg.jobs.lemmas import completed

Add = Callable[[bytes], object]


@dataclass
class TextOutput:
    """A document in one of the formats."""

    format: Format

    @property
    def is_divisible(self) -> bool:
        """Whether parts of the document can be written apart and then joined."""
        return self.format.is_divisible

    def encode(self, entries: Iterable[Entry]) -> bytes:
        """The bytes of some records, which already have their names."""
        return "".join(self.format.records(entries)).encode(errors="replace")

    def completed(self, entries: list[Entry]) -> list[Entry]:
        """The records, with any missing lemmas that this output needs."""
        return completed(entries) if self.format.needs_lemmas else entries

    @contextmanager
    def document(self, stream: BinaryIO) -> Iterator[Add]:
        """Gives the function that adds encoded records to one document in the stream."""
        stream.write(self.format.opening.encode())
        yield stream.write
        stream.write(self.format.closing.encode())


class DocBinOutput:
    """A document in the format `spacy`. spaCy is imported late, since a search needs none."""

    is_divisible = True

    def encode(self, entries: Iterable[Entry]) -> bytes:
        """The bytes of some records, which already have their names."""
        from spacy_ccg.jobs.docbins import pack

        return pack(entries)

    def completed(self, entries: list[Entry]) -> list[Entry]:
        """The records, with any missing lemmas."""
        return completed(entries)

    def document(self, stream: BinaryIO) -> AbstractContextManager[Add]:
        """Gives the function that adds encoded records to one DocBin in the stream."""
        from spacy_ccg.jobs.docbins import merging

        return merging(stream)


Output = TextOutput | DocBinOutput


def output_named(name: str) -> Output:
    """The output for a value of `--format`."""
    return DocBinOutput() if name.lower() == "spacy" else TextOutput(formats.writer(name))
