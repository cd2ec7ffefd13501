"""Dependency-parse text with a spaCy pipeline, in shards that a later run does not redo.

A shard is a safetensors file. "docs" holds a DocBin, and "states" any transformer's packed states,
a row for each token. So a better teacher can label the text again without the transformer's work.
"""

import math
import os
from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path

import numpy as np
import safetensors.numpy
import spacy
from spacy.language import Language
from spacy.tokens import Doc, DocBin
from spacy.vocab import Vocab

from spacy_ccg.jobs.mapping import map_to_shards
from spacy_ccg.models.inputs import PARSED
from spacy_ccg.models.states import STORED, WIDTH, pack_states, token_states
from spacy_ccg.pipeline.accurate import BASE, load_base
from spacy_ccg.pipeline.trees import plain_doc
from spacy_ccg.training.own_treebank import SPLITS
from spacy_ccg.workflow.corpora.sources import GOLD, gold_sentences
from spacy_ccg.workflow.corpora.texts import TEXTS, passages

WORKERS = os.cpu_count() or 1
SUFFIX = ".safetensors"

# Some sentences of text, or one sentence's words and whether a space follows each.
Passage = str | tuple[list[str], list[bool]]


def load_annotator(model: str) -> Language:
    """Load a pipeline for its tags, lemmas and dependencies."""
    return load_base() if model == BASE else spacy.load(model, exclude=["ner"])


def annotate(nlp: Language, given: Iterable[Passage], folder: Path) -> None:
    """Parse the passages into a folder of shards."""
    settings = f"{nlp.meta['name']} {nlp.meta['version']}"
    map_to_shards(partial(_parse, nlp), given, folder, settings, workers=WORKERS, suffix=SUFFIX)


def _parse(nlp: Language, given: list[Passage]) -> bytes:
    docs, states = DocBin(), []
    inputs = (p if isinstance(p, str) else plain_doc(nlp.vocab, *p) for p in given)
    for doc in nlp.pipe(inputs, batch_size=128):
        docs.add(doc)
        if "transformer" in nlp.pipe_names:
            states.append(pack_states(token_states(doc)))
    arrays = {"docs": docs.to_bytes(), "states": b"".join(states)}
    return safetensors.numpy.save({name: np.frombuffer(a, np.uint8) for name, a in arrays.items()})


def shard_paths(folder: Path) -> list[Path]:
    """The shards that `annotate` wrote, in their order."""
    return sorted(folder.glob(f"*{SUFFIX}"))


def read_shard(path: Path, vocab: Vocab | None = None, states: bool = False) -> Iterator[Doc]:
    """The Docs of a shard. With `states`, each has its own in its user data."""
    with safetensors.safe_open(path, "numpy") as shard:
        docs = DocBin().from_bytes(shard.get_tensor("docs").tobytes())
        rows = shard.get_tensor("states").reshape(-1, WIDTH) if states else None
    end = 0
    for doc in docs.get_docs(Vocab() if vocab is None else vocab):
        start, end = end, end + len(doc)
        doc.user_data[PARSED] = True
        if rows is not None:
            doc.user_data[STORED] = rows[start:end].tobytes()
        yield doc


def read_shards(folder: Path, states: bool = False) -> Iterator[Doc]:
    """The Docs of all the shards in a folder."""
    for path in shard_paths(folder):
        yield from read_shard(path, states=states)


def annotate_texts(data: Path, output: Path, model: str, names: Iterable[str]) -> None:
    """Parse the named raw texts."""
    nlp = load_annotator(model)
    for name in names:
        annotate(nlp, dict.fromkeys(passages(TEXTS[name](data))), output / name)


def annotate_treebanks(data: Path, output: Path, model: str, limit: int = 0) -> None:
    """Parse the gold treebanks' own tokens: all, or up to `limit` sentences of each source."""
    nlp = load_annotator(model)
    for source in GOLD:
        for split in SPLITS:
            sentences = [tokens for tokens, _ in gold_sentences(data, source, split) if tokens]
            if limit:
                wanted = limit if split == "train" else limit // 10
                sentences = sentences[:: math.ceil(len(sentences) / wanted) or 1]
            given = (([t.form for t in s], [t.space for t in s]) for s in sentences)
            annotate(nlp, given, output / f"{source}.{split}")
