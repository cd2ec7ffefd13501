"""Streams a file of dependency trees through the converter, with their constraints."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import count
from pathlib import Path
from typing import NamedTuple

from spacy.language import Language
from spacy.tokens import Doc, Token
from spacy.vocab import Vocab

from spacy_ccg.decoding import Constraint
from spacy_ccg.errors import CCGError, InputError
from spacy_ccg.formats.conllu import read_conllu
from spacy_ccg.formats.constraints import read_constraints
from spacy_ccg.formats.lines import Line, OnFault, read_lines, refuse
from spacy_ccg.formats.origins import Origin
from spacy_ccg.jobs.docbins import read_docbin, sentence_origins
from spacy_ccg.jobs.files import is_docbin, shown_name
from spacy_ccg.pipeline.constraints import as_span, checked_constraints
from spacy_ccg.pipeline.extension import SentenceCCG, sentence_ccg
from spacy_ccg.pipeline.sentences import sentence_bounds
from spacy_ccg.pipeline.trees import plain_doc, tree_doc

SPANS_KEY = "ccg"


class Input(NamedTuple):
    """A Doc to convert.

    Attributes:
        place: Its file and line, for error messages.
        names: The name of each sentence, if any are known. Likewise `origins`.
        fault: Why it has no usable tree.
    """

    doc: Doc
    place: str
    names: Sequence[str] = ()
    fault: str | None = None
    origins: Sequence[Origin] = ()


class Converted(NamedTuple):
    """A sentence, with either its derivation or what is wrong with it."""

    name: str
    words: tuple[str, ...]
    ccg: SentenceCCG | None
    fault: str | None
    origin: Origin | None = None


class ConstraintFile:
    """The rows of a constraints file, by the names of their sentences."""

    def __init__(self, path: Path | None = None) -> None:
        self.path = path
        self.rows = {} if path is None else read_constraints(read_lines(path), path)
        self._unused = set(self.rows)

    def mark_used(self, names: Iterable[str]) -> None:
        """Note that the input has sentences of these names."""
        self._unused.difference_update(names)

    def check_all_used(self, on_fault: OnFault = refuse) -> None:
        """Report the rows whose sentences never came."""
        for name in filter(self._unused.__contains__, self.rows):
            on_fault(InputError(self.path, self.rows[name][0][0], f"there is no sentence {name!r}"))


def read_inputs(file: Path, vocab: Vocab, lines: Iterable[Line]) -> Iterator[Input]:
    """A .spacy file's Docs, or else the sentences in its lines, which are CoNLL-U."""
    return _read_docbin(file, vocab) if is_docbin(file) else _read_conllu(file, vocab, lines)


def _read_conllu(file: Path, vocab: Vocab, lines: Iterable[Line]) -> Iterator[Input]:
    for tree in read_conllu(lines, file):
        place = f"{file}, line {tree.line}"
        names, origins = [tree.id or ""], [Origin(shown_name(file), tree.line, id=tree.id)]
        if tree.fault is None:
            doc = tree_doc(vocab, tree.tokens)
            doc.spans[SPANS_KEY] = [as_span(doc, c) for c in tree.constraints]
            yield Input(doc, place, names, None, origins)
        else:
            words = [token.form for token in tree.tokens]
            yield Input(plain_doc(vocab, words), place, names, str(tree.fault), origins)


def _read_docbin(file: Path, vocab: Vocab) -> Iterator[Input]:
    return (doc_input(doc, origin) for doc, origin in read_docbin(file, vocab))


def doc_input(doc: Doc, origin: Origin) -> Input:
    """The input for a Doc from a DocBin, with its sentences' names and origins."""
    place = f"{origin.file}, Doc {origin.line}"
    fault = None if doc.has_annotation("DEP") else f"{place}: it has no dependency parse"
    spans = [doc[start:end] for start, end, _ in sentences_of(Input(doc, place))]
    names, origins = zip(*sentence_origins(doc, origin, spans), strict=True)
    return Input(doc, place, names, fault, origins)


def sentences_of(item: Input) -> list[tuple[int, int, list[Token]]]:
    """The bounds and the words of each sentence that gets a record."""
    bounds = sentence_bounds(item.doc) or [(0, 0)]
    found = [
        (a, b, [token for token in item.doc[a:b] if not token.text.isspace()]) for a, b in bounds
    ]
    spoken = [sentence for sentence in found if sentence[2]]
    return spoken if spoken or item.fault is None else found[:1]


def convert_inputs(
    inputs: Iterable[Input], nlp: Language, constraints: ConstraintFile, first: int = 1
) -> Iterator[Converted]:
    """One result for each sentence, in order. A sentence without an id is named by its number."""
    numbers = count(first)

    def prepare(item: Input) -> tuple[Doc, list[tuple[Converted, int, int]]]:
        doc, sentences, sound = item.doc, [], []
        given = list(doc.spans.get(SPANS_KEY, ()))
        names, origins = iter(item.names), iter(item.origins)
        for start, end, words in sentences_of(item):
            number = next(numbers)
            name, fault = next(names, "") or str(number), item.fault
            constraints.mark_used([name])
            spans = [span for span in given if start <= span.start < end]
            try:
                for line, (low, high, category, _) in constraints.rows.get(name, ()):
                    if high > len(words):
                        cause = f"word {high} is past the last word"
                        raise InputError(constraints.path, line, cause)
                    spans.append(
                        as_span(doc, Constraint(words[low].i, words[high - 1].i + 1, category))
                    )
                if spans:
                    checked_constraints(doc, spans)
                sound += spans
            except CCGError as error:
                fault = fault or f"{item.place}: sentence {name}: {error}"
            texts = tuple(word.text for word in words)
            sentences.append((Converted(name, texts, None, fault, next(origins, None)), start, end))
        doc.spans[SPANS_KEY] = sound
        return (doc if item.fault is None else Doc(doc.vocab)), sentences

    for doc, sentences in nlp.pipe(map(prepare, inputs), as_tuples=True, batch_size=512):
        for sentence, start, end in sentences:
            yield (
                sentence if sentence.fault else sentence._replace(ccg=sentence_ccg(doc[start:end]))
            )
