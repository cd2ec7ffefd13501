"""The sequence encoder, in floats and in integers."""

from collections.abc import Iterator
from typing import Any, cast

import numpy as np
import torch
from torch import Tensor, nn

from spacy_ccg.models.integer import affine, kernels
from spacy_ccg.models.layout import Layout


class BiLSTM(nn.Module):
    """A BiLSTM whose output for a sentence does not depend on the others.

    Packed sequences would give the same, but PyTorch's fast CPU kernels do not take them.
    With `residual`, each layer after the first adds its input to its output.
    """

    def __init__(self, input_width: int, width: int, depth: int, residual: bool = False) -> None:
        super().__init__()
        widths = [input_width, *[width] * (depth - 1)][:depth]
        self.rightward = nn.ModuleList(nn.LSTM(w, width // 2, batch_first=True) for w in widths)
        self.leftward = nn.ModuleList(nn.LSTM(w, width // 2, batch_first=True) for w in widths)
        self.width, self.residual = width if depth else input_width, residual

    def pairs(self) -> Iterator[tuple[Any, Any]]:
        """The two directions of each layer."""
        return cast(Any, zip(self.rightward, self.leftward, strict=True))

    def forward(
        self, vectors: Tensor, layout: Layout, dropout: float = 0.0, rows: Tensor | None = None
    ) -> Tensor:
        """[words, input_width] → [words, width]. With `rows`, the input is `vectors[rows]`."""
        vectors = vectors if rows is None else vectors[rows]
        for depth, pair in enumerate(self.pairs()):
            given = layout.drop(vectors, dropout)
            halves = [
                layout.unpad(lstm(layout.pad(given, is_leftward))[0], is_leftward)
                for is_leftward, lstm in zip((False, True), pair, strict=True)
            ]
            states = torch.cat(halves, dim=1)
            vectors = states + vectors if self.residual and depth else states
        return vectors

    def in_integers(self) -> nn.Module:
        """The twin for predicting."""
        return _IntegerBiLSTM(self) if self.rightward else self


class _IntegerBiLSTM(nn.Module):
    def __init__(self, encoder: BiLSTM) -> None:
        super().__init__()
        self.width, self.residual = encoder.width, encoder.residual
        self.layers = [
            [
                (affine(m.weight_ih_l0, m.bias_ih_l0 + m.bias_hh_l0), affine(m.weight_hh_l0))
                for m in pair
            ]
            for pair in encoder.pairs()
        ]

    def forward(
        self, vectors: Tensor, layout: Layout, dropout: float = 0.0, rows: Tensor | None = None
    ) -> Tensor:
        given, lengths = vectors.contiguous().numpy(), layout.lengths.numpy()
        in_order, half = np.arange(layout.words), self.width // 2
        for depth, pair in enumerate(self.layers):
            states = np.empty((len(in_order), self.width), np.float32)
            places = in_order if depth or rows is None else rows.numpy()
            for side, (read, recur) in enumerate(pair):
                output = states[:, side * half : (side + 1) * half]
                kernels().lstm(recur, read(given), places, lengths, side, output)
            if self.residual and depth:
                states += given
            given = states
        return torch.from_numpy(given)
