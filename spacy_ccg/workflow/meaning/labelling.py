"""Learns the PMB's roles and senses from the training parts of its releases 5.1.0 and 2.2.0."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path

from safetensors.numpy import save
from spacy.tokens import Doc

from spacy_ccg.formats import clauses, sbn
from spacy_ccg.formats.lines import read_lines
from spacy_ccg.jobs.pipelines import parsing_pipeline
from spacy_ccg.semantics.graph import Graph
from spacy_ccg.semantics.labeller import BUNDLED, Labeller, bundled_labeller, describe_names
from spacy_ccg.semantics.sbn.features import SEEN_SENSES, RowFeatures
from spacy_ccg.semantics.sbn.notation import Box, nodes_of, parse
from spacy_ccg.semantics.sbn.senses import is_late
from spacy_ccg.semantics.sbn.units import Row
from spacy_ccg.workflow.meaning.alignment import Alignment, Gold
from spacy_ccg.workflow.meaning.fitting import Choices, Examples, Settings, Task
from spacy_ccg.workflow.meaning.sbn_alignment import GoldText, align, clause_examples

PMB = "pmb/drs/data/pmb-2.2.0"
PMB_5 = "meaning/pmb5/data/pmb-5.1.0/split/en"

_SBN_FILES = {"train": "train/gold.sbn", "dev": "dev/standard.sbn"}
_SETTINGS = {
    "name": Settings(0.1),
    "sbn concept": Settings(0.1, smallest=0.08, rarest=5),
    "sbn sense": Settings(0.5, smallest=0.07),
    "sbn tense": Settings(0.5),
    "sbn link": Settings(1.0, smallest=0.06),
    "sbn role": Settings(0.3, smallest=0.08, rarest=4),
    "concept": Settings(0.05, smallest=0.05, rarest=2),
    "sense": Settings(0.1, smallest=0.1, rarest=2),
    "role": Settings(0.3, smallest=0.08, rarest=2),
    "tense": Settings(0.3),
}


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
    # Names come first, since a DRS needs their genders.
    _learn(labeller, _name_examples(with_sbn))
    concepts = {node.concept for _, gold in with_sbn for node in nodes_of(gold)}
    labeller.labels[SEEN_SENSES] = sorted(filter(is_late, concepts))
    for_sbn = _sbn_examples(_parsed(with_sbn, model), labeller)
    _learn(labeller, chain(for_sbn, _clause_examples(_parsed(with_clauses, model), labeller)))


def _plain(text: str) -> str:
    return "".join(filter(str.isalnum, text.lower()))


def _parsed[Meaning](texts: list[tuple[str, Meaning]], model: str) -> Iterator[tuple[Doc, Meaning]]:
    """All texts by the bundled pipeline, and every second one by the other as well."""
    yield from parsing_pipeline(None).pipe(texts, as_tuples=True)
    yield from parsing_pipeline(model).pipe(texts[::2], as_tuples=True)


def _name_examples(texts: list[tuple[str, list[Box]]]) -> Iterator[Examples]:
    """Whether each name is a man's, a woman's or a thing's."""
    for node in (node for _, gold in texts for node in nodes_of(gold)):
        kind = node.concept.partition(".")[0]
        for role, name in node.roles if kind != "person" else ():
            if role == "Name" and isinstance(name, str) and name[0] == '"':
                features = describe_names(["~".join(name.strip('"').lower().split())])
                yield Examples("name", features, [kind if kind in ("male", "female") else "thing"])


def _sbn_examples(
    parsed: Iterable[tuple[Doc, list[Box]]], labeller: Labeller
) -> Iterator[Examples | Choices]:
    rows, graphs, texts = [], [], []
    for doc, gold in parsed:
        drs = doc._.ccg.drs.as_worded()
        rows.append(Row(doc._.ccg._text(), drs))
        graphs.append(Graph(drs, labeller))
        texts.append(GoldText(RowFeatures(rows[-1], labeller), gold))
    for text, row, graph, places in zip(texts, rows, graphs, align(texts), strict=True):
        yield from text.examples(places)
        yield from clause_examples(text, row, graph)


def _clause_examples(parsed: Iterable[tuple[Doc, Gold]], labeller: Labeller) -> Iterator[Examples]:
    for doc, gold in parsed:
        yield from Alignment(doc, Graph(doc._.ccg.drs.as_worded(), labeller), gold).examples()


def _learn(labeller: Labeller, examples: Iterable[Examples | Choices]) -> None:
    tasks: dict[str, Task] = defaultdict(Task)
    for example in examples:
        tasks[example.task].add(example)
    for name, task in tasks.items():
        labeller.labels[name], arrays = task.fit(_SETTINGS[name])
        labeller.arrays |= {f"{name}.{part}": array for part, array in arrays.items()}
        print(f"{name}: {len(task):,} examples, {len(arrays['keys']):,} weights", flush=True)
    BUNDLED.write_bytes(save(labeller.arrays, {"labels": json.dumps(labeller.labels)}))
    bundled_labeller.cache_clear()
