"""Turns what was typed, pasted or opened into sentences: text, CoNLL-U or derivations."""

import re
from collections.abc import Iterator

from spacy.language import Language

from spacy_ccg.errors import CCGError
from spacy_ccg.formats.entry import Entry, placeholder, tokens_of
from spacy_ccg.formats.lines import Line
from spacy_ccg.formats.readers import TREE_READERS, sniff
from spacy_ccg.jobs.job import forgetting
from spacy_ccg.jobs.pipelines import ccg_components
from spacy_ccg.jobs.text_input import LINES, TEXT, read_docs
from spacy_ccg.jobs.tree_input import SPANS_KEY, Input
from spacy_ccg.pipeline.constraints import LEAF
from spacy_ccg.pipeline.extension import DocCCG, SentenceCCG
from spacy_ccg.pipeline.trees import plain_doc, read_words
from spacy_ccg.server.editor.readings import confidence_in
from spacy_ccg.server.editor.state import Label, Message, SentenceState, to_record
from spacy_ccg.server.limits import check_conllu, check_text, check_words
from spacy_ccg.server.service import Service, analyse, numbered_lines, tree_inputs

_NAME = "the input"
# A line of CoNLL-U whose tabs became spaces when it was copied. The reader's message says so.
_SPACED_ROW = re.compile(r"\s*1(-\d+)?(?=.* _)( +\S+){9} *")


class Source(Message):
    """The content of the text box. With `by_line`, each line of plain text is one sentence."""

    text: str
    by_line: bool = False


def open_source(service: Service, source: Source) -> list[SentenceState]:
    """Every sentence, in order. A broken one keeps its place, with the cause as its reason."""
    lines = numbered_lines(source.text)
    kind, _ = sniff(iter(lines))
    first = next((text for _, text in lines if text.strip() and text.lstrip()[0] != "#"), "")
    is_conllu = kind == "conllu" or _SPACED_ROW.fullmatch(first) is not None
    nlp = service.converter if is_conllu else service.parser
    with forgetting(nlp):
        if is_conllu:
            check_conllu(source.text)
            return list(_from_trees(nlp, lines))
        if kind in TREE_READERS:
            entries = TREE_READERS[kind](lines, _NAME, lambda _: None)
            return list(_from_derivations(nlp, list(entries)))
        if kind in ("supertags", "deps", "parg"):
            raise CCGError(
                f"this is in the format {kind}, which has no trees. The page opens plain text, "
                "CoNLL-U, and derivations in the formats auto and json"
            )
        check_text(source.text)
        return list(_from_text(nlp, lines, LINES if source.by_line else TEXT))


def _from_text(nlp: Language, lines: list[Line], layout: str) -> Iterator[SentenceState]:
    inputs = [Input(doc, _NAME) for doc in read_docs(nlp, lines, layout)]
    analyse(nlp, inputs, has_trees=False)
    is_converted = ccg_components(nlp)[-1].reads_trees
    for item in inputs:
        sentences = [ccg for ccg in DocCCG(item.doc) if ccg.derivation.words]
        for ccg in sentences:
            state = _parsed("", ccg)
            state.is_converted, state.is_continued = is_converted, ccg is not sentences[-1]
            yield state


def _from_trees(nlp: Language, lines: list[Line]) -> Iterator[SentenceState]:
    inputs = list(tree_inputs(nlp, lines, _NAME))
    analyse(nlp, inputs, has_trees=True)
    for item in inputs:
        doc, fault, name = item.doc, item.fault, item.names[0] if item.names else ""
        if fault is not None:
            yield _as_given(placeholder(name, [token.text for token in doc], fault))
            continue
        state = _parsed(name, DocCCG(doc)[0])
        state.is_converted = state.is_tree_given = True
        labels = [
            Label(start=span.start, end=span.end, category=span.label_, is_leaf=span.id_ == LEAF)
            for span in doc.spans[SPANS_KEY]
        ]
        # As constraints, a supertag on every word would leave no room for a correction.
        if sum(label.is_leaf for label in labels) == len(doc):
            state.given, labels = state.derivation, [own for own in labels if not own.is_leaf]
        state.constraints = labels
        yield state


def _from_derivations(nlp: Language, entries: list[Entry]) -> Iterator[SentenceState]:
    """The derivations stay as they are. The parser only says how much it trusts each."""
    sentences = [entry.derivations[0].words for entry in entries]
    check_words(word for words in sentences for word in words)
    inputs = [Input(plain_doc(nlp.vocab, words), _NAME) for words in sentences]
    analyse(nlp, inputs, has_trees=False)
    for entry, item in zip(entries, inputs, strict=True):
        state = _as_given(entry)
        if len(parsed := DocCCG(item.doc)) == 1:
            state.confidence = confidence_in(entry.derivations[0], [parsed[0].derivation])
        yield state


def _parsed(name: str, ccg: SentenceCCG) -> SentenceState:
    return SentenceState(
        tokens=read_words(ccg.span),
        derivation=to_record(Entry(name, [ccg.derivation])),
        confidence=confidence_in(ccg.derivation, [ccg.derivation]),
    )


def _as_given(entry: Entry) -> SentenceState:
    record = to_record(entry)
    given = record if entry.derivations[0].status == "complete" else None
    return SentenceState(tokens=tokens_of(entry), derivation=record, given=given)
