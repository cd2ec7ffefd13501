"""The trainable component behind `ccg_parser` and `ccg_converter`."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from itertools import accumulate
from typing import Any

import numpy as np
from spacy.language import Language
from spacy.pipeline import TrainablePipe
from spacy.tokens import Doc
from spacy.training import Example, validate_examples, validate_get_examples
from spacy.util import load_model
from spacy.vocab import Vocab
from thinc.api import Optimizer, set_dropout_rate

from spacy_ccg.decoding import Decoder, SearchSettings
from spacy_ccg.errors import CCGError
from spacy_ccg.grammar import Grammar
from spacy_ccg.models.architectures import (
    Batch,
    ScoringModel,
    extend_model,
    initialize_model,
)
from spacy_ccg.models.cpu import one_thread_if_forked
from spacy_ccg.pipeline.boundaries import bundled_boundaries, find_boundaries
from spacy_ccg.pipeline.confidence import Calibration
from spacy_ccg.pipeline.constraints import ConstraintSettings
from spacy_ccg.pipeline.exercises import GROUP_WORDS, Exercise, make_exercises
from spacy_ccg.pipeline.labels import ATTRIBUTES, Labels
from spacy_ccg.pipeline.prediction import Findings, Prediction
from spacy_ccg.pipeline.records import replace_records
from spacy_ccg.pipeline.storage import DEFAULT_WEIGHTS, read_files
from spacy_ccg.pipeline.table import TokenTable
from spacy_ccg.pipeline.tasks import plan_tasks
from spacy_ccg.pipeline.training import Gold, read_gold
from spacy_ccg.pipeline.weighted import WeightedComponent
from spacy_ccg.pipeline.weights import bundled_folder

SAMPLE_DOCS = 100


class CCGComponent(WeightedComponent, TrainablePipe):
    """Gives each sentence a derivation. It is the converter if its model reads dependency trees."""

    def __init__(
        self,
        vocab: Vocab,
        model: ScoringModel,
        name: str,
        weights: str | None,
        search: SearchSettings,
        constraints: ConstraintSettings,
        max_length: int,
        tag_beta: float,
        integers: bool,
        entities: bool,
        scorer: Callable[..., dict[str, Any]] | None,
    ) -> None:
        if max_length < 1:
            raise CCGError(f"max_length must be positive, not {max_length}")
        if not 0 <= tag_beta <= 1:
            raise CCGError(f"tag_beta must be from 0 to 1, not {tag_beta}")
        self.tag_beta, self.integers, self.entities = tag_beta, integers, entities
        self.vocab, self.model, self.name, self.scorer = vocab, model, name, scorer
        self._start_with(weights)
        self.cfg: dict[str, Any] = {}
        self.search, self.constraints, self.max_length = search, constraints, max_length
        self._decoder: Decoder | None = None
        self._knows_its_data = False

    @property
    def decoder(self) -> Decoder:
        """The decoder for the present grammar and `search` settings."""
        grammar, decoder = self.grammar, self._decoder
        if decoder is None or decoder.grammar is not grammar:
            decoder = self._decoder = Decoder(grammar, self.search)
        elif decoder.settings != self.search:
            decoder = self._decoder = decoder.with_settings(self.search)
        return decoder

    @one_thread_if_forked()
    def initialize(
        self,
        get_examples: Callable[[], Iterable[Example]],
        *,
        nlp: Language | None = None,
        min_count: int = 1,
        vectors: str | None = None,
        base: str | None = None,
    ) -> None:
        """Start training, with the categories and rules seen `min_count` times or more.

        Without any derivations in the examples, a component that has weights keeps them.

        Args:
            vectors: A pipeline whose word vectors a new model takes a small copy of.
            base: "bundled", or a pipeline whose component of this name to go on from.
        """
        validate_get_examples(get_examples, "CCGComponent.initialize")
        if base is not None:
            if base == "bundled":
                folder = bundled_folder(self.model.name, self.weights or DEFAULT_WEIGHTS)
                self._take(read_files(folder))
            else:
                trained: Any = load_model(base).get_pipe(self.name)
                self._take(trained.to_files())
            self.extend(get_examples, min_count)
            return
        docs, golds = _survey(get_examples())
        if golds or self._why_no_weights():
            self.start_afresh(golds, docs, min_count, vectors)
        else:
            self._trained()
        self._knows_its_data = True

    @one_thread_if_forked()
    def start_afresh(
        self, golds: Sequence[Gold], docs: list[Doc], min_count: int, vectors: str | None
    ) -> None:
        """Take random weights that suit these sentences. `docs` is a sample for a tok2vec layer."""
        grammar = _grammar_of(golds, min_count)
        self._check_grammar(grammar, min_count)
        labels, strings = Labels(grammar), self.vocab.strings
        if not self.reads_trees:
            columns = (np.concatenate([gold.attributes[:, i] for gold in golds]) for i in range(3))
            ids = (np.unique(column).tolist() for column in columns)
            *tags, entities = (tuple(sorted(strings[s] for s in own if s)) for own in ids)
            labels = Labels(grammar, tuple(tags), entities=entities)
        pretrained = None
        if vectors is not None:
            pretrained = load_model(vectors, config={"nlp": {"pipeline": []}}).vocab
        sizes = len(grammar.supertags), labels.attribute_sizes
        initialize_model(self.model, strings, docs, [g.sentence for g in golds], *sizes, pretrained)
        self._labels, self._knows_its_data = labels, True
        self._mark_as_trained()

    def _check_grammar(self, grammar: Grammar, min_count: int) -> None:
        if not grammar.supertags:
            raise CCGError(
                f"{self.name} found no category with {min_count} or more uses in the training data"
            )

    def extend(self, get_examples: Callable[[], Iterable[Example]], min_count: int = 1) -> None:
        """Keep the weights, and add the examples' categories, rules and common words."""
        self.extend_to(_survey(get_examples())[1], min_count)

    @one_thread_if_forked()
    def extend_to(
        self, golds: Sequence[Gold], min_count: int = 1, keep_grammar: bool = True
    ) -> None:
        """The same for sentences that are already read; or with only their categories and rules."""
        labels = self._trained()
        if not golds:
            raise CCGError(f"{self.name} found no derivations in the training data")
        grammar = _grammar_of(golds, min_count)
        if keep_grammar:
            grammar = labels.grammar.extended(grammar)
        else:
            self._check_grammar(grammar, min_count)
            labels = replace(labels, calibration=Calibration())
        columns = [labels.supertag_columns.get(tag, -1) for tag in grammar.supertags]
        sentences = [gold.sentence for gold in golds]
        extend_model(self.model, sentences, self.vocab.strings, columns)
        self._labels, self._knows_its_data = replace(labels, grammar=grammar), True
        self._mark_as_trained()

    @one_thread_if_forked()
    def prepare(self) -> None:
        """Do now what the first Doc would wait for."""
        self.decoder  # noqa: B018
        shim: Any = self.model.shims[0]
        shim.predictor(self.integers)
        if not self.reads_trees:
            bundled_boundaries()

    @one_thread_if_forked()
    def find_sentences(self, docs: Sequence[Doc]) -> TokenTable:
        """The parser sets any boundaries that the Docs lack. The converter's are in the parse."""
        tokens = TokenTable(docs)
        if not self.reads_trees:
            find_boundaries(tokens, self.constraints)
        elif any(not doc.has_annotation("DEP") and doc.text.strip() for doc in docs):
            raise CCGError(
                f"{self.name} needs a dependency parse, and this Doc has none. Add a 'parser' "
                "before it, as in spacy.load('en_core_web_sm').add_pipe('ccg_converter'), or "
                "use 'ccg_parser', which needs no parse."
            )
        return tokens

    @one_thread_if_forked()
    def predict(self, docs: Sequence[Doc]) -> list[Prediction]:
        """Decode the Docs' sentences."""
        labels = self._trained()
        for language in {doc.lang_ for doc in docs}:
            self._check_language(language)
        if not docs:
            return []
        tokens = self.find_sentences(docs)
        tasks = plan_tasks(tokens, self.max_length, self.constraints, labels.grammar)
        findings = Findings(tokens, labels, self.decoder, self.tag_beta)
        findings.add(self.model, tasks, self.constraints.obey, self.integers)
        return findings.by_doc(tasks, self.entities)

    def set_annotations(self, docs: Sequence[Doc], predictions: list[Prediction]) -> None:
        """Store the derivations, and the parser's tags and entities."""
        for doc, (records, attributes) in zip(docs, predictions, strict=True):
            replace_records(doc, records)
            if attributes is not None and len(doc):
                doc.from_array(ATTRIBUTES, attributes)

    @one_thread_if_forked()
    def update(
        self,
        examples: Iterable[Example],
        *,
        drop: float = 0.0,
        sgd: Optimizer | None = None,
        losses: dict[str, float] | None = None,
    ) -> dict[str, float]:
        """Learn from the examples' derivations. The loss is the mean for a word."""
        losses = {} if losses is None else losses
        losses.setdefault(self.name, 0.0)
        examples = list(examples)
        validate_examples(examples, "CCGComponent.update")
        docs = [example.predicted for example in examples]
        offsets = accumulate(map(len, docs), initial=0)
        golds = [gold for pair in zip(examples, offsets, strict=False) for gold in read_gold(*pair)]
        if golds:
            losses[self.name] += self.learn(self.exercises(golds), docs, drop)
            if sgd is not None:
                self.finish_update(sgd)
        return losses

    def exercises(
        self, golds: Sequence[Gold], softness: float = 0.0, group_words: int = GROUP_WORDS
    ) -> list[Exercise]:
        """The sentences as `learn` takes them. `make_exercises` explains the arguments."""
        labels = self._trained()
        if not self._knows_its_data:
            self._check_supertags(golds)
        return make_exercises(self.model, labels, golds, self.vocab.strings, softness, group_words)

    @one_thread_if_forked()
    def learn(self, exercises: Sequence[Exercise], docs: Sequence[Doc], drop: float) -> float:
        """Add to the gradient, and give the loss. Only a tok2vec layer needs the `docs`."""
        self._mark_as_trained()
        set_dropout_rate(self.model, drop)
        scores, backprop = self.model.begin_update(Batch([own.group for own in exercises], docs))
        losses = [own.loss(found) for own, found in zip(exercises, scores, strict=True)]
        backprop(losses)
        return sum(loss.item() for loss in losses)

    def _check_supertags(self, golds: Sequence[Gold]) -> None:
        """spaCy does not initialize a sourced component, so it has not seen the new data."""
        seen = {tag for gold in golds for tag in gold.supertags}
        if new := sorted(seen - self._trained().supertag_columns.keys()):
            raise CCGError(
                f"{self.name} does not have the category {new[0]}, and could never learn it. Call "
                "extend() first. In a config, use 'factory' in place of 'source', and set "
                f"initialize.components.{self.name}.base."
            )


def _survey(examples: Iterable[Example]) -> tuple[list[Doc], list[Gold]]:
    """A few of the examples' Docs, and all their sentences."""
    docs: list[Doc] = []
    golds: list[Gold] = []
    for example in examples:
        if len(docs) < SAMPLE_DOCS:
            docs.append(example.predicted)
        golds += read_gold(example)
    return docs, golds


def _grammar_of(golds: Sequence[Gold], min_count: int) -> Grammar:
    return Grammar.from_steps(((gold.steps, gold.is_complete) for gold in golds), min_count)
