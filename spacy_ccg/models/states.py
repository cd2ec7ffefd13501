"""The thinc layers through which a converter reads `en_core_web_trf`'s hidden states."""

from collections.abc import Callable
from typing import Any

import numpy as np
from spacy.tokens import Doc
from spacy.util import registry
from thinc.api import Model, to_numpy
from thinc.types import Floats2d

from spacy_ccg.errors import CCGError

# A training Doc may bring its states in its user data, as the bytes of `pack_states`.
STORED = "ccg_states"
WIDTH = 2 * 768


@registry.architectures("spacy_ccg.PackedSpans.v1")
def build_packed_spans(stride: int, window: int, batch_size: int) -> Callable[[Model], Model]:
    """The transformer's strided spans, computed by `PackingShim`."""
    strided = registry.architectures.get("spacy-curated-transformers.WithStridedSpans.v1")

    def wrap(transformer: Model) -> Model:
        from spacy_ccg.models.transformer import PackingShim

        own: Any = transformer.shims[0]
        transformer.shims[0] = PackingShim(own._model)
        spans: Model = strided(stride, window, batch_size)(transformer)
        return spans

    return wrap


@registry.architectures("spacy_ccg.TransformerStates.v1")
def build_transformer_states() -> Model[list[Doc], list[Floats2d]]:
    """A tok2vec layer without weights: for each token, the mean states of its word pieces."""
    return Model("transformer_states", _forward, dims={"nO": WIDTH}, attrs={"is_fixed": True})


def _forward(model: Model, docs: list[Doc], is_train: bool) -> tuple[list[Floats2d], Callable]:
    return [model.ops.asarray2f(token_states(doc)) for doc in docs], lambda gradient: []


def token_states(doc: Doc) -> Any:
    """Tokens × `WIDTH`. White space has zeros."""
    if STORED in doc.user_data:
        return unpack_states(doc.user_data[STORED])
    states = np.zeros((len(doc), WIDTH), np.float32)
    if not doc.text.strip():
        return states
    output = doc._.trf_data if Doc.has_extension("trf_data") else None
    layers: Any = getattr(output, "all_outputs", ())
    if len(layers) != 2 or len(layers[0].lengths) != len(doc):
        raise CCGError(
            "the weights 'accurate' read the transformer of spacy_ccg.load('accurate'). Enable it, "
            "and put anything that merges or splits tokens after the converter"
        )
    lengths = to_numpy(layers[0].lengths)
    pieces, words = np.hstack([to_numpy(layer.dataXd) for layer in layers]), lengths > 0
    sums = np.add.reduceat(pieces, (lengths.cumsum() - lengths)[words])
    states[words] = sums / lengths[words, None]
    return states


def pack_states(states: Any) -> bytes:
    """One byte for each number."""
    import torch

    return torch.from_numpy(states).to(torch.float8_e4m3fn).view(torch.uint8).numpy().tobytes()


def unpack_states(packed: bytes) -> Any:
    """The inverse of `pack_states`, to within a sixteenth of each number."""
    import torch

    values = torch.arange(256, dtype=torch.uint8).view(torch.float8_e4m3fn).float().numpy()
    return values.take(np.frombuffer(packed, np.uint8)).reshape(-1, WIDTH)
