"""The job of `spacy-ccg convert`."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field
from itertools import groupby
from pathlib import Path

from spacy.attrs import DEP, HEAD, TAG
from spacy.language import Language
from spacy.tokens import Doc
from spacy.vocab import Vocab

from spacy_ccg.errors import CCGError
from spacy_ccg.formats import auto, jsonl
from spacy_ccg.formats.conllu import sentence_blocks
from spacy_ccg.formats.entry import Entry, placeholder
from spacy_ccg.formats.lines import Line, read_lines
from spacy_ccg.formats.readers import sniff
from spacy_ccg.jobs.files import Endings
from spacy_ccg.jobs.job import Chunk, Job, Unit
from spacy_ccg.jobs.lemmas import with_lemmas
from spacy_ccg.jobs.pipelines import configure, converting_pipeline
from spacy_ccg.jobs.tree_input import (
    ConstraintFile,
    Input,
    convert_inputs,
    is_docbin,
    read_inputs,
    sentences_of,
)

ENDINGS = Endings(
    (".conllu", ".conllup", ".conllx", ".conll", ".spacy", ".auto", ".json", ".jsonl")
)


@dataclass
class Converting(Job):
    """Dependency trees to convert, or derivations to write in another format."""

    constraints: ConstraintFile = field(default_factory=ConstraintFile)

    def load(self) -> Language:
        return configure(converting_pipeline(self.model), **self.settings)

    def prepare(self, chunks: list[Chunk]) -> None:
        if not all(isinstance(unit.content, Entry) for chunk in chunks for unit in chunk.units):
            super().prepare(chunks)

    def zone(self) -> AbstractContextManager[object]:
        # Derivations need no pipeline.
        return super().zone() if "nlp" in self.__dict__ else nullcontext()

    def units(self) -> Iterator[Unit]:
        count = 0
        for file in self.files:
            for unit, name in self._read(file):
                numbers = range(count + 1, count + 1 + (unit.records or 0))
                self.constraints.mark_used([name] if name else map(str, numbers))
                count += len(numbers)
                yield unit

    def finish(self) -> None:
        self.constraints.check_all_used(self.on_fault)

    def _read(self, file: Path) -> Iterator[tuple[Unit, str | None]]:
        if is_docbin(file):
            for item in read_inputs(file, Vocab(), ()):
                doc, records = item.doc, len(sentences_of(item))
                key = f"{doc.text}{doc.to_array([TAG, HEAD, DEP]).tobytes().hex()}"
                content = doc.to_dict(exclude=["tensor", "user_data"]), *item[1:]
                yield Unit(file, content, key, len(doc), records), item.name
            return
        kind, lines = sniff(read_lines(file, self.on_fault))
        if kind is None:
            for block, name in sentence_blocks(lines):
                key = "\n".join([text.strip() for _, text in block])
                yield Unit(file, block, key, len(block)), name
        else:
            yield from ((unit, None) for unit in self._derivations(file, kind, lines))

    def _derivations(self, file: Path, kind: str, lines: Iterator[Line]) -> Iterator[Unit]:
        if kind not in ("auto", "json"):
            raise CCGError(
                f"{file} is in the format {kind}, which has no trees. To get derivations for given "
                r"supertags, use: spacy-ccg parse --input-format '%w|%p|%s \n'"
            )
        if self.settings or self.constraints.path or self.model:
            raise CCGError(f"{file} holds derivations already, so only --format and --output apply")
        for entry in (auto.read if kind == "auto" else jsonl.read)(lines, file, self.on_fault):
            flat = [d.__reduce__()[1] for d in entry.derivations]
            yield Unit(file, entry, repr((entry.name, flat)), len(entry.derivations[0].words))

    def entries(self, chunk: Chunk, faults: list[str]) -> list[Entry]:
        entries: list[Entry] = []
        for is_read, units in groupby(chunk.units, lambda unit: isinstance(unit.content, Entry)):
            if is_read:
                read = [unit.content for unit in units]
                entries += with_lemmas(read) if self.format.needs_lemmas else read
                continue
            inputs = (item for unit in units for item in self._inputs(unit))
            first = (chunk.first or 1) + len(entries)
            for name, words, ccg, fault in convert_inputs(
                inputs, self.nlp, self.constraints, first
            ):
                faults += [fault] if fault else []
                entries.append(placeholder(name, words, fault) if ccg is None else ccg.entry(name))
        return entries

    def _inputs(self, unit: Unit) -> Iterator[Input]:
        if is_docbin(unit.source):
            fields, *rest = unit.content
            return iter([Input(Doc(self.nlp.vocab).from_dict(fields), *rest)])
        return read_inputs(unit.source, self.nlp.vocab, unit.content)
