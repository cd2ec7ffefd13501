import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_ccg.semantics.labeller import Labeller, Weights
from spacy_ccg.semantics.templates import Features, Templates, hashed
from spacy_ccg.workflow.meaning.fitting import Settings, Task, examples_of

KEYS = st.sampled_from([0, 1, 2, 3, 2**31, 2**31 + 1, 2**32 - 1]) | st.integers(0, 2**32 - 1)
PAIR = Templates("word.first", "word.first word.second", word=("first", "second"))


@given(st.dictionaries(st.tuples(KEYS, st.integers(0, 2)), st.integers(-9, 9)), st.lists(KEYS))
def test_a_score_is_the_sum_of_the_weights_of_its_features(weights, keys):
    rows = np.array([(*pair, weights[pair]) for pair in sorted(weights)], np.int64).reshape(-1, 3)
    features = Features(1).add(np.array([keys], np.uint32))
    expected = [sum(weights.get((key, label), 0) for key in keys) for label in range(3)]
    assert Weights(*rows.T).scores(features, 3).tolist() == [expected]


def describe(pairs):
    return Features(len(pairs)).add(PAIR.keys(hashed(pairs, 2)))


def test_a_feature_depends_on_the_fields_that_its_template_names_and_on_their_order():
    same, other, swapped = PAIR.keys(hashed([("a", "b"), ("a", "c"), ("b", "a")], 2)).tolist()
    assert same[0] == other[0] and len({*same, *other, *swapped}) == 5


@pytest.fixture(scope="module")
def labeller():
    task = Task()
    labels = {(one, other): "same" * (one == other) for one in "ab" for other in "ab"}
    for examples in examples_of("pair", describe, labels):
        task.add(examples)
    names, arrays = task.fit(Settings(0.01))
    return Labeller({f"pair.{part}": own for part, own in arrays.items()}, {"pair": names})


def test_a_fitted_task_labels_any_number_of_items(labeller):
    items = [("a", "a"), ("a", "b"), ("b", "a")] * 200
    assert labeller.best("pair", items, describe) == ["same", "", ""] * 200
    assert labeller.best("pair", [], describe) == []


def test_a_label_that_fails_an_items_condition_is_not_chosen(labeller):
    items = [("a", "b"), ("b", "a")]
    found = labeller.best("pair", items, describe, lambda item: bool if item[0] == "b" else None)
    assert found == ["", "same"]
