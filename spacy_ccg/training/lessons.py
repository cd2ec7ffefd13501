"""Training sentences in the form that a component learns from fastest."""

import random
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

import numpy as np
from spacy.strings import StringStore
from spacy.tokens import Doc
from spacy.training import Example

from spacy_ccg.formats.tokens import Token
from spacy_ccg.grammar import Derivation
from spacy_ccg.grammar.derivation import build_root
from spacy_ccg.models.inputs import SentenceArrays
from spacy_ccg.pipeline.component import CCGComponent
from spacy_ccg.pipeline.corpus import example_of
from spacy_ccg.pipeline.entities import entity_tag, read_entity_tag
from spacy_ccg.pipeline.training import Gold, read_gold
from spacy_ccg.training.pairs import Pair, pair_doc

Vary = Callable[[Pair, random.Random], Pair]
# The share of a corpus's sentences that are varied, if any are.
VARIED = 0.5


class Lesson(NamedTuple):
    """A sentence, and the example that it is from if the model has a tok2vec layer to read that."""

    gold: Gold
    example: Example | None = None


def read_lessons(component: CCGComponent, docs: Iterable[Doc]) -> Iterator[Lesson]:
    """The sentences of Docs that have derivations."""
    for doc in docs:
        example = example_of(doc, component.reads_trees) if component.model.layers else None
        yield from (Lesson(gold, example) for gold in read_gold(example or Example(doc, doc)))


def lessons_of(component: CCGComponent, pairs: Iterable[Pair]) -> list[Lesson]:
    """The same for sentences with their derivations."""
    return list(read_lessons(component, (pair_doc(component.vocab, pair) for pair in pairs)))


def varied(lesson: Lesson, vary: Vary, strings: StringStore, chance: random.Random) -> Lesson:
    """The lesson or a variant. One with an example or with only fragments stays as it is."""
    gold = lesson.gold
    if lesson.example is not None or not gold.is_complete or chance.random() >= VARIED:
        return lesson
    pair = _as_pair(gold, strings)
    variant = vary(pair, chance)
    return lesson if variant is pair else Lesson(_as_gold(variant, gold, strings))


def _as_pair(gold: Gold, strings: StringStore) -> Pair:
    sentence = gold.sentence
    rows = zip(sentence.symbols.tolist(), gold.attributes.tolist(), strict=True)
    tokens = [
        Token(
            strings[form], "", strings[pos], strings[tag], head, strings[label],
            entity=entity_tag(strings[entity], iob),
        )
        for ((form, _, _, label), (tag, pos, entity, iob)), head in zip(
            rows, sentence.heads.tolist(), strict=True
        )
    ]  # fmt: skip
    root = build_root(gold.steps, range(len(tokens)), is_complete=True)
    return Pair(tokens, Derivation(tuple(token.form for token in tokens), root))


def _as_gold(pair: Pair, original: Gold, strings: StringStore) -> Gold:
    add, tokens = strings.add, pair.tokens
    entities = (read_entity_tag(token.entity) for token in tokens)
    table = np.array(
        [
            (add(t.form), add(t.pos), add(t.tag), add(t.label), add(entity), iob)
            for t, (entity, iob) in zip(tokens, entities, strict=True)
        ],
        np.uint64,
    )
    heads, is_parsed = np.array([token.head for token in tokens]), original.sentence.is_parsed
    sentence = SentenceArrays(np.arange(len(tokens)), table[:, :4], heads, is_parsed)
    steps = list(pair.derivation.root.steps())
    candidates = original.candidates if steps == original.steps else None
    return Gold(sentence, steps, True, table[:, [2, 1, 4, 5]], candidates)
