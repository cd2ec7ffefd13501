"""Scores `ccg_dependencies`, beside another dependency parser."""

from collections.abc import Sequence
from pathlib import Path

import spacy
from spacy.language import Language

from spacy_ccg.formats.tokens import Token
from spacy_ccg.jobs.pipelines import parsing_pipeline
from spacy_ccg.pipeline.trees import plain_doc, read_words
from spacy_ccg.workflow.building.annotate import annotate, load_annotator, read_shards
from spacy_ccg.workflow.corpora.outside import news_lines
from spacy_ccg.workflow.corpora.sources import craft_dependencies


def dependency_accuracy(
    data: Path,
    news: Path | None = None,
    reference: str = "en_core_web_trf",
    model: str | None = None,
    other: str = "en_core_web_sm",
) -> None:
    """Print attachment scores on CRAFT's test trees, or on another pipeline's parses of news.

    Both parsers get the reference's tokens and sentences.

    Args:
        news: Score on the news, and keep the parses of `reference` in this folder.
    """
    if news is None:
        trees = list(craft_dependencies(data, "test"))
    else:
        annotate(load_annotator(reference), news_lines(data), news)
        trees = [read_words(sentence) for doc in read_shards(news) for sentence in doc.sents]
    ours = parsing_pipeline(model)
    ours.add_pipe("ccg_dependencies")
    print("| Parser | UAS | LAS | LAS with punctuation |\n|---|---|---|---|")
    for name, nlp in (("ccg_dependencies", ours), (other, spacy.load(other, exclude=["ner"]))):
        shares = " | ".join(f"{100 * share:.1f}" for share in attachment_scores(nlp, trees))
        print(f"| `{name}` | {shares} |")


def attachment_scores(nlp: Language, trees: Sequence[list[Token]]) -> tuple[float, float, float]:
    """The shares of words with the right head, and head and label; and the latter with marks."""
    docs = (plain_doc(nlp.vocab, [t.form for t in own], [t.space for t in own]) for own in trees)
    words = heads = labelled = labelled_marks = 0
    for tree, doc in zip(trees, nlp.pipe(docs, batch_size=256), strict=True):
        for gold, token in zip(tree, doc, strict=True):
            has_head = token.head.i == gold.head
            has_both = has_head and token.dep_.lower() == gold.label.lower()
            if gold.label == "punct":
                labelled_marks += has_both
            else:
                words, heads, labelled = words + 1, heads + has_head, labelled + has_both
    return heads / words, labelled / words, (labelled + labelled_marks) / sum(map(len, trees))
