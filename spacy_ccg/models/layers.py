"""Embeddings and the sequence encoder."""

import torch
from torch import Tensor, nn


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


def drop(vectors: Tensor, rate: float) -> Tensor:
    """Dropout on [sentences, words, width], with one mask for all the words of a sentence."""
    if not rate:
        return vectors
    return vectors * nn.functional.dropout(torch.ones_like(vectors[:, :1]), rate)


class BiLSTM(nn.Module):
    """A BiLSTM over padded sentences, whose output does not depend on the padding.

    Packed sequences would give the same, but PyTorch's fast CPU kernels do not take them.
    """

    def __init__(self, input_width: int, width: int, depth: int) -> None:
        super().__init__()
        widths = [input_width, *[width] * (depth - 1)][:depth]
        self.rightward = nn.ModuleList(nn.LSTM(w, width // 2, batch_first=True) for w in widths)
        self.leftward = nn.ModuleList(nn.LSTM(w, width // 2, batch_first=True) for w in widths)
        self.width = width if depth else input_width

    def forward(self, vectors: Tensor, lengths: Tensor, dropout: float) -> Tensor:
        """[sentences, words, input_width] → [sentences, words, width]"""
        count, longest = vectors.shape[:2]
        mirrored = (lengths[:, None] - 1 - torch.arange(longest, device=lengths.device)) % longest
        mirrored = (
            mirrored + longest * torch.arange(count, device=lengths.device)[:, None]
        ).ravel()

        def mirror(padded: Tensor) -> Tensor:
            return padded.flatten(0, 1).index_select(0, mirrored).view(count, longest, -1)

        for rightward, leftward in zip(self.rightward, self.leftward, strict=True):
            vectors = drop(vectors, dropout)
            halves = rightward(vectors)[0], mirror(leftward(mirror(vectors))[0])
            vectors = torch.cat(halves, dim=2)
        return vectors
