"""The thinc architectures: an optional tok2vec layer, and the network."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from spacy.strings import StringStore
from spacy.tokens import Doc
from spacy.util import registry
from spacy.vocab import Vocab
from thinc.api import Model
from thinc.types import Floats2d

from spacy_ccg.errors import CCGError
from spacy_ccg.models.inputs import Scores, SentenceArrays, encode_syntax, encode_words, tree_shape
from spacy_ccg.models.settings import Dimensions, NetworkSettings, TreeSettings
from spacy_ccg.models.vectors import shrink_vectors

if TYPE_CHECKING:
    from spacy_ccg.models.shim import NetworkShim

Tok2Vec = Model[list[Doc], list[Floats2d]]
# The network's arguments by name, and the words' "offsets" in the batch's Docs.
Group = dict[str, Any]


class Batch(NamedTuple):
    """Sentences, in groups that are scored together, as `encode_group` gives them.

    Attributes:
        docs: The Docs that they are from, which only a tok2vec layer reads.
        integers: Predict in 8-bit integers, on a CPU where that is faster.
    """

    groups: Iterable[Group]
    docs: Sequence[Doc] = ()
    integers: bool = False


# Outside training the scores come one group at a time, which bounds the memory for a long Doc.
# In training they are PyTorch's tensors, and the backward pass takes each group's loss.
ScoringModel = Model[Batch, Iterable[Scores]]


@registry.architectures("spacy_ccg.Parser.v1")
def build_parser(
    tok2vec: Tok2Vec | None = None,
    word_rows: int = 14000,
    word_width: int = 64,
    static_rows: int = 60000,
    static_width: int = 96,
    affix_rows: int = 16384,
    affix_width: int = 64,
    width: int = 448,
    depth: int = 2,
    head_width: int = 96,
    tag_width: int = 128,
    bilinear_tags: bool = False,
    residual: bool = False,
    vector_width: int = 0,
) -> ScoringModel:
    """Words, a BiLSTM and the scorers. `NetworkSettings` explains the arguments."""
    settings = NetworkSettings(
        word_rows, word_width, static_rows, static_width, affix_rows, affix_width, width, depth,
        head_width, tag_width, bilinear_tags, None, residual, vector_width,
    )  # fmt: skip
    return _build("ccg_parser", settings, tok2vec)


@registry.architectures("spacy_ccg.Converter.v1")
def build_converter(
    tok2vec: Tok2Vec | None = None,
    word_rows: int = 10000,
    word_width: int = 48,
    static_rows: int = 30000,
    static_width: int = 48,
    affix_rows: int = 8192,
    affix_width: int = 32,
    pos_width: int = 48,
    label_width: int = 48,
    width: int = 320,
    depth: int = 2,
    tree_width: int = 192,
    head_width: int = 96,
    tag_width: int = 128,
    bilinear_tags: bool = False,
    shortcuts: bool = True,
    residual: bool = False,
    vector_width: int = 0,
) -> ScoringModel:
    """The parser, with tags as further input and a TreeLSTM over the dependency tree."""
    settings = NetworkSettings(
        word_rows, word_width, static_rows, static_width, affix_rows, affix_width, width, depth,
        head_width, tag_width, bilinear_tags,
        TreeSettings(pos_width, label_width, tree_width, shortcuts, mends=True),
        residual, vector_width,
    )  # fmt: skip
    return _build("ccg_converter", settings, tok2vec)


def _build(name: str, settings: NetworkSettings, tok2vec: Tok2Vec | None) -> ScoringModel:
    if tok2vec is None and not settings.word_width + settings.affix_width:
        raise CCGError(f"{name} has no input: give it word_width, affix_width or a tok2vec layer")
    return Model(
        name,
        _forward,
        layers=[tok2vec] if tok2vec else [],
        refs={"tok2vec": tok2vec},
        # Weights that are loaded bring their own "settings"; a new network has the "configured".
        attrs={"settings": settings, "configured": settings, "dropout_rate": 0.0},
    )


def is_customised(model: ScoringModel) -> bool:
    """Whether the config asks for a particular shape, by giving the architecture sizes."""
    plain = build_parser() if model.attrs["configured"].tree is None else build_converter()
    return bool(model.attrs["configured"] != plain.attrs["configured"])


def attach_network(
    model: ScoringModel, settings: NetworkSettings, sizes: Dimensions
) -> NetworkShim:
    """Give the model a new network with random weights."""
    from spacy_ccg.models.network import Network
    from spacy_ccg.models.shim import NetworkShim

    shim = NetworkShim(Network(settings, sizes))
    model.shims[:], model.attrs["settings"] = [shim], settings
    return shim


def initialize_model(
    model: ScoringModel,
    strings: StringStore,
    docs: list[Doc],
    sentences: Sequence[SentenceArrays],
    supertags: int,
    attributes: tuple[int, ...],
    pretrained: Vocab | None,
) -> None:
    """Start afresh, with embeddings for the sentences' common words and all their labels.

    Args:
        docs: A sample for any tok2vec layer.
    """
    vectors = 0
    if tok2vec := model.maybe_get_ref("tok2vec"):
        tok2vec.initialize(X=docs)
        vectors = tok2vec.maybe_get_dim("nO") or _listener_width(tok2vec)
    counts, settings = _word_counts(sentences, strings), model.attrs["configured"]
    words = _common_words(counts, settings) or [next(iter(counts))]
    symbols = np.unique(encode_syntax(sentences, strings)[0]).tolist() if settings.tree else []
    static = None
    if pretrained is not None and settings.static_rows and settings.static_width:
        wanted = (key for key, count in counts.most_common() if count > 2)
        static = shrink_vectors(pretrained, wanted, settings.static_rows, settings.static_width)
    static_words = len(static.keys) if static else 0
    sizes = Dimensions(supertags, attributes, len(words), static_words, len(symbols), vectors)
    shim = attach_network(model, settings, sizes)
    shim.network.set_keys(words, symbols, static)
    if tok2vec and settings.vector_width:
        shim.measure_vectors(model.ops.xp.concatenate(tok2vec.predict(docs)))


def extend_model(
    model: ScoringModel,
    sentences: Sequence[SentenceArrays],
    strings: StringStore,
    supertags: list[int],
) -> None:
    """Give a trained model embeddings for new common words, and outputs as `Network.grown` does."""
    shim: Any = model.shims[0]
    counts, settings = _word_counts(sentences, strings), model.attrs["settings"]
    sizes, state = shim.network.grown(supertags, _common_words(counts, settings))
    attach_network(model, settings, sizes).network.load_state_dict(state)


def _word_counts(sentences: Sequence[SentenceArrays], strings: StringStore) -> Counter[int]:
    keys, rows = encode_words(sentences, strings)
    counts: Counter[int] = Counter()
    for key, count in zip(keys[:, 0].tolist(), np.bincount(rows).tolist(), strict=True):
        counts[key] += count
    return counts


def _common_words(counts: Counter[int], settings: NetworkSettings) -> list[int]:
    """Words seen once stay unknown, which teaches the model what to do with new ones."""
    return [key for key, count in counts.most_common(settings.word_rows) if count > 1]


def _listener_width(tok2vec: Tok2Vec) -> int:
    """A transformer's listener learns its width from upstream, but its wrapper does not."""
    widths = (node.maybe_get_dim("nO") for node in tok2vec.walk())
    if width := next(filter(None, widths), None):
        return width
    raise CCGError("the tok2vec layer has no width: put the component it listens to before this")


