import numpy as np
import pytest
import spacy

import spacy_ccg
from spacy_ccg import CCGError
from spacy_ccg.models.states import pack_states, token_states, unpack_states
from spacy_ccg.pipeline import accurate

TEXTS = ["The cats that Kyle wants to see are asleep.", "", " \n", "Cats  sleep. " * 60]


def test_without_the_transformer_pipeline_the_error_gives_the_command(monkeypatch):
    monkeypatch.setattr(accurate, "BASE", "en_absent_trf")
    with pytest.raises(CCGError, match="python -m spacy download en_absent_trf"):
        spacy_ccg.load("accurate")


def test_an_unknown_model_is_refused_with_the_names_that_there_are():
    with pytest.raises(CCGError, match="'fast' and 'accurate'"):
        spacy_ccg.load("acurate")


def test_packed_states_keep_each_number_to_a_sixteenth():
    states = np.random.default_rng(0).normal(size=(3, 1536)).astype(np.float32)
    assert np.allclose(unpack_states(pack_states(states)), states, rtol=1 / 16, atol=0.002)


@pytest.mark.skipif(not accurate.is_installed(), reason="en_core_web_trf is not installed")
def test_the_packed_transformer_gives_the_stock_ones_states():
    ours = [token_states(doc) for doc in accurate.load_base(enable=["transformer"]).pipe(TEXTS)]
    config = {"components.transformer.all_layer_outputs": True}
    stock = spacy.load(accurate.BASE, enable=["transformer"], config=config)
    for states, doc in zip(ours, stock.pipe(TEXTS), strict=True):
        if doc.text.strip():
            output = doc._.trf_data
            output.all_outputs = [output.all_outputs[layer] for layer in (7, 12)]
        assert states.shape == (len(doc), 1536)
        assert np.abs(states - token_states(doc)).sum() <= 0.1 * np.abs(states).sum()
