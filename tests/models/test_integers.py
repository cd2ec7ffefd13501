import pickle

import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

import spacy_ccg
from spacy_ccg.models.integer import in_integers, kernels
from spacy_ccg.models.layers import BiLSTM

pytestmark = pytest.mark.skipif(kernels() is None, reason="the integer layers need x86 with AVX2")

TEXTS = ["Cats sleep.", "The cats that Kyle wants to see are asleep.", "Who sees the cats?"]


@given(st.integers(0, 60), st.integers(1, 70), st.integers(1, 70), st.sampled_from([1e-9, 1, 1e9]))
def test_a_linear_layer_is_close_to_pytorchs_at_any_size_and_scale(rows, inputs, outputs, scale):
    torch.manual_seed(rows)
    layer = torch.nn.Linear(inputs, outputs, bias=False).requires_grad_(False)
    vectors = torch.randn(rows, inputs) * scale
    assert torch.allclose(in_integers(layer)(vectors), layer(vectors), rtol=0, atol=0.004 * scale)


def test_the_largest_sums_do_not_overflow():
    affine = kernels().Affine(np.ones((1, 20000), np.float32), np.zeros(1, np.float32))
    assert affine(np.ones((1, 20000), np.float32))[0, 0] == pytest.approx(20000, rel=0.01)


@given(st.lists(st.integers(1, 9), min_size=1, max_size=60), st.integers(1, 3))
def test_the_lstm_is_close_to_pytorchs_and_ignores_the_rest_of_its_batch(lengths, depth):
    torch.manual_seed(0)
    encoder = BiLSTM(7, 22, depth).requires_grad_(False)
    vectors, sizes = torch.randn(4, 7)[torch.randint(4, (len(lengths), 9))], torch.tensor(lengths)
    found, present = in_integers(encoder)(vectors, sizes, 0), torch.arange(9) < sizes[:, None]
    assert torch.allclose(found[present], encoder(vectors, sizes, 0)[present], atol=0.002)
    assert torch.equal(in_integers(encoder)(vectors[-1:], sizes[-1:], 0), found[-1:])


def test_a_pipeline_gives_the_same_derivations_in_floats_and_after_pickling(nlp):
    exact = spacy_ccg.load(config={"components": {"ccg_parser": {"integers": False}}})
    ours = [doc._.ccg[0] for doc in nlp.pipe(TEXTS)]
    theirs = [doc._.ccg[0] for doc in exact.pipe(TEXTS)]
    assert [ccg.supertags for ccg in ours] == [ccg.supertags for ccg in theirs]
    assert 0 < max(abs(a.score - b.score) for a, b in zip(ours, theirs, strict=True)) < 0.02
    assert pickle.loads(pickle.dumps(nlp))(TEXTS[1])._.ccg[0].supertags == ours[1].supertags
