import pickle

import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

import spacy_ccg
from spacy_ccg.models.inputs import SentenceArrays, tree_shape
from spacy_ccg.models.integer import in_integers, kernels
from spacy_ccg.models.layers import Linear
from spacy_ccg.models.layout import Layout
from spacy_ccg.models.lstm import BiLSTM
from spacy_ccg.models.tree_lstm import BiTreeLSTM

pytestmark = pytest.mark.skipif(kernels() is None, reason="the integer layers need x86 with AVX2")

TEXTS = ["Cats sleep.", "The cats that Kyle wants to see are asleep.", "Who sees the cats?"]


@given(st.integers(0, 60), st.integers(1, 70), st.integers(1, 70), st.sampled_from([1e-9, 1, 1e9]))
def test_a_linear_layer_is_close_to_pytorchs_at_any_size_and_scale(rows, inputs, outputs, scale):
    torch.manual_seed(rows)
    layer = Linear(inputs, outputs, bias=False).requires_grad_(False)
    vectors = torch.randn(rows, inputs) * scale
    assert torch.allclose(in_integers(layer)(vectors), layer(vectors), rtol=0, atol=0.05 * scale)


@pytest.mark.parametrize("signs", [(1, 1), (1, -1), (-1, -1)])
def test_the_largest_sums_do_not_overflow(signs):
    weight, rows = (np.full((5, 20000), sign, np.float32) for sign in signs)
    found = kernels().Affine(weight, np.zeros(5, np.float32))(rows)
    assert found == pytest.approx(rows @ weight.T, rel=0.01)


def test_a_layer_that_does_not_opt_in_is_left_as_it_is():
    layer, vectors = torch.nn.TransformerEncoderLayer(8, 2, 16).eval(), torch.randn(3, 2, 8)
    assert torch.equal(in_integers(layer)(vectors), layer(vectors))


@given(st.lists(st.integers(1, 9), min_size=1, max_size=110), st.integers(1, 3), st.booleans())
def test_the_lstm_is_close_to_pytorchs_and_ignores_the_rest_of_its_batch(lengths, depth, residual):
    torch.manual_seed(0)
    encoder, layout = BiLSTM(7, 22, depth, residual).requires_grad_(False), layout_of(lengths)
    distinct, rows = torch.randn(4, 7), torch.randint(4, (sum(lengths),))
    found = in_integers(encoder)(distinct, layout, rows=rows)
    assert torch.allclose(found, encoder(distinct[rows], layout), atol=0.03)
    last = distinct[rows[-lengths[-1] :]]
    assert torch.equal(in_integers(encoder)(last, layout_of(lengths[-1:])), found[-len(last) :])


@given(st.lists(st.integers(1, 12), min_size=1, max_size=70), st.randoms(use_true_random=True))
def test_the_tree_lstm_is_close_to_pytorchs_and_ignores_the_rest_of_its_batch(lengths, chance):
    torch.manual_seed(0)
    trees = [np.array([0, *(chance.randrange(n) for n in range(1, size))]) for size in lengths]
    encoder, vectors = BiTreeLSTM(7, 22).requires_grad_(False), torch.randn(sum(lengths), 7)

    def run(layer, heads):
        shape = torch.from_numpy(tree_shape([SentenceArrays(own, own, own) for own in heads]))
        return layer(vectors[-len(shape) :], shape[:, 0], shape[:, 1])

    found = run(in_integers(encoder), trees)
    assert torch.allclose(found, run(encoder, trees), atol=0.03)
    assert torch.equal(run(in_integers(encoder), trees[-1:]), found[-lengths[-1] :])


def layout_of(lengths):
    return Layout(torch.tensor(lengths))


def test_a_pipeline_gives_the_same_derivations_in_floats_and_after_pickling(nlp):
    exact = spacy_ccg.load(config={"components": {"ccg_parser": {"integers": False}}})
    ours = [doc._.ccg[0] for doc in nlp.pipe(TEXTS)]
    theirs = [doc._.ccg[0] for doc in exact.pipe(TEXTS)]
    assert [ccg.supertags for ccg in ours] == [ccg.supertags for ccg in theirs]
    assert 0 < max(abs(a.score - b.score) for a, b in zip(ours, theirs, strict=True)) < 0.1
    assert pickle.loads(pickle.dumps(nlp))(TEXTS[1])._.ccg[0].supertags == ours[1].supertags
