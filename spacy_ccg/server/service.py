"""Answers questions with pipelines that are loaded once. It serves one thread at a time."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from spacy.language import Language
from spacy.tokens import Span

from spacy_ccg import formats
from spacy_ccg.analysis.dependencies import dependencies
from spacy_ccg.errors import CCGError
from spacy_ccg.formats.entry import Entry, placeholder
from spacy_ccg.jobs.job import forgetting
from spacy_ccg.jobs.pipelines import (
    ccg_components,
    configure,
    converting_pipeline,
    parsing_pipeline,
    with_sentences,
)
from spacy_ccg.jobs.tree_input import SPANS_KEY, Input, read_inputs, sentences_of
from spacy_ccg.pipeline.bundle import LONGEST_RUN
from spacy_ccg.pipeline.extension import DocCCG
from spacy_ccg.pipeline.trees import plain_doc
from spacy_ccg.semantics import interpret
from spacy_ccg.server.messages import (
    MAX_TEXT,
    MAX_WORDS,
    Document,
    Picture,
    Question,
    Shown,
    Status,
)


class Service:
    """A pipeline for text and tokens, and a converter for trees: the model's own if it has one."""

    def __init__(self, model: str | None = None) -> None:
        self._parser = parsing_pipeline(model)
        has_converter = ccg_components(self._parser)[0].reads_trees
        self._converter = converting_pipeline(model if has_converter else None, may_add=True)
        for nlp in (self._parser, self._converter):
            for component in ccg_components(configure(nlp, key=SPANS_KEY)):
                component.prepare()

    def parse(self, question: Question) -> Document:
        """The input in an output format."""
        format = formats.writer(question.format)
        with self._entries(question) as entries:
            bests = (entry.derivations[0] for entry in entries)
            return Document(
                output=format.document(entries),
                sentences=[
                    Status(words=[*d.words], status=d.status, reason=d.reason) for d in bests
                ],
            )

    def show(self, question: Question) -> list[Shown]:
        """What the web page draws."""
        with self._entries(question) as entries:
            return [
                Shown(words=[*entry.derivations[0].words], analyses=list(_pictures(number, entry)))
                for number, entry in enumerate(entries, 1)
            ]

    @contextmanager
    def _entries(self, question: Question) -> Iterator[list[Entry]]:
        given = question.text or question.conllu or " ".join(map(" ".join, question.tokens or ()))
        if len(question.text or "") > MAX_TEXT or any(len(w) > LONGEST_RUN for w in given.split()):
            raise TooMuchError(
                f"a text may have {MAX_TEXT:,} characters, and a word {LONGEST_RUN:,}"
            )
        nlp = self._parser if question.conllu is None else self._converter
        with forgetting(configure(nlp, nbest=question.nbest)):
            inputs = list(_inputs(nlp, question))
            if (work := question.nbest * sum(len(item.doc) for item in inputs)) > MAX_WORDS:
                raise TooMuchError(f"tokens times nbest may be {MAX_WORDS:,}, not {work:,}")
            sound = [item.doc for item in inputs if item.fault is None]
            later = with_sentences(nlp, sound)
            _constrain(inputs, question)
            for _ in nlp.pipe(sound, disable=set(nlp.pipe_names) - set(later)):
                pass
            yield [entry for item in inputs for entry in _entries_of(item, question)]


class TooMuchError(CCGError):
    """A request is past a limit."""


def _inputs(nlp: Language, question: Question) -> Iterator[Input]:
    if question.conllu is not None:
        lines = question.conllu.removeprefix("\ufeff").replace("\r\n", "\n").split("\n")
        yield from read_inputs(Path("conllu"), nlp.vocab, enumerate(lines, 1))
    elif question.text is not None:
        yield Input(nlp.tokenizer(question.text), "text")
    for words in question.tokens or ():
        yield Input(plain_doc(nlp.vocab, words), "tokens")


def _constrain(inputs: list[Input], question: Question) -> None:
    if not question.constraints:
        return
    sentences = [words for item in inputs for _, _, words in sentences_of(item)]
    for given in question.constraints:
        words = sentences[given.sentence] if given.sentence < len(sentences) else []
        if not given.start < given.end <= len(words):
            raise CCGError(f"sentence {given.sentence} has no words {given.start}:{given.end}")
        doc = words[0].doc
        span = Span(doc, words[given.start].i, words[given.end - 1].i + 1, given.category)
        doc.spans[SPANS_KEY] = [*doc.spans.get(SPANS_KEY, ()), span]


def _entries_of(item: Input, question: Question) -> list[Entry]:
    doc = item.doc
    if item.fault is not None:
        return [placeholder(item.name or "", [token.text for token in doc], item.fault)]
    ccg = DocCCG(doc)
    return [ccg.entry(item.name or "")] if question.text is None else ccg.entries()


def _pictures(number: int, entry: Entry) -> Iterator[Picture]:
    for derivation in entry.derivations:
        words = derivation.words
        yield Picture(
            score=derivation.score,
            reason=derivation.reason,
            derivation=formats.writer("html").body([Entry(entry.name, [derivation])], number),
            dependencies=[(words[p], c, n, words[a]) for p, c, n, a in dependencies(derivation)],
            drs=interpret([(derivation, range(len(words)))])._repr_html_(),
        )
