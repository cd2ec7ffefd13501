"""The trainable component behind `ccg_parser` and `ccg_converter`."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from itertools import accumulate
from typing import Any

import numpy as np
from spacy.attrs import IS_SPACE
from spacy.language import Language
from spacy.pipeline import TrainablePipe
from spacy.tokens import Doc
from spacy.training import Example, validate_examples, validate_get_examples
from spacy.util import load_model
from spacy.vocab import Vocab
from thinc.api import Optimizer, set_dropout_rate

from spacy_ccg.decoding import Decoder, SearchSettings
from spacy_ccg.errors import CCGError
from spacy_ccg.models.architectures import (
    Batch,
    ScoringModel,
    extend_model,
    initialize_model,
)
from spacy_ccg.models.cpu import one_thread_if_forked
from spacy_ccg.pipeline.constraints import ConstraintSettings
from spacy_ccg.pipeline.labels import ATTRIBUTES, Labels
from spacy_ccg.pipeline.prediction import Prediction, group_by_length, predict
from spacy_ccg.pipeline.records import write_records
from spacy_ccg.pipeline.sentences import segment
from spacy_ccg.pipeline.storage import DEFAULT_WEIGHTS, read_files
from spacy_ccg.pipeline.training import Gold, loss_and_gradient, read_gold, survey
from spacy_ccg.pipeline.weighted import WeightedComponent
from spacy_ccg.pipeline.weights import (
    bundled_folder,
)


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
        scorer: Callable[..., dict[str, Any]] | None,
    ) -> None:
        if max_length < 1:
            raise CCGError(f"max_length must be positive, not {max_length}")
        if not 0 <= tag_beta <= 1:
            raise CCGError(f"tag_beta must be from 0 to 1, not {tag_beta}")
        self.tag_beta, self.integers = tag_beta, integers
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
        docs, sentences, attributes, grammar = survey(get_examples(), min_count)
        self._knows_its_data = True
        if not sentences and not self._why_no_weights():
            self._trained()
            return
        if not grammar.supertags:
            raise CCGError(
                f"{self.name} found no category with {min_count} or more uses in the training data"
            )
        names: tuple[tuple[str, ...], ...] = ((), ())
        if not self.reads_trees:
            columns = (np.unique(column).tolist() for column in np.concatenate(attributes).T)
            names = tuple(tuple(sorted(self.vocab.strings[s] for s in ids if s)) for ids in columns)
        self._labels = Labels(grammar, names)
        self._mark_as_trained()
        counts = tuple(len(group) for group in names if group)
        pretrained = None
        if vectors is not None:
            pretrained = load_model(vectors, config={"nlp": {"pipeline": []}}).vocab
        initialize_model(self.model, docs, sentences, len(grammar.supertags), counts, pretrained)

    @one_thread_if_forked()
    def extend(self, get_examples: Callable[[], Iterable[Example]], min_count: int = 1) -> None:
        """Keep the weights, and add the examples' categories, rules and common words."""
        labels, found = self._trained(), survey(get_examples(), min_count)
        if not found.sentences:
            raise CCGError(f"{self.name} found no derivations in the training data")
        self._labels = replace(labels, grammar=labels.grammar.extended(found.grammar))
        extend_model(self.model, found.sentences, self.vocab.strings, len(self.grammar.supertags))
        self._knows_its_data = True
        self._mark_as_trained()

    @one_thread_if_forked()
    def prepare(self) -> None:
        """Do now what the first Doc would wait for."""
        self.decoder  # noqa: B018
        shim: Any = self.model.shims[0]
        shim.predictor(self.integers)

    def find_sentences(self, doc: Doc) -> None:
        """The parser finds any boundaries that a Doc lacks. The converter's are in the parse."""
        if not self.reads_trees:
            segment(doc, self.constraints.spans(doc))
        elif not doc.has_annotation("DEP") and doc.text.strip():
            raise CCGError(
                f"{self.name} needs a dependency parse, and this Doc has none. Add a 'parser' "
                "before it, as in spacy.load('en_core_web_sm').add_pipe('ccg_converter'), or "
                "use 'ccg_parser', which needs no parse."
            )

    @one_thread_if_forked()
    def predict(self, docs: Sequence[Doc]) -> list[Prediction]:
        """Decode the Docs' sentences."""
        labels = self._trained()
        for doc in docs:
            self._check_language(doc.lang_)
            self.find_sentences(doc)
        settings = self.max_length, self.constraints, self.tag_beta, self.integers
        return predict(docs, self.model, labels, self.decoder, *settings)

    def set_annotations(self, docs: Sequence[Doc], predictions: list[Prediction]) -> None:
        """Store the derivations, and give tags to the tokens that have none."""
        names = [name for group in self._trained().attributes for name in group]
        symbols = [self.vocab.strings.add(name) for name in ("_SP", "SPACE", "XX", "X", *names)]
        for doc, found in zip(docs, predictions, strict=True):
            write_records(doc, found.bounds, found.results, found.candidates, found.confidences)
            attributes = found.attributes
            if names and len(doc):
                if not attributes.all():
                    # The model sees neither disfluent words nor white space.
                    attributes[~attributes.any(axis=1)] = symbols[2:4]
                    attributes[doc.to_array(IS_SPACE) != 0] = symbols[:2]
                given = doc.to_array(ATTRIBUTES)
                doc.from_array(ATTRIBUTES, np.where(given, given, attributes))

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
        if not golds:
            return losses
        labels = self._trained()
        if not self._knows_its_data:
            self._check_supertags(golds)
        self._mark_as_trained()
        groups = group_by_length(golds, _length, 4096)
        set_dropout_rate(self.model, drop)
        sentences = [[gold.sentence for gold in group] for group in groups]
        all_scores, backprop = self.model.begin_update(Batch(docs, sentences))
        gradients, scale = [], 1 / sum(map(_length, golds))
        for group, scores in zip(groups, all_scores, strict=True):
            loss, gradient = loss_and_gradient(self.model.ops, labels, group, scores, scale)
            losses[self.name] += loss
            gradients.append(gradient)
        backprop(gradients)
        if sgd is not None:
            self.finish_update(sgd)
        return losses

    def _check_supertags(self, golds: list[Gold]) -> None:
        """spaCy does not initialize a sourced component, so it has not seen the new data."""
        seen = {leaf.category for gold in golds for leaf in gold.root.leaves()}
        if new := sorted(seen - self._trained().supertag_columns.keys()):
            raise CCGError(
                f"{self.name} does not have the category {new[0]}, and could never learn it. Call "
                "extend() first. In a config, use 'factory' in place of 'source', and set "
                f"initialize.components.{self.name}.base."
            )


def _length(gold: Gold) -> int:
    return len(gold.sentence.offsets)
