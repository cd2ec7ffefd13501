"""Reads records from spaCy's DocBins, and writes them into one.

`Doc.user_data["ccg_origins"]` holds the name and the origin of each sentence that has words.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

import srsly
from spacy.tokens import Doc, DocBin, Span
from spacy.vocab import Vocab

from spacy_ccg.errors import CCGError
from spacy_ccg.formats.entry import Entry, tokens_of
from spacy_ccg.formats.origins import Origin
from spacy_ccg.formats.tokens import Token
from spacy_ccg.grammar import Derivation
from spacy_ccg.jobs.files import shown_name
from spacy_ccg.pipeline.extension import DocCCG
from spacy_ccg.pipeline.records import set_derivations
from spacy_ccg.pipeline.trees import tree_doc

_ORIGINS = "ccg_origins"
_IOB = re.compile(r"O|[BI]-.+")


def read_docbin(file: Path, vocab: Vocab) -> Iterator[tuple[Doc, Origin]]:
    """The Docs that have words, each with its number, and its `id` or `sent_id`."""
    data = file.read_bytes()
    try:
        docs = DocBin().from_bytes(data)
    except ValueError, KeyError, TypeError:
        raise CCGError(f"{file} is not a DocBin, or is damaged") from None
    # `get_docs` makes an unpacker for each Doc's user data, which takes longer than all the rest.
    packed, docs.user_data = iter(docs.user_data), []
    unpacker = srsly.msgpack.Unpacker(
        raw=False, use_list=False, strict_map_key=False, max_buffer_size=0
    )
    for number, doc in enumerate(docs.get_docs(vocab), 1):
        if user_data := next(packed, None):
            unpacker.feed(user_data)
            doc.user_data.update(unpacker.unpack())
        name = doc.user_data.get("id", doc.user_data.get("sent_id"))
        if not all(token.is_space for token in doc):
            yield doc, Origin(shown_name(file), number, id=None if name is None else str(name))


def sentence_origins(doc: Doc, origin: Origin, spans: Sequence[Span]) -> list[tuple[str, Origin]]:
    """The name, which may be empty, and the origin of each sentence of a Doc from `read_docbin`."""
    stored = doc.user_data.get(_ORIGINS, ())
    if len(stored) == len(spans):
        return [(fields["name"], Origin.from_dict(fields)) for fields in stored]
    names = [f"{origin.id}-{n}" if origin.id else "" for n in range(1, len(spans) + 1)]
    if origin.id and len(spans) == 1 and "id" not in doc.user_data:
        names = [origin.id]
    words = ([token for token in span if not token.is_space] for span in spans)
    places = (origin._replace(start=own[0].idx, end=own[-1].idx + len(own[-1])) for own in words)
    return list(zip(names, places, strict=True))


def entries_with_spans(doc: Doc) -> tuple[list[Entry], list[Span]]:
    """The record and the span of each parsed sentence that has words."""
    ccg = DocCCG(doc)
    entries = [entry._replace(doc=doc) for entry in ccg.entries()]
    return entries, [sentence.span for sentence in ccg if sentence.derivation.words]


def stored_entries(doc: Doc, origin: Origin) -> list[Entry]:
    """The derivations that a Doc from `read_docbin` holds."""
    try:
        entries, spans = entries_with_spans(doc)
    except CCGError as error:
        raise CCGError(f"{origin.file}, Doc {origin.line}: {error}") from None
    named = zip(entries, sentence_origins(doc, origin, spans), strict=True)
    return [entry._replace(name=name, origin=place) for entry, (name, place) in named]


def pack(entries: Iterable[Entry]) -> bytes:
    """A DocBin of the Docs that the records came from. Where none is whole, each gets its own."""
    docs, vocab, runs = DocBin(store_user_data=True), Vocab(), list[list[Entry]]()
    for entry in entries:
        if runs and entry.doc is runs[-1][0].doc is not None:
            runs[-1].append(entry)
        else:
            runs.append([entry])
    for run in runs:
        doc, words = run[0].doc, sum(len(entry.derivations[0].words) for entry in run)
        if doc is not None and words == sum(not token.text.isspace() for token in doc):
            docs.add(_labelled(doc, run))
        else:
            for entry in run:
                docs.add(_labelled(_own_doc(entry, vocab), [entry]))
    return docs.to_bytes()


def _own_doc(entry: Entry, vocab: Vocab) -> Doc:
    tokens, best = tokens_of(entry), entry.derivations[0]
    if entry.tokens is None and best.entities and all(map(_IOB.fullmatch, best.entities)):
        tokens = [own._replace(entity=tag) for own, tag in zip(tokens, best.entities, strict=True)]
    return derivation_doc(vocab, tokens, best)


def derivation_doc(vocab: Vocab, tokens: Sequence[Token], derivation: Derivation) -> Doc:
    """One sentence with its derivation, and with its tree unless that has several roots."""
    # spaCy starts a sentence at each root.
    if sum(token.head == place for place, token in enumerate(tokens)) > 1:
        tokens = [token._replace(head=place) for place, token in enumerate(tokens)]
    doc = tree_doc(vocab, tokens)
    if len(doc):
        set_derivations(doc, [derivation])
    return doc


def _labelled(doc: Doc, entries: list[Entry]) -> Doc:
    # A transformer's states are hundreds of times the size of the rest.
    doc.user_data.pop(("._.", "trf_data", None, None), None)
    doc.user_data[_ORIGINS] = [{"name": e.name, **e.origin._asdict()} for e in entries if e.origin]
    return doc


@contextmanager
def merging(stream: BinaryIO) -> Iterator[Callable[[bytes], object]]:
    """Gives a function that takes DocBins. They are written as one at the end."""
    if stream.isatty():
        raise CCGError("a DocBin is not text: give --output or --shards")
    docs = DocBin(store_user_data=True)
    yield lambda data: docs.merge(DocBin(store_user_data=True).from_bytes(data))
    stream.write(docs.to_bytes())
