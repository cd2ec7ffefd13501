"""Answers questions with pipelines that are loaded once."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from spacy.language import Language
from spacy.tokens import Span

from spacy_ccg import formats
from spacy_ccg.analysis.dependencies import dependencies
from spacy_ccg.decoding.constraints import Constraint, first_crossing
from spacy_ccg.errors import CCGError
from spacy_ccg.formats.entry import Entry, placeholder
from spacy_ccg.formats.lines import Line
from spacy_ccg.jobs.job import forgetting
from spacy_ccg.jobs.lemmas import completed
from spacy_ccg.jobs.pipelines import (
    ccg_components,
    configure,
    converter_of,
    converting_components,
    converting_pipeline,
    parsing_pipeline,
    transformers_of,
    with_sentences,
)
from spacy_ccg.jobs.tree_input import SPANS_KEY, Input, read_inputs, sentences_of
from spacy_ccg.pipeline.extension import DocCCG
from spacy_ccg.pipeline.trees import plain_doc
from spacy_ccg.semantics import interpret
from spacy_ccg.server.limits import check_conllu, check_text, check_word_count, check_words
from spacy_ccg.server.messages import Document, Picture, Question, Shown, SpanConstraint, Status

# The page offers categories that the model finds unlikely too, since it is there to correct it.
_TAG_BETA = 1e-5


class Service:
    """A pipeline for text and tokens, and a converter for given trees.

    That is the model's own converter, unless it has none or one that needs its transformer.
    """

    def __init__(self, model: str | None = None) -> None:
        self._model, self.parser = model, parsing_pipeline(model)
        own = converter_of(self.parser)
        is_shared = own is not None and not transformers_of(self.parser, own)
        self.converter = self.parser if is_shared else converting_pipeline(None)
        for nlp in (self.parser, self.converter):
            for component in ccg_components(configure(nlp, key=SPANS_KEY, tag_beta=_TAG_BETA)):
                component.prepare()
        # Much is loaded at first use. Done here, that is not repeated by each forked process.
        self.show(Question(text="Kim sings."))

    def __reduce__(self) -> tuple[type[Service], tuple[str | None]]:
        """A process that is not forked loads pipelines of its own."""
        return Service, (self._model,)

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
        """Each derivation as a picture, with its dependencies and its own DRS."""
        with self._entries(question) as entries:
            return [
                Shown(words=[*entry.derivations[0].words], analyses=list(_pictures(number, entry)))
                for number, entry in enumerate(entries, 1)
            ]

    @contextmanager
    def _entries(self, question: Question) -> Iterator[list[Entry]]:
        check_text(question.text or "")
        check_conllu(question.conllu or "")
        check_words(word for words in question.tokens or () for word in words)
        has_trees = question.conllu is not None
        nlp = self.converter if has_trees else self.parser
        with forgetting(nlp):
            inputs = list(_inputs(nlp, question))
            analyse(nlp, inputs, has_trees, question.nbest, question.constraints)
            entries = [entry for item in inputs for entry in _entries_of(item, question)]
            yield completed(entries) if has_trees and nlp.lang == "en" else entries


def analyse(
    nlp: Language,
    inputs: list[Input],
    has_trees: bool,
    nbest: int = 1,
    constraints: Sequence[SpanConstraint] = (),
) -> None:
    """Give the inputs that have no fault their derivations."""
    check_word_count(sum(len(item.doc) for item in inputs), nbest)
    docs = [item.doc for item in inputs if item.fault is None]
    configure(nlp, nbest=nbest)
    names = converting_components(nlp) if has_trees else with_sentences(nlp, docs)
    _constrain(inputs, constraints)
    for _ in nlp.pipe(docs, disable=set(nlp.pipe_names) - set(names)):
        pass


def numbered_lines(text: str) -> list[Line]:
    """The lines of a text that may have a BOM, and any system's line ends."""
    return [(n, line.lstrip("\ufeff")) for n, line in enumerate(re.split(r"\r\n?|\n", text), 1)]


def tree_inputs(nlp: Language, lines: list[Line], source: str) -> Iterator[Input]:
    """The sentences of CoNLL-U. Constraints that cross are a fault of their own sentence alone."""
    for item in read_inputs(Path(source), nlp.vocab, lines):
        spans = item.doc.spans.get(SPANS_KEY, ())
        if first_crossing(Constraint(span.start, span.end) for span in spans):
            item = item._replace(fault=f"{item.place}: two of its CCGSpan constraints cross")
        yield item


def _inputs(nlp: Language, question: Question) -> Iterator[Input]:
    if question.conllu is not None:
        yield from tree_inputs(nlp, numbered_lines(question.conllu), "conllu")
    elif question.text is not None:
        yield Input(nlp.tokenizer(question.text), "text")
    for words in question.tokens or ():
        yield Input(plain_doc(nlp.vocab, words), "tokens")


def _constrain(inputs: list[Input], constraints: Sequence[SpanConstraint]) -> None:
    if not constraints:
        return
    sentences = [words for item in inputs for _, _, words in sentences_of(item)]
    for given in constraints:
        words = sentences[given.sentence] if given.sentence < len(sentences) else []
        if not given.start < given.end <= len(words):
            raise CCGError(f"sentence {given.sentence} has no words {given.start}:{given.end}")
        doc = words[0].doc
        span = Span(doc, words[given.start].i, words[given.end - 1].i + 1, given.category)
        doc.spans[SPANS_KEY] = [*doc.spans.get(SPANS_KEY, ()), span]


def _entries_of(item: Input, question: Question) -> list[Entry]:
    doc, name = item.doc, item.names[0] if item.names else ""
    if item.fault is not None:
        return [placeholder(name, [token.text for token in doc], item.fault)]
    ccg = DocCCG(doc)
    return [ccg.entry(name)] if question.text is None else ccg.entries()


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
