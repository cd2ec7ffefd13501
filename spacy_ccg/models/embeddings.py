"""Embeddings of words, tags and labels, which are looked up by their hashes.

To predict on a CPU they work on NumPy's views of the weights. For one sentence, PyTorch would take
several times as long over so many small steps.
"""

from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from spacy_ccg.models.inputs import syntax_keys
from spacy_ccg.models.settings import TreeSettings

_FARTHEST_HEAD = 8
_NO_TAGS = *syntax_keys(1, ""), *syntax_keys(2, "")


def _fastest(tensor: Tensor) -> tuple[Any, Any]:
    """The library to work in, and the tensor as one of its arrays."""
    if tensor.is_cpu and not torch.is_grad_enabled():
        return np, tensor.detach().numpy()
    return torch, tensor


def _look_up(table: Tensor, rows: Any) -> Any:
    if isinstance(rows, Tensor):
        return nn.functional.embedding(rows, table)
    return table.detach().numpy().take(rows, 0)


def _rows(known_keys: Tensor, keys: Any, forget: float = 0.0) -> Any:
    """Each key's place among the sorted known ones, counting from 1; 0 if it is not there."""
    xp, known = _fastest(known_keys)
    places = xp.searchsorted(known, keys.ravel()).reshape(keys.shape) % len(known)
    rows = (places + 1) * (known[places] == keys)
    return rows * (torch.rand(keys.shape, device=keys.device) >= forget) if forget else rows


class KeyedEmbedding(nn.Module):
    """An embedding for each of a fixed set of hashes. All others share row 0."""

    keys: Tensor

    def __init__(self, count: int, width: int) -> None:
        super().__init__()
        self.register_buffer("keys", torch.zeros(count, dtype=torch.int64))
        self.table = nn.Embedding(count + 1, width)
        nn.init.normal_(self.table.weight, std=0.1)
        nn.init.zeros_(self.table.weight[0])

    def forward(self, keys: Tensor) -> Tensor:
        """[...] → [..., width]"""
        return torch.as_tensor(_look_up(self.table.weight, _rows(self.keys, _fastest(keys)[1])))


class StaticEmbedding(nn.Module):
    """The same with pretrained vectors. They stay fixed, so words unseen in training fit in."""

    keys: Tensor
    table: Tensor

    def __init__(self, count: int, width: int) -> None:
        super().__init__()
        self.register_buffer("keys", torch.zeros(count, dtype=torch.int64))
        self.register_buffer("table", torch.zeros(count + 1, width))

    def forward(self, keys: Tensor, forget: float) -> Tensor:
        """[words, 1 + affixes] → [words, width]. A share `forget` is treated as unknown."""
        rows = _rows(self.keys, _fastest(keys)[1][:, 0], forget)
        return torch.as_tensor(_look_up(self.table, rows))


class WordEmbedding(nn.Module):
    """A word's own vector beside the sum of those for its shape and affixes."""

    def __init__(self, words: int, word_width: int, affix_rows: int, affix_width: int) -> None:
        super().__init__()
        self.words = KeyedEmbedding(words, word_width)
        self.affixes = nn.Embedding(affix_rows, affix_width)
        nn.init.normal_(self.affixes.weight, std=0.05)

    def forward(self, keys: Tensor, forget: float) -> Tensor:
        """[words, 1 + affixes] → [words, word_width + affix_width]"""
        (xp, hashes), words, affixes = _fastest(keys), self.words, self.affixes.weight
        own = _look_up(words.table.weight, _rows(words.keys, hashes[:, 0], forget))
        parts = _look_up(affixes, hashes[:, 1:] % len(affixes)).sum(1)
        return torch.as_tensor(xp.concatenate([own, parts], axis=1))


class SyntaxEmbedding(nn.Module):
    """Embeds the input tree's tags and labels, which have the same keys."""

    def __init__(self, settings: TreeSettings, symbols: int) -> None:
        super().__init__()
        self.tags = KeyedEmbedding(symbols, settings.pos_width)
        self.labels = KeyedEmbedding(symbols, settings.label_width)
        self.distances = nn.Embedding(2 * _FARTHEST_HEAD + 1, settings.label_width)
        nn.init.normal_(self.distances.weight, std=0.1)
        # What is added for a parser's tree. It starts at 0, so without such trees it does nothing.
        widths = settings.pos_width + settings.label_width
        self.doubt = nn.Parameter(torch.zeros(widths)) if settings.mends else None
        self.shortcuts = settings.shortcuts
        self.width = settings.pos_width + settings.label_width * settings.shortcuts

    def forward(self, keys: Tensor, heads: Tensor, parsed: Tensor) -> tuple[Tensor, Tensor]:
        """[words, 6] → the input for the BiLSTM, and that for the TreeLSTM."""
        (xp, hashes), known = _fastest(keys), self.tags.keys
        rows, blank = _rows(known, hashes), _rows(known, _fastest(keys.new_tensor(_NO_TAGS))[1])
        # A tag from some other tag set counts as no tag.
        tag_rows = xp.where(rows[:, :4] > 0, rows[:, :4], blank)
        tags = _look_up(self.tags.table.weight, tag_rows).sum(1)
        labels = _look_up(self.labels.table.weight, rows[:, 4:]).sum(1)
        if self.doubt is not None:
            doubt, width = _fastest(parsed)[1][:, None] * _fastest(self.doubt)[1], tags.shape[1]
            tags, labels = tags + doubt[:, :width], labels + doubt[:, width:]
        if self.shortcuts:
            distances = heads - torch.arange(len(heads), device=heads.device)
            near = _fastest(distances)[1].clip(-_FARTHEST_HEAD, _FARTHEST_HEAD)
            labels = labels + _look_up(self.distances.weight, near + _FARTHEST_HEAD)
            tags = xp.concatenate([tags, labels], axis=1)
        return torch.as_tensor(tags), torch.as_tensor(labels)
