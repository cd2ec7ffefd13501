"""Searches files and Docs for the sentences that fit a pattern."""

import os
import warnings
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from spacy_ccg.analysis.search import Query
from spacy_ccg.errors import CCGError
from spacy_ccg.formats.entry import Annotation, Entry, lemmas_of, placeholder, unspaced
from spacy_ccg.formats.lines import OnFault, refuse
from spacy_ccg.formats.origins import Origin
from spacy_ccg.grammar import Derivation, Node
from spacy_ccg.jobs.analyses import read_analyses
from spacy_ccg.jobs.files import Endings, find_files, shown_name
from spacy_ccg.jobs.lemmas import completed
from spacy_ccg.jobs.tally import Tally

if TYPE_CHECKING:
    from spacy.tokens import Doc, Span

    type Source = str | os.PathLike[str] | Doc | Span | Iterable[Doc | Span]

BATCH = 500
ENDINGS = Endings((".auto", ".json", ".jsonl", ".spacy", ".supertags", ".deps", ".parg", ".conllu"))


class Match(NamedTuple):
    """A sentence, and its nodes that fit the pattern. Their offsets count its words from 0.

    Attributes:
        file: The file that was searched, or None for a Doc.
    """

    file: str | None
    entry: Entry
    nodes: list[Node]

    @property
    def name(self) -> str:
        """The record's name, or its number."""
        return self.entry.name

    @property
    def origin(self) -> Origin | None:
        """Where the sentence stood in the text that was parsed, if its record says."""
        return self.entry.origin

    @property
    def derivation(self) -> Derivation:
        """The sentence's best derivation."""
        return self.entry.derivations[0]

    @property
    def phrases(self) -> list[str]:
        """The words of each node."""
        return [" ".join(self.derivation.words[node.start : node.end]) for node in self.nodes]

    def marked(self, opening: str = "[[", closing: str = "]]") -> str:
        """The sentence, with marks around each match."""
        words = list(unspaced(self.derivation.words))
        for start, end in {(node.start, node.end) for node in self.nodes if node.end > node.start}:
            words[start] = opening + words[start]
            words[end - 1] += closing
        return " ".join(words)


def search(pattern: str, *sources: Source) -> Iterator[Match]:
    """The sentences that have a match, in files, folders, Docs, sentences, or streams of these.

    >>> [match.marked() for match in search("NP < (N < cats)", nlp("Kim sees cats."))]
    ['Kim sees [[cats]] .']
    """
    searcher = Searcher(pattern)
    return (match for source in sources for match in searcher.in_source(source))


class Searcher:
    """Searches one source after another, and counts the sentences that it has read."""

    def __init__(self, pattern: str, on_fault: OnFault = refuse) -> None:
        self.query, self.on_fault, self.tally = Query(pattern), on_fault, Tally()

    def in_source(self, source: Source) -> Iterator[Match]:
        """The matches in whatever `search` takes."""
        if isinstance(source, str | os.PathLike):
            return (m for file in find_files([Path(source)], ENDINGS) for m in self.in_file(file))
        return self._matches(_entries_of(source), None)

    def in_file(self, file: Path) -> Iterator[Match]:
        """The matches in one file."""
        return self._matches(read_analyses(file, self.on_fault), shown_name(file))

    def _matches(self, records: Iterable[Entry | Annotation], file: str | None) -> Iterator[Match]:
        if self.query.reads_lemmas:
            records = _completed(iter(records))
        for number, record in enumerate(records, 1):
            if isinstance(record, Entry):
                entry, links, is_fragments = record, None, record.derivations[0].reason is not None
            else:
                if number == 1 and self.query.reads_trees:
                    warnings.warn(
                        f"{file} has no trees, so it has no phrases to find", stacklevel=1
                    )
                entry, links = _without_tree(record), record.dependencies or []
                is_fragments = record.is_complete is False
            self.tally.records += 1
            self.tally.fragments += is_fragments
            if nodes := self.query.find(entry.derivations[0], links):
                yield Match(file, entry._replace(name=entry.name or str(number)), nodes)


def _entries_of(source: Doc | Span | Iterable[Doc | Span]) -> Iterator[Entry]:
    from spacy.tokens import Doc, Span

    from spacy_ccg.jobs.docbins import entries_with_spans
    from spacy_ccg.pipeline.extension import SentenceCCG
    from spacy_ccg.pipeline.parts import span_ccg

    for text in [source] if isinstance(source, Doc | Span) else source:
        if isinstance(text, Doc):
            yield from entries_with_spans(text)[0]
        elif isinstance(text, Span) and isinstance(ccg := span_ccg(text), SentenceCCG):
            yield ccg.entry("")
        else:
            raise CCGError(f"cannot search {text!r:.60}: it is neither a Doc nor a whole sentence")


def _completed(records: Iterator[Entry | Annotation]) -> Iterator[Entry | Annotation]:
    while batch := list(islice(records, BATCH)):
        yield from completed([r for r in batch if isinstance(r, Entry)]) or batch


def _without_tree(sentence: Annotation) -> Entry:
    """Each word is a fragment. A file of dependencies may give only the words that these name."""
    links = sentence.dependencies or []
    size = max((max(link.predicate, link.argument) + 1 for link in links), default=0)
    words = sentence.words or [sentence.named_words.get(place, "_") for place in range(size)]
    tags = dict(enumerate(sentence.supertags or ())) or {d.predicate: d.category for d in links}
    entry = placeholder("", words, "the file has no trees", tags)
    tagged = replace(entry.derivations[0], tags=sentence.tags, lemmas=sentence.lemmas)
    return entry._replace(derivations=[tagged])


def with_lemmas(matches: Iterator[Match]) -> Iterator[Match]:
    """The same matches, with the lemmas that their files lack."""
    while batch := list(islice(matches, BATCH)):
        entries = completed([match.entry for match in batch])
        yield from (m._replace(entry=entry) for m, entry in zip(batch, entries, strict=True))


def count_by(matches: Iterable[Match], field: str) -> Counter[str]:
    """How often each category, rule, word or lemma matched. A phrase has several words."""
    counts = Counter[str]()
    for match in matches:
        column = lemmas_of(match.derivation) if field == "lemma" else match.derivation.words
        for node in match.nodes:
            own = {"category": node.category, "rule": node.rule}.get(field)
            counts[str(own or " ".join(unspaced(column[node.start : node.end])))] += 1
    return counts
