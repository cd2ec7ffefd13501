"""Where each sentence lies among words that are laid end to end."""

from functools import cached_property

import torch
from torch import Tensor, nn


class Layout:
    """Moves rows between [words, ...] and the padded [sentences, longest, ...]."""

    def __init__(self, lengths: Tensor) -> None:
        counts = lengths.tolist()
        self.lengths, self.shape, self.words = lengths, (len(counts), max(counts)), sum(counts)
        # One sentence alone, as a server sends it, has no padding.
        self._is_full = self.words == self.shape[0] * self.shape[1]

    @cached_property
    def _sentence_of(self) -> Tensor:
        return torch.repeat_interleave(self.lengths, output_size=self.words)

    @cached_property
    def _first_of(self) -> Tensor:
        return (self.lengths.cumsum(0) - self.lengths)[self._sentence_of]

    @cached_property
    def _places(self) -> Tensor:
        return torch.arange(self.words, device=self.lengths.device) - self._first_of

    @cached_property
    def _slots(self) -> Tensor:
        return self._sentence_of * self.shape[1] + self._places

    @cached_property
    def _mirrored_slots(self) -> Tensor:
        return self._slots + self.lengths[self._sentence_of] - 1 - 2 * self._places

    def rows(self, places: Tensor) -> Tensor:
        """From a place in its own sentence, for each word, to that word's row."""
        return places if self.shape[0] == 1 else self._first_of + places

    def pad(self, flat: Tensor, mirrored: bool = False) -> Tensor:
        """Give each sentence a row, with zeros after its words. `mirrored` reverses the words."""
        if mirrored or not self._is_full:
            padded = flat.new_zeros(self.shape[0] * self.shape[1], *flat.shape[1:])
            flat = padded.index_copy_(0, self._mirrored_slots if mirrored else self._slots, flat)
        return flat.reshape(*self.shape, *flat.shape[1:])

    def unpad(self, padded: Tensor, mirrored: bool = False) -> Tensor:
        """The inverse of `pad`."""
        flat = padded.flatten(0, 1)
        if mirrored or not self._is_full:
            return flat.index_select(0, self._mirrored_slots if mirrored else self._slots)
        return flat

    def drop(self, vectors: Tensor, rate: float) -> Tensor:
        """Dropout on [words, width], with one mask for all the words of a sentence."""
        if not rate:
            return vectors
        masks = nn.functional.dropout(vectors.new_ones(self.shape[0], vectors.shape[1]), rate)
        return vectors * masks.index_select(0, self._sentence_of)
