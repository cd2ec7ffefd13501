"""Runs `en_core_web_trf`'s transformer without padding, and keeps the layers that we read."""

import copy
import multiprocessing
from collections.abc import Iterable, Iterator
from itertools import groupby
from types import SimpleNamespace
from typing import Any, NamedTuple

import torch
from thinc.api import ArgsKwargs, PyTorchShim
from torch import Tensor, nn

from spacy_ccg.models.cpu import has_fast_bfloat16, one_thread_if_forked
from spacy_ccg.models.integer import IntegerLinear, kernels
from spacy_ccg.models.states import WIDTH

# A middle layer knows more syntax than the last, which spaCy's own components read.
KEPT_LAYERS = (7, 12)
_WIDTH = WIDTH // len(KEPT_LAYERS)
# Enough word pieces for fast matrix products, and few enough for a CPU's cache.
_PIECES = 768
# The start mark, the commonest pieces and the end mark, which stand in for any text.
_SAMPLE = [0, *range(4, 100), 2]


class _Encoder(NamedTuple):
    embeddings: nn.Module
    layers: Iterable[Any]
    device: torch.device


class PackingShim(PyTorchShim):
    """Stands in for the transformer's own shim, and saves and loads the same bytes."""

    _fastest: _Encoder | None = None

    def __getstate__(self) -> dict[str, Any]:
        return self.__dict__ | {"_fastest": None}

    def from_bytes(self, bytes_data: bytes) -> Any:
        """Load the weights."""
        self._fastest = None
        return super().from_bytes(bytes_data)

    def _encoder(self) -> _Encoder:
        """On a GPU if there is one; else in bfloat16 or in integers, whichever the CPU suits."""
        own = self._model.eval().curated_encoder
        if self.device.type != "cpu":
            return _Encoder(own.embeddings, own.layers, self.device)
        # A GPU does not survive a fork.
        is_child = multiprocessing.parent_process() is not None
        if self._fastest is None or (is_child and self._fastest.device != self.device):
            if not is_child and torch.cuda.is_available():
                twin = copy.deepcopy(own).cuda()
                self._fastest = _Encoder(twin.embeddings, twin.layers, torch.device("cuda"))
            else:
                use_integers = kernels() is not None and not has_fast_bfloat16()
                layers = [*_in_integers(own)] if use_integers else own.layers
                self._fastest = _Encoder(own.embeddings, layers, self.device)
        return self._fastest

    @one_thread_if_forked()
    def predict(self, inputs: ArgsKwargs) -> Any:
        """From padded piece ids, [spans, pieces], to the padded states of the kept layers."""
        embeddings, layers, device = self._encoder()
        ids = inputs.args[0].to(device)
        present = ids != self._model.curated_encoder.padding_idx
        lengths, size = present.sum(1).tolist(), _PIECES if device.type == "cpu" else ids.numel()
        kept = torch.zeros(len(KEPT_LAYERS), *ids.shape, _WIDTH, device=device)
        with torch.no_grad(), torch.autocast("cpu", enabled=has_fast_bfloat16()):
            for spans in _packs(lengths, size):
                rows, places = present[spans].nonzero(as_tuple=True)
                states = embeddings(ids[spans], None, None)[rows, places]
                for depth, layer in enumerate(layers, start=1):
                    attended = _attend(layer, states, [lengths[span] for span in spans])
                    states = _feed_forward(layer, attended)
                    if depth in KEPT_LAYERS:
                        output = kept[KEPT_LAYERS.index(depth)]
                        output[rows.new_tensor(spans)[rows], places] = states.float()
        return SimpleNamespace(all_outputs=list(kept.to(self.device)))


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
