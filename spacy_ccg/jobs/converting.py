"""The job of `spacy-ccg convert`."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc
from spacy.vocab import Vocab

from spacy_ccg.errors import CCGError
from spacy_ccg.formats.conllu import sentence_blocks
from spacy_ccg.formats.entry import Entry, placeholder
from spacy_ccg.formats.lines import Line, read_lines
from spacy_ccg.formats.origins import Origin
from spacy_ccg.formats.readers import TREE_READERS, sniff
from spacy_ccg.jobs.docbins import read_docbin, stored_entries
from spacy_ccg.jobs.files import Endings, is_docbin, shown_name
from spacy_ccg.jobs.job import Chunk, Job, Unit
from spacy_ccg.jobs.pipelines import configure, converting_pipeline
from spacy_ccg.jobs.tree_input import (
    ConstraintFile,
    Input,
    convert_inputs,
    doc_input,
    read_inputs,
    sentences_of,
)
from spacy_ccg.pipeline.records import has_records

ENDINGS = Endings(
    (".conllu", ".conllup", ".conllx", ".conll", ".spacy", ".auto", ".json", ".jsonl")
)


class _Block(NamedTuple):
    """The lines of a dependency tree."""

    file: Path
    lines: list[Line]


class _Packed(NamedTuple):
    """A Doc without its vocabulary, and whether the derivations that it holds are to be kept."""

    fields: dict[str, Any]
    user_data: dict[Any, Any]
    origin: Origin
    is_derived: bool

    @classmethod
    def of(cls, doc: Doc, origin: Origin, is_derived: bool) -> _Packed:
        fields = doc.to_dict(exclude=["tensor", "user_data"])
        # A shard's name is made from the `repr`, so that must be in order and not shortened.
        fields |= {
            "strings": sorted(fields["strings"]),
            "array_body": fields["array_body"].tolist(),
        }
        return cls(fields, doc.user_data, origin, is_derived)

    def doc(self, vocab: Vocab) -> Doc:
        array = np.array(self.fields["array_body"], np.uint64)
        doc = Doc(vocab).from_dict(self.fields | {"array_body": array})
        doc.user_data.update(self.user_data)
        return doc


@dataclass(repr=False)
class _Read:
    """A record from a file of derivations."""

    entry: Entry

    def __repr__(self) -> str:
        """The trees are flat here, as in a pickle, since they may be deeper than `repr` can go."""
        flat = [derivation.__reduce__()[1] for derivation in self.entry.derivations]
        return repr((self.entry.name, self.entry.origin, flat))


def _is_derived(unit: Unit) -> bool:
    content = unit.content
    return isinstance(content, _Read) or (isinstance(content, _Packed) and content.is_derived)


@dataclass
class Converting(Job):
    """Dependency trees to convert, or derivations to write in another format."""

    constraints: ConstraintFile = field(default_factory=ConstraintFile)

    def load(self) -> Language:
        return configure(converting_pipeline(self.model), **self.settings)

    def prepare(self, chunks: list[Chunk]) -> None:
        if not all(_is_derived(unit) for chunk in chunks for unit in chunk.units):
            super().prepare(chunks)

    def zone(self) -> AbstractContextManager[object]:
        # Derivations need no pipeline.
        return super().zone() if "nlp" in self.__dict__ else nullcontext()

    def units(self) -> Iterator[Unit]:
        count = 0
        for file in self.files:
            for unit, names in self._docs(file) if is_docbin(file) else self._lines(file):
                self.constraints.mark_used(
                    name or str(n) for n, name in enumerate(names, count + 1)
                )
                count += len(names)
                yield unit

    def finish(self) -> None:
        self.constraints.check_all_used(self.on_fault)

    @property
    def _has_options(self) -> bool:
        return bool(self.settings or self.constraints.path or self.model)

    def _refuse_options(self, file: Path) -> None:
        if self._has_options:
            raise CCGError(f"{file} holds derivations already, so only --format and --output apply")

    def _docs(self, file: Path) -> Iterator[tuple[Unit, Sequence[str]]]:
        """A Doc's derivations are kept, unless it has a tree and the options ask for others."""
        for doc, origin in read_docbin(file, Vocab()):
            is_derived = has_records(doc) and not (self._has_options and doc.has_annotation("DEP"))
            if is_derived:
                self._refuse_options(file)
            names = doc_input(doc, origin).names
            yield Unit(_Packed.of(doc, origin, is_derived), len(doc), len(names)), names

    def _lines(self, file: Path) -> Iterator[tuple[Unit, Sequence[str]]]:
        kind, lines = sniff(read_lines(file, self.on_fault))
        if kind in (None, "conllu"):
            for block, name in sentence_blocks(lines):
                yield Unit(_Block(file, block), len(block)), [name or ""]
            return
        if kind not in TREE_READERS:
            raise CCGError(
                f"{file} is in the format {kind}, which has no trees. To get derivations for given "
                r"supertags, use: spacy-ccg parse --input-format '%w|%p|%s \n'"
            )
        self._refuse_options(file)
        for entry in TREE_READERS[kind](lines, file, self.on_fault):
            origin = entry.origin or Origin(shown_name(file), id=entry.name)
            yield Unit(_Read(entry._replace(origin=origin)), len(entry.derivations[0].words)), [""]

    def entries(self, chunk: Chunk, faults: list[str]) -> list[Entry]:
        entries: list[Entry] = []
        for is_derived, units in groupby(chunk.units, _is_derived):
            contents = (unit.content for unit in units)
            if is_derived:
                vocab = Vocab()
                read = [entry for content in contents for entry in _derived(content, vocab, faults)]
                entries += self.output.completed(read)
                continue
            first = (chunk.first or 1) + len(entries)
            converted = list(self._converted(contents, first, faults))
            entries += self.output.completed(converted) if self.nlp.lang == "en" else converted
        return entries

    def _converted(
        self, contents: Iterable[_Block | _Packed], first: int, faults: list[str]
    ) -> Iterator[Entry]:
        results = convert_inputs(map(self._input, contents), self.nlp, self.constraints, first)
        for name, words, ccg, fault, origin in results:
            faults += [fault] if fault else []
            entry = placeholder(name, words, fault) if ccg is None else ccg.entry(name)
            yield entry._replace(origin=origin, doc=ccg and ccg.span.doc)

    def _input(self, content: _Block | _Packed) -> Input:
        if isinstance(content, _Packed):
            return doc_input(content.doc(self.nlp.vocab), content.origin)
        return next(read_inputs(content.file, self.nlp.vocab, content.lines))


def _derived(content: _Read | _Packed, vocab: Vocab, faults: list[str]) -> list[Entry]:
    if isinstance(content, _Read):
        return [content.entry]
    doc = content.doc(vocab)
    try:
        return stored_entries(doc, content.origin)
    except CCGError as fault:
        faults.append(str(fault))
        item = doc_input(doc, content.origin)
        sentences = zip(item.names, item.origins, sentences_of(item), strict=True)
        return [
            placeholder(name, [word.text for word in words], fault)._replace(origin=origin)
            for name, origin, (_, _, words) in sentences
        ]
