"""Learns the PMB's roles and senses from its training part."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from safetensors.numpy import save
from spacy.tokens import Doc

from spacy_ccg.formats import clauses
from spacy_ccg.formats.lines import read_lines
from spacy_ccg.pipeline import load
from spacy_ccg.semantics.graph import Graph
from spacy_ccg.semantics.labeller import BUNDLED, Labeller, bundled_labeller, key_of, rows_of
from spacy_ccg.workflow.alignment import Alignment, Example, Gold, name_examples

PMB = "pmb/drs/data/pmb-2.2.0"
# The weight of the L2 penalty in each task.
_PENALTIES = {"name": 0.1, "concept": 0.05, "sense": 0.05, "role": 0.3, "tense": 0.3}
_STEPS = 120
_SMALLEST_WEIGHT = 0.02


def read_pmb(data: Path, split: str) -> tuple[list[Doc], list[Gold]]:
    """The parsed texts of a split, and their gold clauses."""
    path = data / PMB / "gold" / f"{split}.txt"
    texts = [text for _, text in read_lines(path.with_suffix(".txt.raw"))]
    return list(load().pipe(texts)), list(clauses.read_commented(read_lines(path), path))


def train_labeller(data: Path) -> None:
    """Train the bundled labeller. Names come first, since the DRSs' pronouns depend on them."""
    docs, golds = read_pmb(data, "train")
    labeller = Labeller({k: v for k, v in bundled_labeller().arrays.items() if "wordnet" in k}, {})
    _learn(labeller, (example for gold in golds for example in name_examples(gold, labeller)))
    pairs = zip(docs, golds, strict=True)
    alignments = (Alignment(doc, Graph(doc._.ccg.drs, labeller), gold) for doc, gold in pairs)
    _learn(labeller, (example for alignment in alignments for example in alignment.examples()))


def _learn(labeller: Labeller, examples: Iterable[Example]) -> None:
    tasks = defaultdict(list)
    for task, features, label in examples:
        tasks[task].append((features, label))
    for task, own in tasks.items():
        labeller.labels[task], arrays = _fit(own, _PENALTIES[task])
        labeller.arrays |= {f"{task}.{name}": array for name, array in arrays.items()}
        print(f"{task}: {len(own):,} examples, {len(labeller.labels[task])} labels")
    BUNDLED.parent.mkdir(exist_ok=True)
    BUNDLED.write_bytes(save(labeller.arrays, {"labels": json.dumps(labeller.labels)}))
    bundled_labeller.cache_clear()


def _fit(
    examples: list[tuple[list[str], str]], penalty: float
) -> tuple[list[str], dict[str, NDArray[Any]]]:
    """Logistic regression, with a weight for each feature and label that occur together."""
    labels = [label for label, _ in Counter(label for _, label in examples).most_common()]
    truth = np.array([labels.index(label) for _, label in examples])
    rows = np.repeat(np.arange(len(examples)), [len(features) for features, _ in examples])
    keys = np.array([key_of(feature) for features, _ in examples for feature in features])
    pair_keys, pair_labels = np.unique(np.stack([keys, truth[rows]]), axis=1)
    # Each use of a feature adds all its weights to the scores of its example.
    pairs, sizes = rows_of(pair_keys, keys)
    cells = torch.from_numpy(np.repeat(rows, sizes) * len(labels) + pair_labels[pairs])
    weights = torch.zeros(len(pair_keys), requires_grad=True)
    optimizer = torch.optim.LBFGS([weights], max_iter=_STEPS, line_search_fn="strong_wolfe")

    def loss() -> torch.Tensor:
        optimizer.zero_grad()
        terms = weights.index_select(0, torch.from_numpy(pairs))
        scores = torch.zeros(len(examples) * len(labels)).index_add(0, cells, terms)
        total = penalty / 2 * weights.square().sum() + torch.nn.functional.cross_entropy(
            scores.view(-1, len(labels)), torch.from_numpy(truth), reduction="sum"
        )
        total.backward()
        return total

    optimizer.step(loss)
    values = weights.detach().numpy()
    kept = np.abs(values) > _SMALLEST_WEIGHT
    return labels, {
        "keys": pair_keys[kept].astype(np.uint32),
        "labels": pair_labels[kept].astype(np.uint16),
        "weights": values[kept].astype(np.float16),
    }
