"""Runs `en_core_web_trf`'s transformer without padding, and keeps the layers that we read."""

import copy
import os
from collections.abc import Iterator
from itertools import groupby
from types import SimpleNamespace
from typing import Any

import torch
from thinc.api import ArgsKwargs, PyTorchShim
from torch import Tensor, nn

from spacy_ccg.models.cpu import has_fast_bfloat16, has_gpu, one_thread_if_forked
from spacy_ccg.models.integer import IntegerLinear, kernels
from spacy_ccg.models.states import WIDTH

# A middle layer knows more syntax than the last, which spaCy's own components read.
KEPT_LAYERS = (7, 12)
_WIDTH = WIDTH // len(KEPT_LAYERS)
# Enough word pieces for fast matrix products, and few enough for a CPU's cache.
_PIECES = 768
# The start mark, the commonest pieces and the end mark, which stand in for any text.
_SAMPLE = [0, *range(4, 100), 2]


class PackingShim(PyTorchShim):
    """Stands in for the transformer's own shim, and saves and loads the same bytes."""

    # A copy on a GPU with the process that made it, and the layers that suit this CPU.
    _on_gpu: tuple[int, nn.Module | None] | None = None
    _layers: list[Any] | None = None

    def __getstate__(self) -> dict[str, Any]:
        return self.__dict__ | {"_on_gpu": None, "_layers": None}

    def from_bytes(self, bytes_data: bytes) -> Any:
        """Load the weights."""
        self._on_gpu = self._layers = None
        return super().from_bytes(bytes_data)

    def _gpu_encoder(self, own: nn.Module) -> nn.Module | None:
        if self.device.type != "cpu":
            return own
        if self._on_gpu is None or self._on_gpu[0] != os.getpid():
            self._on_gpu = os.getpid(), copy.deepcopy(own).cuda() if has_gpu() else None
        return self._on_gpu[1]

    @one_thread_if_forked()
    @torch.no_grad()
    def predict(self, inputs: ArgsKwargs) -> Any:
        """From padded piece ids, [spans, pieces], to the padded states of the kept layers."""
        own, ids = self._model.eval().curated_encoder, inputs.args[0]
        if (encoder := self._gpu_encoder(own)) is None:
            return SimpleNamespace(all_outputs=list(self._packed(own, ids)))
        # On a GPU, padding costs less than many small steps would.
        device = next(encoder.parameters()).device
        with torch.autocast("cuda", enabled=device.type == "cuda"):
            outputs = encoder(ids.to(device)).all_outputs
        kept = [outputs[layer].to(self.device, torch.float32) for layer in KEPT_LAYERS]
        return SimpleNamespace(all_outputs=kept)

    def _packed(self, own: Any, ids: Tensor) -> Tensor:
        """In bfloat16 or in integers, whichever suits the CPU."""
        if self._layers is None:
            use_integers = kernels() is not None and not has_fast_bfloat16()
            self._layers = list(_in_integers(own) if use_integers else own.layers)
        present = ids != own.padding_idx
        lengths, kept = present.sum(1).tolist(), torch.zeros(len(KEPT_LAYERS), *ids.shape, _WIDTH)
        with torch.autocast("cpu", enabled=has_fast_bfloat16()):
            for spans in _packs(lengths):
                rows, places = present[spans].nonzero(as_tuple=True)
                states = own.embeddings(ids[spans], None, None)[rows, places]
                for depth, layer in enumerate(self._layers, start=1):
                    attended = _attend(layer, states, [lengths[span] for span in spans])
                    states = _feed_forward(layer, attended)
                    if depth in KEPT_LAYERS:
                        output = kept[KEPT_LAYERS.index(depth)]
                        output[rows.new_tensor(spans)[rows], places] = states.float()
        return kept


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


def _packs(lengths: list[int]) -> Iterator[list[int]]:
    """The spans' numbers, by length, in lists of about `_PIECES` pieces."""
    pack, pieces = [], 0
    for span in sorted(range(len(lengths)), key=lengths.__getitem__):
        pack.append(span)
        pieces += lengths[span]
        if pieces >= _PIECES:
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
