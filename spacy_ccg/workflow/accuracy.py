"""Measures pipelines on the outside test sets, and the converter on our own test split."""

import json
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from spacy.language import Language
from spacy.strings import get_string_id
from spacy.tokens import Doc, DocBin

from spacy_ccg.analysis.dependencies import dependencies
from spacy_ccg.analysis.scoring import Evaluation
from spacy_ccg.analysis.summary import summarise
from spacy_ccg.errors import CCGError
from spacy_ccg.formats.comparison import annotation_of
from spacy_ccg.grammar import Derivation
from spacy_ccg.jobs.pipelines import configure, converting_pipeline, parsing_pipeline
from spacy_ccg.jobs.text_input import LINES, read_docs
from spacy_ccg.pipeline.extension import DocCCG
from spacy_ccg.pipeline.trees import plain_doc, read_tokens, tree_doc
from spacy_ccg.treebank import Options, Unconvertible, convert_dependencies
from spacy_ccg.treebank.brackets.complements import Classifier
from spacy_ccg.workflow.annotate import load_annotator
from spacy_ccg.workflow.held_out import outside_keys
from spacy_ccg.workflow.outside import OUTSIDE, Reference, as_references, news_lines
from spacy_ccg.workflow.pairs import Pair, read_pairs
from spacy_ccg.workflow.sources import sentence_key

_LISTED = 15


def score(references: Sequence[Reference], found: Iterable[Derivation | None]) -> dict[str, Any]:
    """The figures for one set. A sentence without any derivation counts as all wrong."""
    evaluation = Evaluation()
    for reference, derivation in zip(references, found, strict=True):
        evaluation.add_sentence(derivation is not None and derivation.status == "complete")
        evaluation.add_supertags(
            reference.supertags, dict(enumerate(derivation.supertags if derivation else ()))
        )
        if reference.dependencies is not None:
            predicted = dependencies(derivation) if derivation else []
            evaluation.add_dependencies(reference.dependencies, predicted)
    return summarise(evaluation, _LISTED)


def derivations_of(nlp: Language, docs: Iterable[Doc]) -> list[Derivation]:
    """The best derivation of each Doc, which is one sentence."""
    return [DocCCG(doc).entry("").derivations[0] for doc in nlp.pipe(docs, batch_size=64)]


def score_tokens(nlp: Language, references: Sequence[Reference]) -> dict[str, Any]:
    """Parse the references' own tokens, and score the result."""
    docs = (plain_doc(nlp.vocab, reference.words) for reference in references)
    return score(references, derivations_of(nlp, docs))


def outside_accuracy(data: Path, model: str | None) -> dict[str, Any]:
    """A pipeline's figures on each outside set, and its coverage of raw news."""
    nlp = parsing_pipeline(model)
    figures = {name: score_tokens(nlp, read(data)) for name, read in OUTSIDE.items()}
    news = derivations_of(nlp, read_docs(nlp, enumerate(news_lines(data)), LINES))
    figures["news"] = score([Reference(parsed.words, {}) for parsed in news], news)
    return figures


def own_accuracy(treebank: Path, model: str | None, sources: Iterable[str]) -> dict[str, Any]:
    """A pipeline's agreement with the test splits of our own treebank."""
    nlp, figures = parsing_pipeline(model), {}
    for source in sources:
        pairs = read_pairs(treebank / f"{source}.test.spacy")
        figures[source] = score_tokens(nlp, as_references(annotation_of(d) for _, d in pairs))
    return figures


def converter_accuracy(
    work: Path, converter: str | None, parser: str, complements: Classifier
) -> dict[str, Any]:
    """The converter and the rules on CRAFT's test trees: the gold ones, and a dependency parser's.

    The references for gold trees keep their compounds' brackets, as a converter that obeys does.
    """
    pairs = [p for p in read_pairs(work / "treebank/craft.test.spacy") if p.tokens[0].label]
    with_compounds = {d.words: d for _, d in read_pairs(work / "obeyed/craft.test.spacy")}
    nlp, annotator = converting_pipeline(converter), load_annotator(parser)
    parsed = annotator.pipe(plain_doc(annotator.vocab, d.words) for _, d in pairs)
    runs = {
        "gold": [Pair(tokens, with_compounds.get(d.words, d)) for tokens, d in pairs],
        "parsed": [Pair(read_tokens(doc[:]), d) for doc, (_, d) in zip(parsed, pairs, strict=True)],
    }
    figures = {}
    for name, run in runs.items():
        references = as_references(annotation_of(derivation) for _, derivation in run)
        by_rules: list[Derivation | None] = []
        for tokens, _ in run:
            try:
                by_rules.append(convert_dependencies(tokens, Options(complements, name == "gold")))
            except Unconvertible:
                by_rules.append(None)
        docs = (tree_doc(nlp.vocab, tokens) for tokens, _ in run)
        found = derivations_of(configure(nlp, obey=name == "gold"), docs)
        figures[f"converter, {name} trees"] = score(references, found)
        figures[f"rules, {name} trees"] = score(references, by_rules)
    return figures


def check_overlap(data: Path, corpus: Path) -> None:
    """Refuse a training corpus that holds a sentence of the outside sets."""
    outside, paths = outside_keys(data), sorted(corpus.glob("*/train/*.spacy"))
    if not paths:
        raise CCGError(f"{corpus} holds no training data to check")
    for path in paths:
        # The first column of a DocBin's arrays is the text. Making Docs would take minutes.
        docs = DocBin().from_disk(path)
        texts = {get_string_id(text): text for text in docs.strings}
        for table in docs.tokens:
            words = [texts[orth] for orth in table[:, 0].tolist()]
            if sentence_key(words) in outside:
                raise CCGError(f"{path} holds a test sentence: {' '.join(words)}")


def report(figures: dict[str, Any], output: Path | None) -> None:
    """Print the headline figures, and write them all, with relations and confusions."""
    print("| Set | Sentences | Complete | Supertags | UF1 | LF1 |\n|---|---|---|---|---|---|")
    for name, found in figures.items():
        scores = (found.get(key, {}).get("f1", "") for key in ("unlabelled", "labelled"))
        cells = name, found["sentences"], found["coverage"], found.get("supertag_accuracy", "")
        print(f"| {' | '.join(map(str, (*cells, *scores)))} |")
    if output is not None:
        output.parent.mkdir(parents=True, exist_ok=True)
        output.write_text(json.dumps(figures, indent=1))
