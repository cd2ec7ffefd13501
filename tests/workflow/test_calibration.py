import shutil

import numpy as np
import pytest
import spacy
from samples import PAIRS, ROOT

from spacy_ccg import CCGError
from spacy_ccg.analysis.scoring import Matches
from spacy_ccg.pipeline.confidence import Evidence
from spacy_ccg.training.pairs import write_pairs
from spacy_ccg.workflow.learning.calibration import calibrate, confidence_accuracy, fit


def test_the_fit_finds_how_often_a_model_is_really_right():
    chance, count = np.random.default_rng(0), 20000
    claimed, supertags = chance.normal(3, 2, count), chance.integers(0, 2, count)
    truth = 1 / (1 + np.exp(supertags - claimed / 2))
    is_right = chance.random(count) < truth
    features = {"bias": np.ones(count), "supertag": claimed, "score": np.zeros(count)}
    evidence = Evidence(features, supertags, np.full(count // 10, 10))
    matches = [Matches(own.sum(), 10, 10) for own in is_right.reshape(-1, 10)]
    wholes, words = zip(*fit(evidence, is_right, matches).judge(evidence), strict=True)
    assert np.concatenate(words) == pytest.approx(truth, abs=0.03)
    assert wholes == pytest.approx(truth.reshape(-1, 10).mean(1), abs=0.03)


@pytest.mark.parametrize("name", ["ccg_parser", "ccg_converter"])
def test_calibration_is_stored_with_a_model_and_makes_it_expect_its_errors(name, tmp_path):
    model = shutil.copytree(ROOT / "tests/stored/0.2.0/pipeline", tmp_path / "model")
    # One sentence has the derivation of another, which no model will find.
    wrong = PAIRS[3]._replace(derivation=PAIRS[2].derivation)
    write_pairs([PAIRS[0], PAIRS[3], wrong] * 40, tmp_path / "gold.spacy")
    calibrate(tmp_path / "gold.spacy", name, model)
    figures = confidence_accuracy(tmp_path / "gold.spacy", name, model)
    for kind in ("supertag", "dependency"):
        errors = figures[f"{kind.capitalize()} errors, all"]
        assert errors > 0.2
        assert figures[f"Expected {kind} errors, all"] == pytest.approx(errors, abs=0.02)
    loaded = spacy.load(model)
    again = spacy.util.load_model_from_config(loaded.config).from_bytes(loaded.to_bytes())
    assert again.get_pipe(name).calibration == loaded.get_pipe(name).calibration


def test_too_few_sentences_are_refused(tmp_path):
    write_pairs(PAIRS, tmp_path / "gold.spacy")
    model = shutil.copytree(ROOT / "tests/stored/0.2.0/pipeline", tmp_path / "model")
    with pytest.raises(CCGError, match=r"needs 100 sentences, and .* has 4"):
        calibrate(tmp_path / "gold.spacy", "ccg_parser", model)
