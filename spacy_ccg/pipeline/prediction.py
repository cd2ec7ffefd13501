"""Scores and decodes a batch's sentences, and gathers what is found for each Doc."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import accumulate, pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from spacy.attrs import IDX, ORTH
from spacy.strings import StringStore

from spacy_ccg.analysis.dependencies import dependencies
from spacy_ccg.decoding import Analysis, Decoder, Result
from spacy_ccg.grammar import Derivation
from spacy_ccg.grammar.derivation import build_root
from spacy_ccg.models.architectures import Batch, ScoringModel, encode_group
from spacy_ccg.models.inputs import TREE_COLUMNS, Scores, SentenceArrays, is_parsed, read_sentences
from spacy_ccg.pipeline.candidates import CandidateCollector
from spacy_ccg.pipeline.confidence import Confidence, gather_evidence, joined
from spacy_ccg.pipeline.entities import with_entities
from spacy_ccg.pipeline.labels import ATTRIBUTES, Labels
from spacy_ccg.pipeline.obedience import as_main_clause
from spacy_ccg.pipeline.records import Record, make_record
from spacy_ccg.pipeline.table import TokenTable
from spacy_ccg.pipeline.tasks import Task
from spacy_ccg.pipeline.trees import read_words

Floats = NDArray[np.float32]

# Enough words for fast matrix products, and few enough that their vectors stay in the cache.
GROUP_WORDS = 1024
# The fine and coarse tags of what the model does not read.
_SPACE, _MARK, _DISFLUENT = ("_SP", "SPACE"), ("NFP", "PUNCT"), ("XX", "X")


class Prediction(NamedTuple):
    """What a Doc is to store.

    Attributes:
        records: Each sentence's character offset and record.
        attributes: Tokens × `ATTRIBUTES`, if the model predicts any.
    """

    records: list[tuple[int, Record]]
    attributes: NDArray[np.uint64] | None


def group_by_length[Item](
    items: Sequence[Item], length: Callable[[Item], int], words: int = GROUP_WORDS
) -> list[list[Item]]:
    """Put items of like length together, up to a number of words with their padding."""
    groups: list[list[Item]] = []
    room = 0
    for item in sorted(items, key=length, reverse=True):
        if not room:
            groups.append([])
            room = max(words // length(item), 1)
        groups[-1].append(item)
        room -= 1
    return groups


class Findings:
    """The results for a batch. A piece of a sentence is known by its first row."""

    def __init__(self, tokens: TokenTable, labels: Labels, decoder: Decoder, beta: float) -> None:
        self._tokens, self._labels, self._decoder = tokens, labels, decoder
        self._strings = tokens.docs[0].vocab.strings
        self._candidates = CandidateCollector(labels.supertag_array, beta)
        self._attributes = np.zeros((len(tokens), len(ATTRIBUTES)), dtype=np.uint64)
        self._results: dict[int, Result] = {}
        self._confidences: dict[int, list[Confidence]] = {}

    def add(
        self, model: ScoringModel, tasks: Sequence[Task], obey: bool | None, integers: bool
    ) -> None:
        """Score and decode the pieces of the tasks."""
        docs, has_tree = self._tokens.docs, model.attrs["settings"].tree is not None
        doubted = [has_tree and (is_parsed(doc) if obey is None else not obey) for doc in docs]
        sentences = read_sentences(
            self._tokens[TREE_COLUMNS if has_tree else [ORTH]],
            (piece for task in tasks for piece in task.pieces),
            self._strings,
            (doubted[task.doc] for task in tasks for _ in task.pieces),
        )
        whole = {int(task.pieces[0][0]): task for task in tasks if task.fragments is None}
        groups = group_by_length(list(sentences), lambda sentence: len(sentence.offsets))
        encoded = (encode_group(model, group, self._strings) for group in groups)
        all_scores = model.predict(Batch(encoded, docs, integers)) if groups else ()
        for group, scores in zip(groups, all_scores, strict=True):
            self._add_group(group, scores, whole)

    def _add_group(
        self, group: list[SentenceArrays], scores: Scores, whole: dict[int, Task]
    ) -> None:
        rows = np.concatenate([sentence.offsets for sentence in group])
        edges = list(accumulate((len(sentence.offsets) for sentence in group), initial=0))
        if self._labels.attribute_sizes:
            self._attributes[rows] = self._labels.best_attributes(scores.attributes, edges[:-1])
        self._candidates.add(rows, scores.tags)
        firsts, analyses = rows[edges[:-1]].tolist(), []
        for first, sentence, (start, end) in zip(firsts, group, pairwise(edges), strict=True):
            own = scores.tags[start:end], scores.heads[start:end]
            result = self._results[first] = self._decode(sentence, *own, whole.get(first))
            analyses += [(start, analysis) for analysis in result.analyses]
        evidence = gather_evidence(scores.tags, analyses, self._labels.supertag_columns)
        judged = iter(self._labels.calibration.judge(evidence))
        for first in firsts:
            self._confidences[first] = [next(judged) for _ in self._results[first].analyses]

    def _decode(
        self, sentence: SentenceArrays, tags: Floats, heads: Floats, task: Task | None
    ) -> Result:
        """A piece of a sentence that is too long has no `task`."""
        identity = partial(_dependencies_of, sentence, self._strings)
        constraints = task.view.constraints if task and task.view else ()

        def search(decoder: Decoder) -> Result:
            return decoder.decode(tags, heads, identity, constraints)

        if task is None or sentence.is_parsed or not len(sentence.heads):
            return search(self._decoder)
        span = partial(self._tokens.span, task.doc, *task.bounds)
        return as_main_clause(search, self._decoder, lambda: read_words(span()))

    def by_doc(self, tasks: Sequence[Task], entities: bool) -> list[Prediction]:
        """Put the pieces together. With `entities`, those found are added to each Doc's own."""
        tokens, attributes = self._tokens, self._merged_attributes(tasks, entities)
        found = [
            Prediction([], None if attributes is None else attributes[start:end])
            for start, end in pairwise(tokens.offsets)
        ]
        orths, offsets = tokens[ORTH], tokens[IDX]
        packed = self._candidates.pack([task.bounds for task in tasks])
        for task, candidates in zip(tasks, packed, strict=True):
            (start, end), firsts = task.bounds, [int(piece[0]) for piece in task.pieces]
            result = task.result([self._results[first] for first in firsts])
            confidences = _confidences_of(task, [self._confidences[first] for first in firsts])
            record = make_record(orths[start:end], result, candidates, confidences)
            found[task.doc].records.append((int(offsets[start]), record))
        return found

    def _merged_attributes(
        self, tasks: Sequence[Task], entities: bool
    ) -> NDArray[np.uint64] | None:
        """Tags that the tokens already have stay as they are."""
        if not self._labels.attribute_sizes:
            return None
        self._labels.add_names(self._strings, self._attributes[:, :3])
        given, tags = self._tokens[ATTRIBUTES], self._attributes[:, :2]
        if (is_unread := tags.max(axis=1) == 0).any():
            space, mark, disfluent = (
                np.array([*map(self._strings.add, names)], np.uint64)
                for names in (_SPACE, _MARK, _DISFLUENT)
            )
            tags[is_unread] = space
            words = self._tokens.words[is_unread[self._tokens.words]]
            is_plain = np.repeat(
                [t.view is None for t in tasks], [len(range(*t.bounds)) for t in tasks]
            )
            tags[words] = np.where(is_plain[words, None], mark, disfluent)
        given[:, :2] = np.where(given[:, :2], given[:, :2], tags)
        if entities and self._labels.entities:
            given[:, 2:] = with_entities(given[:, 2:], self._attributes[:, 2:])
        return np.ascontiguousarray(given)


def _confidences_of(task: Task, pieces: list[list[Confidence]]) -> list[Confidence]:
    """A word that the model did not read has its category by rule, and so the confidence 1."""
    found = pieces[0] if task.fragments is None else [joined([own[0] for own in pieces])]
    if len(found[0].words) == task.length:
        return found
    kept = [] if task.view is None else task.view.kept
    widened = np.ones((len(found), task.length), "<f4")
    widened[:, kept] = [confidence.words for confidence in found]
    return [Confidence(own.whole, words) for own, words in zip(found, widened, strict=True)]


def _dependencies_of(
    sentence: SentenceArrays, strings: StringStore, analysis: Analysis
) -> frozenset[object]:
    words = tuple(strings[orth] for orth in sentence.symbols[:, 0].tolist())
    root = build_root(analysis.steps, range(len(words)), is_complete=True)
    return frozenset(dependencies(Derivation(words, root)))
