"""From Docs to decoded sentences: grouping by length, the length limit, and decoding."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray
from spacy.attrs import ORTH
from spacy.strings import StringStore
from spacy.tokens import Doc
from thinc.api import to_numpy

from spacy_ccg.analysis.dependencies import dependencies
from spacy_ccg.decoding import Analysis, Constraint, Decoder, Result
from spacy_ccg.grammar import Derivation, Grammar
from spacy_ccg.grammar.derivation import build_root
from spacy_ccg.models.architectures import Batch, ScoringModel
from spacy_ccg.models.inputs import Sentence, read_sentences
from spacy_ccg.pipeline.asides import Asides, needs_asides
from spacy_ccg.pipeline.candidates import CandidateCollector
from spacy_ccg.pipeline.confidence import Confidence, gather_evidence, joined
from spacy_ccg.pipeline.constraints import (
    ConstrainedSentence,
    ConstraintSettings,
    constrained_sentences,
)
from spacy_ccg.pipeline.labels import ATTRIBUTES, Labels
from spacy_ccg.pipeline.sentences import sentence_bounds, word_positions

Item = TypeVar("Item")

# Enough words for fast matrix products, and few enough that their vectors stay in the cache.
GROUP_WORDS = 2048


class Prediction(NamedTuple):
    """Each sentence's bounds, result, candidates and confidences; tokens × (fine, coarse) tags."""

    bounds: list[tuple[int, int]]
    results: list[Result]
    candidates: list[dict[str, Any]]
    confidences: list[list[Confidence]]
    attributes: NDArray[np.uint64]


def group_by_length(
    items: Sequence[Item], length: Callable[[Item], int], words: int = GROUP_WORDS
) -> list[list[Item]]:
    """Put items of like length together, up to a number of words with their padding."""
    groups: list[list[Item]] = []
    for item in sorted(items, key=length, reverse=True):
        if not groups or (len(groups[-1]) + 1) * length(groups[-1][0]) > words:
            groups.append([])
        groups[-1].append(item)
    return groups


class _Task(NamedTuple):
    """A sentence to decode, as the token positions of one or more pieces.

    Attributes:
        positions: Those of all its words, some of which `view` may keep from the model.
    """

    bounds: tuple[int, int]
    pieces: list[NDArray[np.int64]]
    positions: NDArray[np.int64]
    view: ConstrainedSentence | Asides | None


