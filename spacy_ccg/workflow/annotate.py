"""Dependency-parse text with a spaCy pipeline, in shards that a later run does not redo."""

import math
import os
from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

import spacy
import torch
from spacy.language import Language
from spacy.tokens import Doc, DocBin
from spacy.vocab import Vocab

from spacy_ccg.jobs.mapping import map_to_shards
from spacy_ccg.jobs.pipelines import pipeline_checksum
from spacy_ccg.models.cpu import has_fast_bfloat16
from spacy_ccg.models.integer import in_integers, kernels
from spacy_ccg.pipeline.trees import plain_doc
from spacy_ccg.workflow.sources import GOLD, SPLITS, WITHOUT_TREES, gold_sentences
from spacy_ccg.workflow.texts import TEXTS

WORKERS = os.cpu_count() or 1
LONGEST_PARAGRAPH = 5000

# A paragraph, or a sentence's words and whether a space follows each.
Passage = str | tuple[list[str], list[bool]]


def load_annotator(model: str) -> Language:
    """Load a pipeline for its tags, lemmas and dependencies."""
    nlp = spacy.load(model, exclude=["ner"])
    if "transformer" in nlp.pipe_names and kernels() and not has_fast_bfloat16():
        # Half as fast again as 32-bit numbers, and only one token in 2,000 is parsed otherwise.
        transformer: Any = nlp.get_pipe("transformer")
        for shim in (shim for node in transformer.model.walk() for shim in node.shims):
            shim._model = in_integers(shim._model)
    return nlp


def annotate(nlp: Language, passages: Iterable[Passage], folder: Path) -> None:
    """Parse the passages into a folder of DocBins."""
    map_to_shards(partial(_parse, nlp), passages, folder, pipeline_checksum(nlp), workers=WORKERS)


def _parse(nlp: Language, passages: list[Passage]) -> bytes:
    docs = [nlp.make_doc(p) if isinstance(p, str) else plain_doc(nlp.vocab, *p) for p in passages]
    with torch.autocast("cpu", enabled=has_fast_bfloat16()):
        # Texts of like length share a batch, which saves a transformer most of its padding.
        for doc in nlp.pipe(sorted(docs, key=len), batch_size=24):
            doc.user_data.clear()
    return DocBin(docs=docs).to_bytes()


def read_shards(folder: Path) -> Iterator[Doc]:
    """Yield the Docs that `annotate` stored, in their order."""
    for path in sorted(folder.glob("*.spacy")):
        yield from DocBin().from_disk(path).get_docs(Vocab())


def annotate_texts(data: Path, output: Path, model: str, names: Iterable[str]) -> None:
    """Parse the named raw texts."""
    nlp = load_annotator(model)
    for name in names:
        paragraphs = (" ".join(paragraph.split()) for paragraph in TEXTS[name](data))
        usable = (text for text in paragraphs if 0 < len(text) <= LONGEST_PARAGRAPH)
        annotate(nlp, dict.fromkeys(usable), output / name)


def annotate_treebanks(data: Path, output: Path, model: str, limit: int = 13000) -> None:
    """Parse the gold treebanks' own tokens, up to `limit` sentences of each source.

    Those that lack gold trees or tags are parsed whole, as are the composed sentences.
    """
    nlp = load_annotator(model)
    for source in GOLD:
        for split in SPLITS:
            sentences = [tokens for tokens, _ in gold_sentences(data, source, split) if tokens]
            if source not in (*WITHOUT_TREES, "atis", "composed"):
                wanted = limit if split == "train" else limit // 10
                sentences = sentences[:: math.ceil(len(sentences) / wanted) or 1] if wanted else []
            passages = (([t.form for t in s], [t.space for t in s]) for s in sentences)
            annotate(nlp, passages, output / f"{source}.{split}")
