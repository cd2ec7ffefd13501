"""Runs `en_core_web_trf`'s transformer without padding, and keeps the layers that we read."""

from collections.abc import Iterator
from itertools import groupby
from types import SimpleNamespace
from typing import Any

import torch
from thinc.api import ArgsKwargs, PyTorchShim
from torch import Tensor, nn

from spacy_ccg.models.cpu import has_fast_bfloat16
from spacy_ccg.models.integer import IntegerLinear, kernels

# A middle layer knows more syntax than the last, which spaCy's own components read.
KEPT_LAYERS = (7, 12)
# Enough word pieces for fast matrix products, and few enough for a CPU's cache.
_PIECES_ON_CPU = 768
# The start mark, the commonest pieces and the end mark, which stand in for any text.
_SAMPLE = [0, *range(4, 100), 2]


class PackingShim(PyTorchShim):
    """Stands in for the transformer's own shim, and saves and loads the same bytes."""

    _fast_layers: Any = None

    def __getstate__(self) -> dict[str, Any]:
        return self.__dict__ | {"_fast_layers": None}

    def from_bytes(self, bytes_data: bytes) -> "PackingShim":
        """Load the weights."""
        self._fast_layers = None
        return super().from_bytes(bytes_data)

    def layers(self) -> Any:
        """The layers in the fastest kind of number that this machine has."""
        encoder = self._model.eval().curated_encoder
        if self.device.type != "cpu":
            return encoder.layers
        if self._fast_layers is None:
            use_integers = kernels() is not None and not has_fast_bfloat16()
            self._fast_layers = [*_in_integers(encoder)] if use_integers else encoder.layers
        return self._fast_layers

    def predict(self, inputs: ArgsKwargs) -> Any:
        """From padded piece ids, [spans, pieces], to the padded states of the kept layers."""
        (ids,), layers = inputs.args, self.layers()
        encoder, is_on_cpu = self._model.curated_encoder, ids.device.type == "cpu"
        present = ids != encoder.padding_idx
        lengths = present.sum(1).tolist()
        with torch.no_grad(), torch.autocast("cpu", enabled=has_fast_bfloat16()):
            width = encoder.embeddings(ids[:1, :1], None, None).shape[2]
            kept = [torch.zeros(*ids.shape, width, device=ids.device) for _ in KEPT_LAYERS]
            for spans in _packs(lengths, _PIECES_ON_CPU if is_on_cpu else ids.numel()):
                rows, places = present[spans].nonzero(as_tuple=True)
                states = encoder.embeddings(ids[spans], None, None)[rows, places]
                for depth, layer in enumerate(layers, start=1):
                    attended = _attend(layer, states, [lengths[span] for span in spans])
                    states = _feed_forward(layer, attended)
                    if depth in KEPT_LAYERS:
                        output = kept[KEPT_LAYERS.index(depth)]
                        output[rows.new_tensor(spans)[rows], places] = states.float()
        return SimpleNamespace(all_outputs=kept)


class _Centred(nn.Module):
    """A linear layer in integers that first subtracts the usual value of each input.

    A few of the states' dimensions are always large, and would leave the others too few bits.
    """

    def __init__(self, layer: nn.Linear, sample: Tensor, activation: str | None = None) -> None:
        super().__init__()
        self.centre = sample.mean(0)
        shifted = SimpleNamespace(weight=layer.weight, bias=layer(self.centre))
        self.layer = IntegerLinear(shifted, activation)

    def forward(self, vectors: Tensor) -> Any:
        return self.layer(vectors - self.centre)


@torch.no_grad()
def _in_integers(encoder: Any) -> Iterator[Any]:
    sample = encoder.embeddings(torch.tensor([_SAMPLE]), None, None)[0]
    for layer in encoder.layers:
        attended, ffn = _attend(layer, sample, [len(sample)]), layer.ffn
        yield SimpleNamespace(
            mha=SimpleNamespace(
                num_heads=layer.mha.num_heads,
                input=_Centred(layer.mha.input, sample),
                output=IntegerLinear(layer.mha.output),
            ),
            ffn=nn.Sequential(
                _Centred(ffn.intermediate, attended, "gelu"), IntegerLinear(ffn.output)
            ),
            attn_output_layernorm=layer.attn_output_layernorm,
            ffn_output_layernorm=layer.ffn_output_layernorm,
        )
        sample = _feed_forward(layer, attended)


def _packs(lengths: list[int], size: int) -> Iterator[list[int]]:
    """The spans' numbers, by length, in lists of about `size` pieces."""
    pack, pieces = [], 0
    for span in sorted(range(len(lengths)), key=lengths.__getitem__):
        pack.append(span)
        pieces += lengths[span]
        if pieces >= size:
            yield pack
            pack, pieces = [], 0
    if pack:
        yield pack


def _attend(layer: Any, states: Tensor, lengths: list[int]) -> Any:
    """The first half of a layer, over spans that are laid end to end, [pieces, width]."""
    runs = [(length, len(list(run))) for length, run in groupby(lengths)]
    projected = layer.mha.input(states).split([length * count for length, count in runs])
    attended = []
    for (length, count), part in zip(runs, projected, strict=True):
        heads = part.view(count, length, 3, layer.mha.num_heads, -1).permute(2, 0, 3, 1, 4)
        mixed = nn.functional.scaled_dot_product_attention(*heads)
        attended.append(mixed.transpose(1, 2).reshape(count * length, -1))
    return layer.attn_output_layernorm(states + layer.mha.output(torch.cat(attended)))


def _feed_forward(layer: Any, states: Tensor) -> Any:
    return layer.ffn_output_layernorm(states + layer.ffn(states))
