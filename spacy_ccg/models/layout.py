"""Where each sentence lies among words that are laid end to end."""

from functools import cached_property

import torch
from torch import Tensor, nn


class Layout:
    """Moves rows between [words, ...] and the padded [sentences, longest, ...]."""

    def __init__(self, lengths: Tensor) -> None:
        self.lengths, self.shape = lengths, (len(lengths), int(lengths.max()))
        self.sentence_of = torch.repeat_interleave(lengths)
        self.first_of = (lengths.cumsum(0) - lengths)[self.sentence_of]
        self._places = torch.arange(len(self.first_of), device=lengths.device) - self.first_of
        self._slots = self.sentence_of * self.shape[1] + self._places

    @cached_property
    def _mirrored_slots(self) -> Tensor:
        return self._slots + self.lengths[self.sentence_of] - 1 - 2 * self._places

    def pad(self, flat: Tensor, mirrored: bool = False) -> Tensor:
        """Give each sentence a row, with zeros after its words. `mirrored` reverses the words."""
        padded = flat.new_zeros(self.shape[0] * self.shape[1], *flat.shape[1:])
        slots = self._mirrored_slots if mirrored else self._slots
        return padded.index_copy_(0, slots, flat).unflatten(0, self.shape)

    def unpad(self, padded: Tensor, mirrored: bool = False) -> Tensor:
        """The inverse of `pad`."""
        slots = self._mirrored_slots if mirrored else self._slots
        return padded.flatten(0, 1).index_select(0, slots)

    def drop(self, vectors: Tensor, rate: float) -> Tensor:
        """Dropout on [words, width], with one mask for all the words of a sentence."""
        if not rate:
            return vectors
        masks = nn.functional.dropout(vectors.new_ones(self.shape[0], vectors.shape[1]), rate)
        return vectors * masks.index_select(0, self.sentence_of)
