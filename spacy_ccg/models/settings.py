"""The shape of a network."""

from dataclasses import dataclass


@dataclass(frozen=True)
class TreeSettings:
    """The converter's use of the dependency tree.

    Attributes:
        pos_width: The size of the part-of-speech embedding.
        label_width: The size of the dependency label embedding.
        width: The output size of the TreeLSTM, both directions together.
        shortcuts: Also show the BiLSTM the labels, and the scorers the BiLSTM's output and the
            tree's bracketing. The published model has none of these.
        mends: Learn to treat a statistical parser's trees otherwise than gold ones.
    """

    pos_width: int
    label_width: int
    width: int
    shortcuts: bool
    mends: bool = False


@dataclass(frozen=True)
class NetworkSettings:
    """Everything about a network that is not read off the training data.

    Attributes:
        word_rows: How many of the commonest words get an embedding of their own.
        word_width: Its size. With 0 for both widths, a tok2vec layer is the only input.
        static_rows: How many words get a fixed, pretrained vector, if training is given any.
        static_width: Its size.
        affix_rows: The rows of the hash table for word shapes and affixes.
        affix_width: Their size.
        width: The output size of the BiLSTM, both directions together.
        depth: Its layers. 0 leaves the encoding to a tok2vec layer.
        head_width: The size of the layers that feed the head scorer.
        tag_width: The size of the layers that feed the supertag scorer.
        bilinear_tags: Give each supertag a full matrix over the word and its head, as published,
            not a diagonal one. This costs more than the rest of a small network.
        tree: For the converter.
        residual: Each layer of the BiLSTM after the first adds its input to its output.
        vector_width: The size that a tok2vec layer's output is narrowed to; 0 leaves it whole.
    """

    word_rows: int
    word_width: int
    static_rows: int
    static_width: int
    affix_rows: int
    affix_width: int
    width: int
    depth: int
    head_width: int
    tag_width: int
    bilinear_tags: bool
    tree: TreeSettings | None = None
    residual: bool = False
    vector_width: int = 0


@dataclass(frozen=True)
class Dimensions:
    """The sizes that come from the training data and the tok2vec layer."""

    supertags: int
    attributes: tuple[int, ...]
    words: int
    static_words: int
    symbols: int
    vectors: int
