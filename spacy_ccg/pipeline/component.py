"""The trainable component behind `ccg_parser` and `ccg_converter`."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import asdict, replace
from functools import cached_property
from itertools import accumulate
from typing import Any

import numpy as np
from safetensors import SafetensorError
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
from spacy_ccg.grammar import Grammar
from spacy_ccg.models.architectures import (
    Batch,
    ScoringModel,
    attach_network,
    extend_model,
    initialize_model,
    is_customised,
)
from spacy_ccg.models.cpu import one_thread_if_forked
from spacy_ccg.models.settings import Dimensions
from spacy_ccg.pipeline.confidence import Calibration
from spacy_ccg.pipeline.constraints import ConstraintSettings
from spacy_ccg.pipeline.labels import ATTRIBUTES, Labels
from spacy_ccg.pipeline.prediction import Prediction, group_by_length, predict
from spacy_ccg.pipeline.records import write_records
from spacy_ccg.pipeline.sentences import segment
from spacy_ccg.pipeline.storage import DEFAULT_WEIGHTS, Stored, read_files, suits_language
from spacy_ccg.pipeline.training import Gold, loss_and_gradient, read_gold, survey
from spacy_ccg.pipeline.weights import (
    HEADER,
    bundled_folder,
    check_bundled,
    check_files,
    read_header,
    read_settings,
    with_header,
)


class CCGComponent(Stored, TrainablePipe):
    """Gives each sentence a derivation. It is the converter if its model reads dependency trees.

    Until it is trained or loaded, it has the bundled weights that `weights` names.
    """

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
        if weights is not None:
            check_bundled(model.name, weights)
        self.weights, self.language = weights, vocab.lang
        self.tag_beta, self.integers = tag_beta, integers
        self.vocab, self.model, self.name, self.scorer = vocab, model, name, scorer
        self.cfg: dict[str, Any] = {}
        self.search, self.constraints, self.max_length = search, constraints, max_length
        self._labels: Labels | None = None
        self._decoder: Decoder | None = None
        self._knows_its_data = False

    @property
    def reads_trees(self) -> bool:
        """Whether this is the converter."""
        return self.model.attrs["settings"].tree is not None

    @property
    def grammar(self) -> Grammar:
        """The categories and rules that the model uses."""
        return self._trained().grammar

    @property
    def calibration(self) -> Calibration:
        """What turns the network's probabilities into confidences. It is saved with the weights."""
        return self._trained().calibration

    @calibration.setter
    def calibration(self, calibration: Calibration) -> None:
        self._labels = replace(self._trained(), calibration=calibration)

    @property
    def labels(self) -> tuple[str, ...]:
        """The supertags; none if there are no weights."""
        if self._labels is not None:
            return tuple(map(str, self._labels.grammar.supertags))
        # spaCy asks while it loads a pipeline, so this must not wait for the bundled network.
        return () if self._why_no_weights() else tuple(self._bundled["grammar"]["supertags"])

    @property
    def decoder(self) -> Decoder:
        """The decoder for the present grammar and `search` settings."""
        grammar, decoder = self.grammar, self._decoder
        if decoder is None or decoder.grammar is not grammar:
            decoder = self._decoder = Decoder(grammar, self.search)
        elif decoder.settings != self.search:
            decoder = self._decoder = decoder.with_settings(self.search)
        return decoder

    @cached_property
    def _bundled(self) -> dict[str, Any]:
        folder = bundled_folder(self.model.name, self.weights or DEFAULT_WEIGHTS)
        return read_header({HEADER: (folder / HEADER).read_bytes()})

    def _why_no_weights(self) -> str | None:
        """None if the component has weights, or can take the bundled ones."""
        if self._labels is not None:
            return None
        if self.weights is None:
            return "its setting 'weights' names none. Train it first."
        header, weights = self._bundled, f"the bundled weights {self.weights!r}"
        if not suits_language(header["language"], self.vocab.lang):
            return (
                f"{weights} are for the language {header['language']!r}, and the pipeline's is "
                f"{self.vocab.lang!r}. Train it on a treebank of that language first."
            )
        if bool(self.model.layers) != bool(header["sizes"]["vectors"]) or (
            is_customised(self.model) and read_settings(header) != self.model.attrs["configured"]
        ):
            return f"{weights} do not fit its 'model'. Train it first, or leave 'model' out."
        return None

    def _trained(self) -> Labels:
        if cause := self._why_no_weights():
            raise CCGError(f"{self.name} has no weights: {cause}")
        if self._labels is None and self.weights is not None:
            self.from_disk(bundled_folder(self.model.name, self.weights))
        assert self._labels is not None
        return self._labels

    def _check_language(self, language: str) -> None:
        if not suits_language(self.language, language):
            raise CCGError(
                f"{self.name} was trained on the language {self.language!r}, not on {language!r}"
            )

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

    def _mark_as_trained(self) -> None:
        """The weights are now the user's own, and no longer those of a name."""
        self.weights, self.language = None, self.vocab.lang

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

    @one_thread_if_forked()
    def to_files(self, half: bool = False) -> dict[str, bytes]:
        """The grammar and the weights; `half` stores these as 16-bit numbers."""
        if self._why_no_weights():
            return with_header({}, {})
        labels = self._trained()
        shim: Any = self.model.shims[0]
        header = {
            "name": self.weights,
            "language": self.language,
            "settings": asdict(self.model.attrs["settings"]),
            "sizes": asdict(shim.network.sizes),
        }
        files = {"weights.safetensors": shim.weights(half)}
        if tok2vec := self.model.maybe_get_ref("tok2vec"):
            files["tok2vec"] = tok2vec.to_bytes()
        return with_header(header | labels.to_dict(), files)

    def from_files(self, files: dict[str, bytes]) -> None:
        """The inverse of `to_files`."""
        self._take(files)
        self._check_language(self.vocab.lang)

    @one_thread_if_forked()
    def _take(self, files: dict[str, bytes]) -> None:
        """Load weights of any shape and language."""
        header = read_header(files)
        check_files(header, files)
        if "settings" not in header:
            self.weights, self._labels = None, None
            return
        settings, sizes = read_settings(header), Dimensions(**header["sizes"])
        if (settings.tree is not None) != self.reads_trees:
            raise CCGError(f"these weights are not those of a {self.model.name}")
        if bool(sizes.vectors) != bool(self.model.layers):
            raise CCGError(f"of {self.name} and these weights, only one has a tok2vec layer")
        shim = attach_network(self.model, settings, sizes)
        try:
            shim.load_weights(files["weights.safetensors"])
        except (SafetensorError, RuntimeError) as error:
            raise CCGError(f"weights.safetensors is damaged or does not fit ({error})") from None
        if tok2vec := self.model.maybe_get_ref("tok2vec"):
            tok2vec.from_bytes(files["tok2vec"])
        self._labels = Labels.from_dict(header)
        self.weights, self.language = header["name"], header["language"] or self.vocab.lang


def _length(gold: Gold) -> int:
    return len(gold.sentence.offsets)
