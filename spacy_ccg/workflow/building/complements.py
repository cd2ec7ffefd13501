"""Learns from MASC which phrases after a verb are its complements, to label the other sources."""

import re
import zlib
from bisect import bisect
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

import numpy as np
import spacy
import torch
from torch import Tensor, nn

from spacy_ccg.lang.en.tags import VERBS
from spacy_ccg.models.inputs import word_keys
from spacy_ccg.models.vectors import shrink_vectors
from spacy_ccg.treebank import Unconvertible
from spacy_ccg.treebank.brackets.complements import Candidate, candidates
from spacy_ccg.treebank.convert import shaped_brackets
from spacy_ccg.treebank.functions import COMPLEMENT
from spacy_ccg.workflow.corpora.sources import BRACKETED, MARK_COMPLEMENTS, UNIVERSAL
from spacy_ccg.workflow.corpora.texts import wikipedia

_ROWS, _WIDTH, _VECTOR_WIDTH = 1 << 15, 64, 64
_EPOCHS = 6
# At -0.4, as many of MASC's complements are missed as are wrongly found. But MASC marks fewer than
# the outside gold does.
_THRESHOLD = -0.9
# Of `Knowledge.association`.
_HABITUAL = 0.3
_BANDS = (0.003, 0.01, 0.03, 0.08, 0.2, 0.4)


@dataclass(frozen=True)
class Knowledge:
    """What is known about words besides MASC: lemmas, vectors, and the words that follow verbs."""

    lemmas: dict[str, str]
    uses: Counter[str]
    followers: Counter[tuple[str, str]]
    vector_rows: dict[int, int]
    vectors: Tensor

    @classmethod
    def gather(cls, data: Path, vectors: str) -> Knowledge:
        """Read the treebanks, Wikipedia and the vectors of the named pipeline."""
        trees = (tree for name in ("gum", "ewt") for tree in UNIVERSAL[name](data, "train"))
        lemmas = {t.form.lower(): t.lemma.lower() for tree in trees for t in tree if t.tag in VERBS}
        words = (re.findall(r"\w+|[,.]", paragraph.lower()) for paragraph in wikipedia(data))
        followers = Counter(
            (lemmas.get(one, one), other)
            for paragraph in words
            for one, other in pairwise(paragraph)
            if one in lemmas or one.endswith(("ed", "ing"))
        )
        uses: Counter[str] = Counter()
        for (verb, _), count in followers.items():
            uses[verb] += count
        vocab = spacy.load(vectors, config={"nlp": {"pipeline": []}}).vocab
        keys, table = shrink_vectors(vocab, (), 60000, _VECTOR_WIDTH)
        rows = {key: row for row, key in enumerate(keys, 1)}
        return cls(lemmas, uses, followers, rows, torch.from_numpy(np.pad(table, ((1, 0), (0, 0)))))

    def encode(self, phrases: Sequence[Candidate]) -> tuple[Tensor, Tensor]:
        """A row of hashed features, and one of word vectors, for each phrase."""
        hashes = [
            [zlib.crc32(repr(feature).encode()) % _ROWS for feature in enumerate(self._features(p))]
            for p in phrases
        ]
        rows = [
            [self.vector_rows.get(word_keys(word)[0], 0) for word in (p.verb, p.noun, p.previous)]
            for p in phrases
        ]
        return torch.tensor(hashes), self.vectors[torch.tensor(rows)].flatten(1)

    def association(self, phrase: Candidate) -> float:
        """The share of the verb's uses in which the preposition or adverb is the next word."""
        verb = self.lemmas.get(phrase.verb, phrase.verb)
        return self.followers[verb, phrase.marker] / (self.uses[verb] + 20)

    def is_habitual(self, phrase: Candidate) -> bool:
        """Whether the verb seldom goes without this preposition, as in "focus on".

        MASC leaves many of these with no function tag at all. They count as complements.
        """
        is_next = phrase.frame in ("", "PSS") and bool(phrase.noun) and phrase.marker != "by"
        return is_next and self.association(phrase) > _HABITUAL

    def _features(self, phrase: Candidate) -> list[object]:
        verb, marker = self.lemmas.get(phrase.verb, phrase.verb), phrase.marker
        band = bisect(_BANDS, self.association(phrase))
        frame = phrase.frame.replace("PSS", "NP").split()
        alone = marker, verb, band, phrase.frame, phrase.noun_tag
        with_marker = verb, band, frame, phrase.noun, phrase.noun_tag, (verb, frame), (band, frame)
        return [*alone, *((marker, f) for f in with_marker), (verb, phrase.previous, marker)]


