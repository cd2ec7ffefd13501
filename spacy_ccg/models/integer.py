"""Layers that predict in 8-bit integers, about three times as fast on x86 CPUs.

A layer opts in with a method `in_integers`, which gives its faster twin.
"""

import copy
import sys
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from typing import Any

import torch
from torch import Tensor, nn

from spacy_ccg.models.cpu import cpu_features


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


def in_integers(module: nn.Module) -> nn.Module:
    """A copy that shares the embeddings, but does not follow later changes to other weights."""
    if make_twin := getattr(module, "in_integers", None):
        twin: nn.Module = make_twin()
        return twin
    twin = copy.copy(module)
    twin._modules = {name: in_integers(child) for name, child in module.named_children()}
    return twin


def affine(weight: Tensor, bias: Tensor | None = None) -> Any:
    """The kernel for `rows @ weight.T + bias`."""
    bias = weight.new_zeros(len(weight)) if bias is None else bias
    return kernels().Affine(weight.detach().numpy(), bias.detach().numpy())


class IntegerLinear(nn.Module):
    """A linear layer over [rows, inputs], and then any `activation`: "elu" or "gelu"."""

    def __init__(self, layer: Any, activation: str | None = None) -> None:
        super().__init__()
        self.affine = affine(layer.weight, layer.bias)
        self.activate = activation and getattr(kernels(), activation)

    def forward(self, vectors: Tensor) -> Tensor:
        """[rows, inputs] → [rows, outputs]"""
        output = self.affine(vectors.contiguous().numpy())
        if self.activate:
            self.activate(output.reshape(-1))
        return torch.from_numpy(output)
