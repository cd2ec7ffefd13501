"""The network that decides whether a sentence starts at a word, from the words around it."""

import torch
from torch import Tensor, nn

from spacy_ccg.models.embeddings import WordEmbedding

# How many words it reads before the word, and from the word on.
BEFORE, AFTER = 6, 5
# The number of values that a word's place in the layout can have.
PLACES = 256
_WORD_WIDTH, _AFFIX_ROWS, _PLACE_WIDTH, _HIDDEN = 20, 8192, 8, 96


class BoundaryNetwork(nn.Module):
    """Two layers over a window of embeddings. So many `words` have an embedding of their own."""

    def __init__(self, words: int) -> None:
        super().__init__()
        self.embedding = WordEmbedding(words, _WORD_WIDTH, _AFFIX_ROWS, _WORD_WIDTH)
        self.places = nn.Embedding(PLACES + 1, _PLACE_WIDTH)
        nn.init.normal_(self.places.weight, std=0.1)
        self.hidden = nn.Linear((BEFORE + AFTER) * (2 * _WORD_WIDTH + _PLACE_WIDTH), _HIDDEN)
        self.output = nn.Linear(_HIDDEN, 1)

    def forward(self, words: Tensor, rows: Tensor, places: Tensor, dropout: float = 0.0) -> Tensor:
        """The log odds of a boundary in each window.

        Args:
            words: [distinct words, 6], from `word_keys`.
            rows: [windows, BEFORE + AFTER], the row in `words` of each word.
            places: The same shape, each word's place in the layout; `PLACES` outside the text.
        """
        embedded = nn.functional.embedding(rows, self.embedding(words, dropout))
        given = torch.cat([embedded, self.places(places)], dim=2).flatten(1)
        hidden = self.hidden(nn.functional.dropout(given, dropout) if dropout else given).relu()
        scores: Tensor = self.output(hidden)
        return scores[:, 0]
