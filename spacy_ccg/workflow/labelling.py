"""Learns the PMB's roles and senses from the training parts of its releases 5.1.0 and 2.2.0."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TypeVar

from safetensors.numpy import save
from spacy.tokens import Doc

from spacy_ccg.formats import clauses, sbn
from spacy_ccg.formats.lines import read_lines
from spacy_ccg.jobs.pipelines import parsing_pipeline
from spacy_ccg.semantics.graph import Graph
from spacy_ccg.semantics.labeller import BUNDLED, Labeller, bundled_labeller, name_features
from spacy_ccg.semantics.sbn.features import Features
from spacy_ccg.semantics.sbn.notation import Box, nodes_of, parse
from spacy_ccg.semantics.sbn.units import Row
from spacy_ccg.workflow.alignment import Alignment, Gold
from spacy_ccg.workflow.fitting import Choice, Example, Settings, Task
from spacy_ccg.workflow.sbn_alignment import GoldText, align

PMB = "pmb/drs/data/pmb-2.2.0"
PMB_5 = "meaning/pmb5/data/pmb-5.1.0/split/en"

_SBN_FILES = {"train": "train/gold.sbn", "dev": "dev/standard.sbn"}
_SETTINGS = {
    "name": Settings(0.1),
    "sbn concept": Settings(0.1, smallest=0.06, rarest=5),
    "sbn sense": Settings(0.5, smallest=0.05),
    "sbn tense": Settings(0.5),
    "sbn link": Settings(1.0, smallest=0.05),
    "sbn role": Settings(0.3, smallest=0.06, rarest=4),
    "concept": Settings(0.05, smallest=0.05, rarest=2),
    "sense": Settings(0.05, smallest=0.05),
    "role": Settings(0.3, smallest=0.05),
    "tense": Settings(0.3),
}

Meaning = TypeVar("Meaning")


def read_clauses(data: Path, split: str) -> list[tuple[str, Gold]]:
    """The texts of a split of the PMB 2.2.0, with their clauses."""
    path = data / PMB / "gold" / f"{split}.txt"
    texts = (text for _, text in read_lines(path.with_suffix(".txt.raw")))
    return list(zip(texts, clauses.read_commented(read_lines(path), path), strict=True))


def read_sbn(data: Path, split: str) -> list[tuple[str, list[Box]]]:
    """The texts of a split of the PMB 5.1.0, with their SBN."""
    records = sbn.read(read_lines(data / PMB_5 / _SBN_FILES[split]))
    return [(text, parse(line, is_gold=True)) for (_, line), text in records]


def train_labeller(data: Path, model: str) -> None:
    """Train the bundled labeller.

    It learns from the analyses of two pipelines, so as to suit any: the bundled one, and `model`,
    which is to have a dependency parser and entities.
    """
    held_out = {_plain(text) for read in (read_clauses, read_sbn) for text, _ in read(data, "dev")}
    with_sbn = [pair for pair in read_sbn(data, "train") if _plain(pair[0]) not in held_out]
    with_clauses = [pair for pair in read_clauses(data, "train") if _plain(pair[0]) not in held_out]
    print(f"{len(with_sbn):,} texts in SBN and {len(with_clauses):,} in clauses are in no dev set")
    labeller = Labeller({}, {})
    # Each stage reads the one before: DRSs need names' genders, and clauses take hints from SBN.
    _learn(labeller, _name_examples(with_sbn, labeller))
    _learn(labeller, _sbn_examples(_parsed(with_sbn, model), labeller))
    for_clauses = (
        Alignment(doc, Graph(doc._.ccg._text(), doc._.ccg.drs.as_worded(), labeller), gold)
        for doc, gold in _parsed(with_clauses, model)
    )
    _learn(labeller, (example for alignment in for_clauses for example in alignment.examples()))


def _plain(text: str) -> str:
    return "".join(filter(str.isalnum, text.lower()))


def _parsed(texts: list[tuple[str, Meaning]], model: str) -> Iterator[tuple[Doc, Meaning]]:
    """All texts by the bundled pipeline, and every second one by the other as well."""
    yield from parsing_pipeline(None).pipe(texts, as_tuples=True)
    yield from parsing_pipeline(model).pipe(texts[::2], as_tuples=True)


def _name_examples(texts: list[tuple[str, list[Box]]], labeller: Labeller) -> Iterator[Example]:
    """Whether each name is a man's, a woman's or a thing's."""
    for node in (node for _, gold in texts for node in nodes_of(gold)):
        kind = node.concept.partition(".")[0]
        for role, name in node.roles if kind != "person" else ():
            if role == "Name" and isinstance(name, str) and name[0] == '"':
                features = name_features(labeller, "~".join(name.strip('"').lower().split()))
                yield Example("name", features, kind if kind in ("male", "female") else "thing")


def _sbn_examples(
    parsed: Iterable[tuple[Doc, list[Box]]], labeller: Labeller
) -> Iterator[Example | Choice]:
    rows = ((Row(doc._.ccg._text(), doc._.ccg.drs.as_worded()), gold) for doc, gold in parsed)
    texts = [GoldText(row, Features(row, labeller), gold) for row, gold in rows]
    for text, places in zip(texts, align(texts), strict=True):
        yield from text.examples(places)


def _learn(labeller: Labeller, examples: Iterable[Example | Choice]) -> None:
    tasks: dict[str, Task] = defaultdict(Task)
    for example in examples:
        tasks[example.task].add(example)
    for name, task in tasks.items():
        labeller.labels[name], arrays = task.fit(_SETTINGS[name])
        labeller.arrays |= {f"{name}.{part}": array for part, array in arrays.items()}
        print(f"{name}: {len(task):,} examples, {len(arrays['keys']):,} weights", flush=True)
    BUNDLED.write_bytes(save(labeller.arrays, {"labels": json.dumps(labeller.labels)}))
    bundled_labeller.cache_clear()
