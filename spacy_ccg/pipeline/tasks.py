"""What is to be decoded for each sentence: which words, in what pieces, with what constraints."""

from bisect import bisect
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from spacy.attrs import DEP, ORTH

from spacy_ccg.decoding import Analysis, Result
from spacy_ccg.grammar import Grammar, Rule
from spacy_ccg.grammar.category import atom
from spacy_ccg.pipeline.constraints import (
    ConstrainedSentence,
    ConstraintSettings,
    constrained_sentences,
)
from spacy_ccg.pipeline.table import TokenTable

# A run past the length limit is seldom one sentence, and search time grows fast with length.
_PIECE = 50


class Task(NamedTuple):
    """A sentence, as rows of a `TokenTable`.

    Attributes:
        doc: The number of its Doc in the batch.
        length: The number of its words.
        pieces: The words that the model reads, in one run unless they are too many.
        view: Its constraints, which hide any disfluent words from the model.
        fragments: Why it cannot have one derivation, and the marks that are all that it has.
    """

    doc: int
    bounds: tuple[int, int]
    length: int
    pieces: list[NDArray[np.int64]]
    view: ConstrainedSentence | None
    fragments: Result | None = None

    def result(self, found: list[Result]) -> Result:
        """The sentence's result, from those of its pieces."""
        if self.fragments is None:
            (result,) = found
        else:
            parts = [own.analyses[0] for own in (self.fragments, *found)]
            steps = [step for part in parts for step in part.steps]
            result = Result([Analysis(steps, sum(p.score for p in parts))], self.fragments.reason)
        return result if self.view is None else self.view.finish(result)


def plan_tasks(
    tokens: TokenTable, max_length: int, settings: ConstraintSettings, grammar: Grammar
) -> list[Task]:
    """A task for each sentence of the batch, in order."""
    views: dict[int, ConstrainedSentence] = {}
    if settings.key is not None or (settings.disfluencies and tokens[DEP].any()):
        for doc, offset in zip(tokens.docs, tokens.offsets, strict=False):
            found = constrained_sentences(doc, settings, grammar)
            views |= {offset + start: view for start, view in found.items()}
    bounds, tasks = tokens.sentence_bounds(), []
    for own, (first, last) in zip(bounds, tokens.words.searchsorted(bounds).tolist(), strict=True):
        words, view = tokens.words[first:last], views.get(own[0])
        kept = words if view is None else words[view.kept]
        task = Task(bisect(tokens.offsets, own[0]) - 1, own, len(words), [kept], view)
        if not len(kept) or (view is None and _has_only_marks(tokens, words)):
            marks = (mark if mark in (",", ";", ":") else "." for mark in tokens.texts(kept))
            leaves = Analysis([(atom(mark), Rule.LEAF) for mark in marks], 0.0)
            task = task._replace(pieces=[], fragments=Result([leaves], "the sentence has no words"))
        elif len(kept) > max_length:
            size, cause = min(max_length, _PIECE), f"longer than max_length, {max_length} words"
            task = task._replace(
                pieces=[kept[start : start + size] for start in range(0, len(kept), size)],
                fragments=Result([Analysis([], 0.0)], f"the sentence is {cause}"),
            )
        tasks.append(task)
    return tasks


def _has_only_marks(tokens: TokenTable, words: NDArray[np.int64]) -> bool:
    strings, orths = tokens.docs[0].vocab.strings, tokens[ORTH]
    return not any(any(map(str.isalnum, strings[int(orths[word])])) for word in words)
