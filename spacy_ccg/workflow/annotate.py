"""Dependency-parse text with a spaCy pipeline, in shards that a later run does not redo."""

import math
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import spacy
import torch
from spacy.language import Language
from spacy.tokens import Doc, DocBin
from spacy.util import minibatch
from spacy.vocab import Vocab

from spacy_ccg.models.cpu import has_fast_bfloat16
from spacy_ccg.models.integer import in_integers, kernels
from spacy_ccg.pipeline.trees import plain_doc
from spacy_ccg.workflow.sources import GOLD, SPLITS, gold_sentences
from spacy_ccg.workflow.texts import TEXTS

SHARD_SIZE = 1000
LONGEST_PARAGRAPH = 5000


def load_annotator(model: str) -> Language:
    """Load a pipeline for its tags, lemmas and dependencies."""
    nlp = spacy.load(model, exclude=["ner"])
    if "transformer" in nlp.pipe_names and kernels() and not has_fast_bfloat16():
        # Half as fast again as 32-bit numbers, and only one token in 2,000 is parsed otherwise.
        transformer: Any = nlp.get_pipe("transformer")
        for shim in (shim for node in transformer.model.walk() for shim in node.shims):
            shim._model = in_integers(shim._model)
    return nlp


def write_shards(nlp: Language, inputs: Iterable[str] | Iterable[Doc], folder: Path) -> None:
    """Annotate the inputs into numbered DocBins, skipping the shards that exist."""
    folder.mkdir(parents=True, exist_ok=True)
    for number, shard in enumerate(minibatch(inputs, SHARD_SIZE)):
        path = folder / f"{number:04}.spacy"
        if path.exists():
            continue
        # Texts of like length share a batch, which saves a transformer most of its padding.
        order = sorted(range(len(shard)), key=lambda index: len(shard[index]))
        docs: dict[int, Doc] = {}
        with torch.autocast("cpu", enabled=has_fast_bfloat16()):
            parsed = nlp.pipe((shard[index] for index in order), batch_size=24)
            for index, doc in zip(order, parsed, strict=True):
                doc.user_data.clear()
                docs[index] = doc
        unfinished = path.with_suffix(".part")
        DocBin(docs=(docs[index] for index in sorted(docs))).to_disk(unfinished)
        unfinished.rename(path)


def read_shards(folder: Path) -> Iterator[Doc]:
    """Yield the Docs that `write_shards` stored, in their order."""
    for path in sorted(folder.glob("*.spacy")):
        yield from DocBin().from_disk(path).get_docs(Vocab())


def annotate_texts(data: Path, output: Path, model: str, names: Iterable[str]) -> None:
    """Parse the named raw texts."""
    nlp = load_annotator(model)
    for name in names:
        paragraphs = (" ".join(paragraph.split()) for paragraph in TEXTS[name](data))
        usable = (text for text in paragraphs if 0 < len(text) <= LONGEST_PARAGRAPH)
        write_shards(nlp, dict.fromkeys(usable), output / name)


def annotate_treebanks(data: Path, output: Path, model: str, limit: int = 13000) -> None:
    """Parse the gold treebanks' own tokens, up to `limit` sentences of each source and split."""
    nlp = load_annotator(model)
    for source in GOLD:
        for split in SPLITS:
            sentences = [tokens for tokens, _ in gold_sentences(data, source, split) if tokens]
            # Training takes an even sample. Atis has no tags of its own, so all of it is needed.
            wanted = limit if split == "train" else limit // 10
            wanted = len(sentences) if source == "atis" else wanted
            sample = sentences[:: max(1, math.ceil(len(sentences) / wanted))]
            docs = (
                plain_doc(nlp.vocab, [t.form for t in tokens], [t.space for t in tokens])
                for tokens in sample
            )
            write_shards(nlp, docs, output / f"{source}.{split}")