class _Network(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.features = nn.EmbeddingBag(_ROWS, _WIDTH, mode="sum")
        nn.init.zeros_(self.features.weight)
        self.vectors = nn.Sequential(nn.Dropout(0.2), nn.Linear(3 * _VECTOR_WIDTH, _WIDTH))
        self.output = nn.Sequential(nn.GELU(), nn.Dropout(0.3), nn.Linear(_WIDTH, 1))

    def forward(self, hashes: Tensor, vectors: Tensor) -> Tensor:
        # Most pairs of a verb and a preposition will be new, so training hides features.
        kept = nn.functional.dropout(torch.ones(hashes.shape), 0.4, self.training)
        features = self.features(hashes, per_sample_weights=kept)
        return self.output(features + self.vectors(vectors))[:, 0]


class ComplementClassifier:
    """Says whether a phrase is a complement."""

    def __init__(self, knowledge: Knowledge, examples: Iterable[tuple[Candidate, bool]]) -> None:
        phrases, answers = zip(*examples, strict=True)
        (hashes, vectors), targets = knowledge.encode(phrases), torch.tensor(answers).float()
        torch.manual_seed(0)
        self.knowledge, self._network = knowledge, _Network()
        batches = [b for _ in range(_EPOCHS) for b in torch.randperm(len(targets)).split(128)]
        optimizer = torch.optim.AdamW(self._network.parameters(), 0.003, fused=True)
        schedule = torch.optim.lr_scheduler.LinearLR(optimizer, 1, 0, len(batches))
        for batch in batches:
            logits = self._network(hashes[batch], vectors[batch])
            nn.functional.binary_cross_entropy_with_logits(logits, targets[batch]).backward()
            optimizer.step()
            optimizer.zero_grad()
            schedule.step()
        self._network.eval().requires_grad_(False)

    def __call__(self, phrase: Candidate) -> bool:
        return bool(self._network(*self.knowledge.encode([phrase])) > _THRESHOLD)


def masc_examples(data: Path, split: str, knowledge: Knowledge) -> Iterator[tuple[Candidate, bool]]:
    """Each phrase after a verb, and whether it is a complement."""
    for tree in (tree for source in MARK_COMPLEMENTS for tree in BRACKETED[source](data, split)):
        with suppress(Unconvertible):
            for candidate, phrase in candidates(shaped_brackets(tree)):
                is_unmarked = not phrase.tags and knowledge.is_habitual(candidate)
                yield candidate, is_unmarked or bool(phrase.tags & COMPLEMENT)


def learn_complements(data: Path, vectors: str) -> ComplementClassifier:
    """Train the classifier, and print how well it does on MASC's development files."""
    knowledge = Knowledge.gather(data, vectors)
    classifier = ComplementClassifier(knowledge, masc_examples(data, "train", knowledge))
    examples = masc_examples(data, "dev", knowledge)
    counts = Counter((classifier(phrase), gold) for phrase, gold in examples)
    right, missed, wrong = counts[True, True], counts[False, True], counts[True, False]
    precision, recall = (right / max(1, right + errors) for errors in (wrong, missed))
    print(f"Complements of {counts.total():,} phrases: {precision=:.1%}, {recall=:.1%}")
    return classifier
