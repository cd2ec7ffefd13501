"""Measures pipelines on the outside test sets, and the converter on our own test split."""

import json
from collections import defaultdict
from itertools import chain
from pathlib import Path

import numpy as np
from spacy.attrs import SENT_START
from spacy.strings import get_string_id
from spacy.tokens import DocBin

from spacy_ccg.errors import CCGError
from spacy_ccg.formats.comparison import annotation_of
from spacy_ccg.formats.tokens import Token
from spacy_ccg.grammar import Derivation
from spacy_ccg.jobs.pipelines import configure, converting_pipeline, parsing_pipeline
from spacy_ccg.jobs.text_input import LINES, read_docs
from spacy_ccg.pipeline.trees import plain_doc, read_tokens, tree_doc
from spacy_ccg.training.pairs import Pair, read_pairs, sentence_key
from spacy_ccg.training.scoring import (
    Figures,
    Reference,
    as_references,
    as_table,
    derivations_of,
    references_of,
    score,
    score_tokens,
)
from spacy_ccg.treebank import Options, Unconvertible, convert_dependencies
from spacy_ccg.treebank.brackets.hyphens import hyphenated_spans
from spacy_ccg.treebank.brackets.tree import fluent_words
from spacy_ccg.workflow.building.annotate import load_annotator
from spacy_ccg.workflow.building.complements import learn_complements
from spacy_ccg.workflow.corpora.held_out import outside_keys
from spacy_ccg.workflow.corpora.masc import HELD_OUT, masc3_files
from spacy_ccg.workflow.corpora.outside import OUTSIDE, UNSEEN, news_lines
from spacy_ccg.workflow.corpora.sources import masc3_trees, read_treebank

_PUD_SAMPLE = 400
_TRAINING = "corpus/*/train/*.spacy", "distilled/*/*.spacy"


def outside_accuracy(data: Path, model: str | None = None, output: Path | None = None) -> None:
    """Score a pipeline on the gold that others made, and count its complete parses of raw news."""
    nlp = parsing_pipeline(model)
    figures = {name: score_tokens(nlp, read(data)) for name, read in OUTSIDE.items()}
    news = derivations_of(nlp, read_docs(nlp, enumerate(news_lines(data)), LINES))
    figures["news"] = score([Reference(parsed.words, {}) for parsed in news], news)
    report(figures, output)


def own_accuracy(
    data: Path, work: Path, model: str | None = None, output: Path | None = None
) -> None:
    """Score a pipeline on derivations from gold trees that no model saw: PUD, and MASC by genre."""
    nlp, figures = parsing_pipeline(model), {}
    masc = references_of(pair.derivation for pair in read_pairs(work / "treebank/masc3.test.spacy"))
    genres = {
        tuple(word.word for word in fluent_words(tree)): HELD_OUT[path.stem][1]
        for path in masc3_files(data, "test")
        for tree in masc3_trees(path)
    }
    for name, references in (("PUD", pud_references(data)), ("MASC", masc)):
        found = derivations_of(nlp, (plain_doc(nlp.vocab, own.words) for own in references))
        figures[name] = score(references, found)
        parts = defaultdict(list)
        for number, both in enumerate(zip(references, found, strict=True)):
            first = f"the first {_PUD_SAMPLE}" if number < _PUD_SAMPLE else None
            parts[first if name == "PUD" else genres[both[0].words]].append(both)
        for part in sorted(filter(None, parts)):
            figures[f"{name}, {part}"] = score(*zip(*parts[part], strict=True))
    report(figures, output)


def pud_references(data: Path) -> list[Reference]:
    """What the converter makes of PUD's gold trees, with their compounds flat as in CCGbank."""
    nlp, trees = converting_pipeline(None), read_treebank(data / UNSEEN["PUD"])
    docs = (tree_doc(nlp.vocab, _with_flat_compounds(tokens)) for tokens in trees)
    return as_references(map(annotation_of, derivations_of(nlp, docs)))


def _with_flat_compounds(tokens: list[Token]) -> list[Token]:
    """In "lung cancer ward", both modify "ward". Hyphenated words stay whole."""
    hyphenated = {
        place for span in hyphenated_spans([t.tag for t in tokens]) for place in range(*span)
    }
    flat = list(tokens)
    for place, token in enumerate(tokens):
        while (
            token.label in ("compound", "amod", "flat")
            and tokens[token.head].label == "compound"
            and token.head < tokens[token.head].head
            and not {place, token.head} <= hyphenated
        ):
            label = "amod" if token.label == "amod" else "compound"
            token = flat[place] = token._replace(head=tokens[token.head].head, label=label)
    return flat


def converter_accuracy(
    data: Path,
    work: Path,
    parser: str,
    vectors: str,
    model: str | None = None,
    output: Path | None = None,
) -> None:
    """The converter and the rules on CRAFT's test trees: the gold ones, and a dependency parser's.

    The references for gold trees keep their compounds' brackets, as a converter that obeys does.
    """
    pairs = [p for p in read_pairs(work / "treebank/craft.test.spacy") if p.tokens[0].label]
    with_compounds = {d.words: d for _, d in read_pairs(work / "obeyed/craft.test.spacy")}
    nlp, annotator = converting_pipeline(model), load_annotator(parser)
    complements = learn_complements(data, vectors)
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
    report(figures, output)


def check_overlap(data: Path, work: Path) -> None:
    """Refuse a training corpus that holds a sentence of the outside sets."""
    outside, paths = outside_keys(data), sorted(p for glob in _TRAINING for p in work.glob(glob))
    if not paths:
        raise CCGError(f"{work} holds no training data to check")
    for path in paths:
        # The first column of a DocBin's arrays is the text. Making Docs would take minutes.
        docs = DocBin().from_disk(path)
        texts = {get_string_id(text): text for text in docs.strings}
        starts = docs.attrs.index(SENT_START)
        parts = (np.split(own[:, 0], (own[:, starts] == 1).nonzero()[0]) for own in docs.tokens)
        for orths in chain.from_iterable(parts):
            words = [texts[orth] for orth in orths.tolist()]
            if sentence_key(words) in outside:
                raise CCGError(f"{path} holds a test sentence: {' '.join(words)}")


def report(figures: dict[str, Figures], output: Path | None) -> None:
    """Print the headline figures, and write them all, with relations and confusions."""
    print(as_table(figures))
    if output is not None:
        output.parent.mkdir(parents=True, exist_ok=True)
        output.write_text(json.dumps(figures, indent=1))
