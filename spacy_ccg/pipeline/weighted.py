"""Which weights a component has: the bundled ones, trained or loaded ones, or none."""

from dataclasses import asdict, replace
from functools import cached_property
from typing import Any

from safetensors import SafetensorError
from spacy.vocab import Vocab

from spacy_ccg.errors import CCGError
from spacy_ccg.grammar import Grammar
from spacy_ccg.models.architectures import (
    ScoringModel,
    attach_network,
    is_customised,
)
from spacy_ccg.models.cpu import one_thread_if_forked
from spacy_ccg.models.settings import Dimensions
from spacy_ccg.pipeline.confidence import Calibration
from spacy_ccg.pipeline.labels import Labels
from spacy_ccg.pipeline.storage import DEFAULT_WEIGHTS, Stored, suits_language
from spacy_ccg.pipeline.weights import (
    HEADER,
    bundled_folder,
    check_bundled,
    check_files,
    read_header,
    read_settings,
    with_header,
)


class WeightedComponent(Stored):
    """Until it is trained or loaded, it has the bundled weights, which it reads on first use.

    Attributes:
        weights: The name of its bundled weights; None if it has others, or none.
        language: The language that its weights were trained on.
    """

    vocab: Vocab
    model: ScoringModel
    name: str

    def _start_with(self, weights: str | None) -> None:
        if weights is not None:
            check_bundled(self.model.name, weights)
        self.weights, self.language = weights, self.vocab.lang
        self._labels: Labels | None = None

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

    def _mark_as_trained(self) -> None:
        """The weights are now the user's own, and no longer those of a name."""
        self.weights, self.language = None, self.vocab.lang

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
