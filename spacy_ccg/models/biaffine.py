"""The scorers for heads and supertags."""

from functools import lru_cache

import torch
from torch import Tensor, nn

from spacy_ccg.models.layers import Linear, Projection
from spacy_ccg.models.layout import Layout

# Far below any real score, but finite, so that a row with no candidate still normalises.
_IMPOSSIBLE = -1e4
_BRACKETINGS = 9


class HeadScorer(nn.Module):
    """`r_i' W r_j + w' r_j` for word i and each candidate head j before it."""

    def __init__(self, input_width: int, width: int, reads_brackets: bool) -> None:
        super().__init__()
        self.child = Projection(input_width, width)
        self.head = Projection(input_width, width)
        self.bilinear = Linear(width, width)
        self.brackets = Linear(width, _BRACKETINGS) if reads_brackets else None

    def forward(self, vectors: Tensor, layout: Layout, boundaries: Tensor | None) -> Tensor:
        """[words, input_width] → logits, [words, longest sentence]"""
        child = self.child(vectors)
        heads = layout.pad(self.head(vectors)).transpose(1, 2)
        logits = (layout.pad(self.bilinear(child)) @ heads).float()
        not_before = _not_before(layout.shape[1], logits.device)
        if self.brackets is not None and boundaries is not None:
            fits = _bracketing(layout.pad(boundaries), not_before)
            logits = logits + layout.pad(self.brackets(child)).float().gather(2, fits)
        return layout.unpad(logits.masked_fill(not_before, _IMPOSSIBLE))


@lru_cache(maxsize=128)
@torch.inference_mode(False)
def _not_before(length: int, device: torch.device) -> Tensor:
    """For word i and word j, whether j is i or comes after it."""
    return torch.ones(length, length, dtype=torch.bool, device=device).triu()


def _bracketing(boundaries: Tensor, not_before: Tensor) -> Tensor:
    """Classify each span from j to i by how well it fits the phrases of the input tree.

    A span fits if no boundary inside it is higher in the tree than those at its two ends.
    """
    depths = boundaries[:, None, :].masked_fill(not_before, boundaries.shape[1])
    inside = depths.flip(2).cummin(2).values.flip(2).roll(-1, 2)
    at_end = (inside - boundaries[:, :, None]).sign() + 1
    at_start = (inside - boundaries[:, None, :]).sign() + 1
    return 3 * at_end + at_start


class TagScorer(nn.Module):
    """`q_i' W_c q_h + v_c' q_i + u_c' q_h + b_c` for word i, its head h and each supertag c."""

    def __init__(self, input_width: int, width: int, supertags: int, bilinear: bool) -> None:
        super().__init__()
        self.word = Projection(input_width, width)
        self.head = Projection(input_width, width)
        self.bilinear = bilinear
        self.output = Linear(2 * width + (width * width if bilinear else width), supertags)

    def forward(self, vectors: Tensor, heads: Tensor) -> Tensor:
        """[words, input_width], and each word's head → logits, [words, supertags]"""
        word, head = self.word(vectors), self.head(vectors).index_select(0, heads)
        pair = (word[:, :, None] * head[:, None, :]).flatten(1) if self.bilinear else word * head
        return self.output(torch.cat([word, head, pair], dim=1)).float()
