"""Embeddings, and the plain layers that can predict in integers."""

import torch
from torch import Tensor, nn

from spacy_ccg.models.integer import IntegerLinear

# Standardised states are divided by this, to be about as large as the embeddings beside them.
_SHRINK = 4


class KeyedEmbedding(nn.Module):
    """An embedding for each of a fixed set of hashes. All others share row 0."""

    keys: Tensor

    def __init__(self, count: int, width: int) -> None:
        super().__init__()
        self.register_buffer("keys", torch.zeros(count, dtype=torch.int64))
        self.table = nn.Embedding(count + 1, width)
        nn.init.normal_(self.table.weight, std=0.1)
        nn.init.zeros_(self.table.weight[0])

    def forward(self, keys: Tensor, forget: float = 0.0) -> Tensor:
        """[...] → [..., width]. A share `forget` of the keys is treated as unknown."""
        return self.table(_rows(self.keys, keys, forget))


class StaticEmbedding(nn.Module):
    """The same with pretrained vectors. They stay fixed, so words unseen in training fit in."""

    keys: Tensor
    table: Tensor

    def __init__(self, count: int, width: int) -> None:
        super().__init__()
        self.register_buffer("keys", torch.zeros(count, dtype=torch.int64))
        self.register_buffer("table", torch.zeros(count + 1, width))

    def forward(self, keys: Tensor, forget: float) -> Tensor:
        """[words] → [words, width]"""
        return self.table.index_select(0, _rows(self.keys, keys, forget))


def _rows(known_keys: Tensor, keys: Tensor, forget: float) -> Tensor:
    rows = torch.searchsorted(known_keys, keys.contiguous()).clamp(max=len(known_keys) - 1)
    known = known_keys[rows] == keys
    if forget:
        known &= torch.rand(keys.shape, device=keys.device) >= forget
    return (rows + 1) * known


class WordEmbedding(nn.Module):
    """A word's own vector beside the sum of those for its shape and affixes."""

    def __init__(self, words: int, word_width: int, affix_rows: int, affix_width: int) -> None:
        super().__init__()
        self.words = KeyedEmbedding(words, word_width)
        self.affixes = nn.EmbeddingBag(affix_rows, affix_width, mode="sum")
        nn.init.normal_(self.affixes.weight, std=0.05)

    def forward(self, keys: Tensor, forget: float) -> Tensor:
        """[words, 1 + affixes] → [words, word_width + affix_width]"""
        affixes = self.affixes(keys[:, 1:] % self.affixes.num_embeddings)
        return torch.cat([self.words(keys[:, 0], forget), affixes], dim=1)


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