def predict(
    docs: Sequence[Doc],
    model: ScoringModel,
    labels: Labels,
    decoder: Decoder,
    max_length: int,
    sources: ConstraintSettings,
    tag_beta: float,
    integers: bool,
) -> list[Prediction]:
    """Score and decode every sentence. One past the length limit is taken in pieces."""
    has_tree = model.attrs["settings"].tree is not None
    offsets = np.cumsum([0, *map(len, docs)]).tolist()
    tasks_by_doc = [list(_tasks(doc, max_length, sources, labels.grammar)) for doc in docs]
    attributes = np.zeros((offsets[-1], len(ATTRIBUTES)), dtype=np.uint64)
    sentences: list[Sentence] = []
    constraints: dict[int, list[Constraint]] = {}
    for doc, tasks, offset in zip(docs, tasks_by_doc, offsets, strict=False):
        spellings: dict[int, int] = {}
        for _, pieces, words, view in tasks:
            if isinstance(view, Asides):
                add = doc.vocab.strings.add
                spellings |= {words[place]: add(text) for place, text in view.spellings.items()}
                for place, names in view.tags.items() if any(labels.attributes) else ():
                    attributes[offset + words[place]] = np.array([*map(add, names)], np.uint64)
            elif view is not None and len(pieces) == 1:
                constraints[offset + pieces[0][0]] = view.constraints
        positions = (piece for task in tasks for piece in task.pieces)
        sentences += read_sentences(doc, positions, offset, has_tree, spellings, sources.obey)

    results: dict[int, Result] = {}
    confidences: dict[int, list[Confidence]] = {}
    candidates = CandidateCollector(labels.grammar.supertags, tag_beta)
    groups = group_by_length(sentences, lambda sentence: len(sentence.offsets))
    all_scores = model.predict(Batch(docs, groups, integers)) if groups else ()
    for group, scores in zip(groups, all_scores, strict=True):
        tags, heads, parts_of_speech = map(to_numpy, scores)
        places = np.concatenate([sentence.offsets for sentence in group])
        attributes[places] = labels.best_attributes(parts_of_speech)
        candidates.add(places, tags)
        end, analyses = 0, []
        for sentence in group:
            start, end, first = end, end + len(sentence.offsets), sentence.offsets[0]
            identity = partial(_dependencies_of, sentence, docs[0].vocab.strings)
            results[first] = decoder.decode(
                tags[start:end], heads[start:end], identity, constraints.get(first, ())
            )
            analyses += [(start, analysis) for analysis in results[first].analyses]
        evidence = gather_evidence(tags, analyses, labels.supertag_columns)
        judged = iter(labels.calibration.judge(evidence))
        for first in (sentence.offsets[0] for sentence in group):
            confidences[first] = [next(judged) for _ in results[first].analyses]

    def result_of(task: _Task, offset: int) -> Result:
        result = _join([results[offset + piece[0]] for piece in task.pieces], max_length)
        return result if task.view is None else task.view.finish(result)

    def confidences_of(task: _Task, offset: int) -> list[Confidence]:
        pieces = [confidences[offset + piece[0]] for piece in task.pieces]
        found = pieces[0] if len(pieces) == 1 else [joined([own[0] for own in pieces])]
        if task.view is None:
            return found
        return [_with_hidden_words(own, task.view.kept, len(task.positions)) for own in found]

    placed = list(zip(docs, tasks_by_doc, offsets, strict=False))
    bounds = [(at + t.bounds[0], at + t.bounds[1]) for _, tasks, at in placed for t in tasks]
    packed = iter(candidates.pack(bounds))
    return [
        Prediction(
            [task.bounds for task in tasks],
            [result_of(task, at) for task in tasks],
            [next(packed) for _ in tasks],
            [confidences_of(task, at) for task in tasks],
            attributes[at : at + len(doc)],
        )
        for doc, tasks, at in placed
    ]


def _tasks(
    doc: Doc, max_length: int, sources: ConstraintSettings, grammar: Grammar
) -> Iterator[_Task]:
    bounds = sentence_bounds(doc)
    sentences = word_positions(doc, bounds)
    found = constrained_sentences(doc, sentences, sources, grammar)
    strings, orths = doc.vocab.strings, doc.to_array(ORTH)
    for number, positions in enumerate(sentences):
        view: ConstrainedSentence | Asides | None = found.get(number)
        if view is None and needs_asides(own := orths[positions].tolist(), strings):
            view = Asides([strings[orth] for orth in own])
        kept = positions if view is None else positions[view.kept]
        yield _Task(bounds[number], _cut(kept, max_length), positions, view)


def _cut(positions: NDArray[np.int64], max_length: int) -> list[NDArray[np.int64]]:
    if len(positions) <= max_length:
        return [positions] if len(positions) else []
    # Short pieces: a run this long is seldom one sentence, and search time grows fast with length.
    size = min(max_length, 50)
    return [positions[start : start + size] for start in range(0, len(positions), size)]


def _join(pieces: list[Result], max_length: int) -> Result:
    if len(pieces) == 1:
        return pieces[0]
    best = [piece.analyses[0] for piece in pieces]
    joined = Analysis(
        [step for steps, _ in best for step in steps], sum((a.score for a in best), 0.0)
    )
    too_long = f"the sentence is longer than max_length, {max_length} words"
    return Result([joined], too_long if pieces else "the sentence has no words")


def _with_hidden_words(confidence: Confidence, kept: Sequence[int], length: int) -> Confidence:
    """A word that the model did not read has its category by rule, and so the confidence 1."""
    words = np.ones(length, "<f4")
    words[kept] = confidence.words
    return Confidence(confidence.whole, words)


def _dependencies_of(
    sentence: Sentence, strings: StringStore, analysis: Analysis
) -> frozenset[object]:
    words = tuple(strings[orth] for orth in sentence.symbols[:, 0].tolist())
    root = build_root(analysis.steps, range(len(words)), is_complete=True)
    return frozenset(dependencies(Derivation(words, root)))