def encode_group(
    model: ScoringModel, sentences: Sequence[SentenceArrays], strings: StringStore
) -> Group:
    """The arrays for sentences that are scored together."""
    group = {"lengths": np.array([len(sentence.offsets) for sentence in sentences], np.int64)}
    group["words"], group["rows"] = encode_words(sentences, strings)
    if model.layers:
        group["offsets"] = np.concatenate([sentence.offsets for sentence in sentences])
    if model.attrs["settings"].tree is not None:
        keys, rows = encode_syntax(sentences, strings)
        group["syntax"] = keys[rows]
        group["parsed"] = np.array([s.is_parsed for s in sentences], "f").repeat(group["lengths"])
        group["shape"] = tree_shape(sentences)
    return group


def _forward(
    model: ScoringModel, batch: Batch, is_train: bool
) -> tuple[Iterable[Scores], Callable[[Iterable[Any]], None]]:
    shim: Any = model.shims[0]
    vectors = None
    if tok2vec := model.maybe_get_ref("tok2vec"):
        by_doc, backprop_vectors = tok2vec(batch.docs, is_train)
        vectors = model.ops.xp.concatenate([rows for rows in by_doc if len(rows)] or by_doc)
        if not vectors.any():
            raise CCGError(
                f"{model.name} listens to a component that did not run: enable its tok2vec or "
                "transformer, and put that earlier in the pipeline"
            )
    callbacks, dropout = [], model.attrs["dropout_rate"]
    learns_vectors = tok2vec is not None and not tok2vec.attrs.get("is_fixed")

    def scores() -> Iterator[Scores]:
        for arrays in map(dict, batch.groups):
            offsets = arrays.pop("offsets", None)
            if vectors is not None:
                arrays["vectors"] = vectors[offsets]
            result, callback = shim.score(arrays, is_train, dropout, batch.integers, learns_vectors)
            if is_train:
                callbacks.append((callback, offsets))
            yield result

    def backprop(losses: Iterable[Any]) -> None:
        both = zip(callbacks, losses, strict=True)
        parts = [(offsets, callback(loss)) for (callback, offsets), loss in both]
        if learns_vectors:
            d_vectors = model.ops.xp.zeros_like(vectors)
            for offsets, part in parts:
                d_vectors[offsets] = part
            # Our loss is a mean over words, and those of spaCy's components, which may share the
            # layer, are sums.
            d_vectors *= sum(len(part) for _, part in parts)
            lengths = model.ops.asarray1i([len(doc) for doc in batch.docs])
            backprop_vectors(model.ops.unflatten(d_vectors, lengths))

    return (list(scores()) if is_train else scores()), backprop
