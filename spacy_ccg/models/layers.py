"""The plain layers that can predict in integers."""

import torch
from torch import Tensor, nn

from spacy_ccg.models.integer import IntegerLinear

# Standardised states are divided by this, to be about as large as the embeddings beside them.
_SHRINK = 4


class Linear(nn.Linear):
    """A linear layer over [rows, inputs] that can predict in integers."""

    def in_integers(self) -> nn.Module:
        """The twin for predicting."""
        return IntegerLinear(self)


class Projection(nn.Sequential):
    """A linear layer and an ELU."""

    def __init__(self, input_width: int, width: int) -> None:
        super().__init__(nn.Linear(input_width, width), nn.ELU())

    def in_integers(self) -> nn.Module:
        """The twin for predicting."""
        return IntegerLinear(self[0], "elu")


class VectorProjection(nn.Module):
    """Narrows a transformer's states, a few of whose dimensions are far larger than the rest."""

    mean: Tensor
    deviation: Tensor

    def __init__(self, input_width: int, width: int) -> None:
        super().__init__()
        self.register_buffer("mean", torch.zeros(input_width))
        self.register_buffer("deviation", torch.ones(input_width))
        self.projection = Projection(input_width, width)

    def measure(self, vectors: Tensor) -> None:
        """Take the mean and the deviation of each dimension from a sample."""
        self.mean.copy_(vectors.mean(0))
        self.deviation.copy_(vectors.std(0, correction=0) + 0.05)

    def forward(self, vectors: Tensor) -> Tensor:
        """[words, input_width] → [words, width]"""
        projected: Tensor = self.projection((vectors - self.mean) / (_SHRINK * self.deviation))
        return projected
