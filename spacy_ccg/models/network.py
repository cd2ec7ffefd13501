"""The network behind both components. The converter's has a tree encoder too."""

from dataclasses import replace

import torch
from torch import Tensor, nn

from spacy_ccg.models.biaffine import HeadScorer, TagScorer
from spacy_ccg.models.embeddings import StaticEmbedding, SyntaxEmbedding, WordEmbedding
from spacy_ccg.models.layers import Linear, VectorProjection
from spacy_ccg.models.layout import Layout
from spacy_ccg.models.lstm import BiLSTM
from spacy_ccg.models.settings import Dimensions, NetworkSettings
from spacy_ccg.models.tree_lstm import BiTreeLSTM
from spacy_ccg.models.vectors import StaticVectors


class Network(nn.Module):
    """Scores each word's supertag, head-first head and part of speech."""

    def __init__(self, settings: NetworkSettings, sizes: Dimensions) -> None:
        super().__init__()
        self.sizes, tree = sizes, settings.tree
        self.embedding = None
        if settings.word_width + settings.affix_width:
            self.embedding = WordEmbedding(
                sizes.words, settings.word_width, settings.affix_rows, settings.affix_width
            )
        self.syntax = SyntaxEmbedding(tree, sizes.symbols) if tree else None
        self.vectors: nn.Module = nn.Identity()
        if settings.vector_width:
            self.vectors = VectorProjection(sizes.vectors, settings.vector_width)
        width = (
            settings.word_width + settings.affix_width + (settings.vector_width or sizes.vectors)
        )
        self.static = None
        if sizes.static_words:
            self.static = StaticEmbedding(sizes.static_words, settings.static_width)
            width += settings.static_width
        width += self.syntax.width if self.syntax else 0
        self.sequence = BiLSTM(width, settings.width, settings.depth, settings.residual)
        width = self.sequence.width
        self.tree = BiTreeLSTM(width + tree.label_width, tree.width) if tree else None
        self.shortcuts = tree is not None and tree.shortcuts
        width = tree.width + width * self.shortcuts if tree else width
        self.heads = HeadScorer(width, settings.head_width, self.shortcuts)
        self.tags = TagScorer(width, settings.tag_width, sizes.supertags, settings.bilinear_tags)
        self.attributes = Linear(width, sum(sizes.attributes)) if sizes.attributes else None

    def set_keys(self, words: list[int], symbols: list[int], static: StaticVectors | None) -> None:
        """Say which words, tags and labels have embeddings."""
        if self.static is not None and static is not None:
            self.static.keys.copy_(torch.tensor(static.keys))
            self.static.table[1:] = torch.from_numpy(static.table)
        if self.embedding is not None:
            self.embedding.words.keys.copy_(torch.tensor(sorted(words)))
        if self.syntax is not None:
            for table in (self.syntax.tags, self.syntax.labels):
                table.keys.copy_(torch.tensor(sorted(symbols)))

    def grown(self, supertags: list[int], words: list[int]) -> tuple[Dimensions, dict[str, Tensor]]:
        """The sizes and weights for more words and other supertags.

        Args:
            supertags: The present column of each; -1 for a new one, which starts as unlikely.
        """
        state, output = self.state_dict(), self.tags.output
        weight = nn.functional.pad(output.weight.data, (0, 0, 0, 1))
        bias = nn.functional.pad(output.bias.data, (0, 1), value=float(output.bias.data.min()))
        state["tags.output.weight"], state["tags.output.bias"] = weight[supertags], bias[supertags]
        count = self.sizes.words
        if self.embedding is not None:
            table = self.embedding.words
            keys = torch.cat([table.keys, table.keys.new_tensor(words)]).unique()
            state["embedding.words.keys"], count = keys, len(keys)
            state["embedding.words.table.weight"] = torch.cat(
                [table.table.weight[:1], table(keys)]
            ).data
        return replace(self.sizes, supertags=len(supertags), words=count), state

    def forward(
        self,
        lengths: Tensor,
        words: Tensor,
        rows: Tensor,
        vectors: Tensor | None = None,
        syntax: Tensor | None = None,
        shape: Tensor | None = None,
        parsed: Tensor | None = None,
        dropout: float = 0.0,
    ) -> tuple[Tensor, Tensor, Tensor]:
        """Score sentences that are laid end to end.

        Args:
            lengths: [sentences]
            words: [distinct words, 6], from `word_keys`.
            rows: [words], the row of each in `words`.
            vectors: [words, sizes.vectors], from a tok2vec layer.
            syntax: [words, 6], from `syntax_keys`.
            shape: [words, 3], from `tree_shape`.
            parsed: [words], 1 where the tree is a statistical parser's, and 0 where it is gold.

        Returns:
            The three arrays of `Scores`.
        """
        layout = Layout(lengths)
        # Most words are repeats, which a network that reads nothing else need embed only once.
        is_lexical = not dropout and vectors is None and self.syntax is None
        words = words if is_lexical else words[rows]
        inputs = [] if vectors is None else [self.vectors(vectors)]
        if self.embedding is not None:
            inputs.append(self.embedding(words, forget=dropout / 2))
        if self.static is not None:
            inputs.append(self.static(words, forget=dropout / 4))
        if self.syntax is not None and shape is not None:
            for_sequence, for_tree = self.syntax(syntax, shape[:, 0], parsed)
            inputs.append(for_sequence)
        given = torch.cat(inputs, dim=1)
        encoded = self.sequence(given, layout, dropout, rows if is_lexical else None)
        encoded, boundaries = layout.drop(encoded, dropout), None
        if self.tree is not None and shape is not None:
            labelled = torch.cat([encoded, for_tree], dim=1)
            over_tree = layout.drop(self.tree(labelled, shape[:, 0], shape[:, 1]), dropout)
            encoded = torch.cat([over_tree, encoded], dim=1) if self.shortcuts else over_tree
            boundaries = shape[:, 2]

        heads = self.heads(encoded, layout, boundaries)
        # The first word has no head; all its scores are equal, so it is paired with itself.
        tags = self.tags(encoded, layout.rows(heads.argmax(1)))
        return tags.log_softmax(1), heads.log_softmax(1), self._attributes(encoded)

    def _attributes(self, encoded: Tensor) -> Tensor:
        if self.attributes is None:
            return encoded[:, :0].float()
        groups = self.attributes(encoded).float().split(list(self.sizes.attributes), dim=1)
        return torch.cat([group.log_softmax(1) for group in groups], dim=1)
