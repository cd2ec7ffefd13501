import numpy as np
import pytest
import spacy
import torch
from hypothesis import given
from hypothesis import strategies as st

from spacy_ccg import CCGError
from spacy_ccg.models.inputs import SentenceArrays, tree_shape, word_keys
from spacy_ccg.models.layout import Layout
from spacy_ccg.models.lstm import BiLSTM
from spacy_ccg.models.tree_lstm import BiTreeLSTM
from spacy_ccg.models.vectors import shrink_vectors


@st.composite
def trees(draw):
    order = draw(st.permutations(range(draw(st.integers(1, 8)))))
    heads = np.empty(len(order), dtype=np.int64)
    for rank, word in enumerate(order):
        heads[word] = order[draw(st.integers(0, max(0, rank - 1)))]
    return SentenceArrays(np.arange(len(heads)), None, heads)


@given(st.lists(trees(), min_size=1, max_size=3))
def test_batching_trees_by_depth_equals_taking_them_one_at_a_time(sentences):
    torch.manual_seed(0)
    lstm, sizes = BiTreeLSTM(3, 4), [len(sentence.heads) for sentence in sentences]
    vectors = torch.randn(sum(sizes), 3)

    def encode(group, rows):
        shape = torch.from_numpy(tree_shape(group))
        return lstm(rows, shape[:, 0], shape[:, 1])

    apart = [encode([s], rows) for s, rows in zip(sentences, vectors.split(sizes), strict=True)]
    torch.testing.assert_close(encode(sentences, vectors), torch.cat(apart))


def test_the_tree_encoder_passes_information_up_and_down_but_not_sideways():
    lstm, vectors = BiTreeLSTM(3, 4), torch.randn(4, 3, requires_grad=True)
    # 0 is the root, 1 and 2 are its children, and 3 is the child of 1.
    encoded = lstm(vectors, torch.tensor([0, 0, 0, 1]), torch.tensor([0, 1, 1, 2]))
    encoded[1].sum().backward()
    assert vectors.grad.abs().sum(1).bool().tolist() == [True, True, False, True]


def test_padding_does_not_reach_the_sequence_encoders_output():
    lstm, vectors = BiLSTM(3, 4, 2), torch.randn(8, 3)
    alone = lstm(vectors[:3], Layout(torch.tensor([3])))
    torch.testing.assert_close(lstm(vectors, Layout(torch.tensor([3, 5])))[:3], alone)


def test_shrunk_vectors_keep_the_wanted_words_and_their_likeness():
    vocab, chance = spacy.blank("en").vocab, np.random.default_rng(0)
    for word in ("the", "of", "cat", "idea", "dog"):
        vocab.set_vector(word, chance.normal(size=6))
    vocab.set_vector("kitten", vocab.get_vector("cat") + 0.01)
    cat, kitten, the, of = (word_keys(word)[0] for word in ("cat", "kitten", "the", "of"))
    keys, table = shrink_vectors(vocab, [kitten], rows=4, width=3)
    assert keys == sorted([cat, kitten, the, of])
    assert np.linalg.norm(table - table[keys.index(cat)], axis=1).argsort()[1] == keys.index(kitten)
    with pytest.raises(CCGError, match="word vectors"):
        shrink_vectors(spacy.blank("en").vocab, [], rows=4, width=3)
