"""A copy of a network that predicts in 16-bit integers, about twice as fast on x86 CPUs."""

import copy
import sys
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from typing import Any, cast

import numpy as np
import torch
from torch import Tensor, nn

from spacy_ccg.models.cpu import cpu_features
from spacy_ccg.models.layers import BiLSTM


@cache
def kernels() -> Any:
    """The extension for this CPU; None if PyTorch's own 32-bit layers are the faster."""
    capability = torch.backends.cpu.get_cpu_capability()
    # Microsoft's compiler takes none of the flags that the extensions need to be fast.
    if capability not in ("AVX2", "AVX512") or sys.platform == "win32":
        return None
    names = ["avx2"]
    if capability == "AVX512" and "avx512_vnni" in cpu_features():
        names.insert(0, "avx512")
    modules = (f"{__package__}._kernels_{name}" for name in names)
    return next((import_module(module) for module in modules if find_spec(module)), None)


def _affine(weight: Tensor, bias: Tensor | None) -> Any:
    bias = weight.new_zeros(len(weight)) if bias is None else bias
    return kernels().Affine(weight.detach().numpy(), bias.detach().numpy())


class _Linear(nn.Module):
    def __init__(self, layer: nn.Linear) -> None:
        super().__init__()
        self.affine = _affine(layer.weight, layer.bias)

    def forward(self, vectors: Tensor) -> Tensor:
        rows = vectors.contiguous().numpy().reshape(-1, self.affine.inputs)
        return torch.from_numpy(self.affine(rows).reshape(*vectors.shape[:-1], self.affine.outputs))


class _ELU(nn.Module):
    def forward(self, vectors: Tensor) -> Tensor:
        kernels().elu(vectors.view(-1).numpy())
        return vectors


class _BiLSTM(nn.Module):
    """The first layer reads each distinct vector once: most of a batch's words are repeats."""

    def __init__(self, encoder: BiLSTM) -> None:
        super().__init__()
        first, *others = cast(Any, zip(encoder.rightward, encoder.leftward, strict=True))
        self.width = encoder.width
        self.readers = [_affine(m.weight_ih_l0, m.bias_ih_l0 + m.bias_hh_l0) for m in first]
        self.layers = [[_affine(m.weight_hh_l0, None) for m in first]]
        self.layers += [
            [
                _affine(torch.cat([m.weight_ih_l0, m.weight_hh_l0], 1), m.bias_ih_l0 + m.bias_hh_l0)
                for m in pair
            ]
            for pair in others
        ]

    def forward(self, vectors: Tensor, lengths: Tensor, dropout: float) -> Tensor:
        words = vectors.flatten(0, 1).contiguous().numpy()
        whole_rows = words.view(f"V{words.strides[0]}")[:, 0]
        _, firsts, rows = np.unique(whole_rows, return_index=True, return_inverse=True)
        distinct, rows = words[firsts], rows.reshape(vectors.shape[:2])
        states = np.empty((*rows.shape, 0), np.float32)
        for depth, pair in enumerate(self.layers):
            inputs, states = states, np.zeros((*rows.shape, self.width), np.float32)
            for side, half in enumerate(np.split(states, 2, axis=2)):
                known = () if depth else (self.readers[side](distinct), rows)
                kernels().lstm(pair[side], inputs, lengths.numpy(), side, half, *known)
        return torch.from_numpy(states)


def in_integers(module: nn.Module) -> nn.Module:
    """The copy shares the embeddings, but does not follow later changes to the other weights."""
    if isinstance(module, nn.Linear):
        return _Linear(module)
    if isinstance(module, nn.ELU):
        return _ELU()
    if isinstance(module, BiLSTM) and module.rightward:
        return _BiLSTM(module)
    twin = copy.copy(module)
    twin._modules = {name: in_integers(child) for name, child in module.named_children()}
    return twin
