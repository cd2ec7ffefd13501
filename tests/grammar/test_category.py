import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_ccg import CCGError
from spacy_ccg.grammar import Category
from spacy_ccg.grammar.category import atom, functor

atoms = st.builds(atom, st.sampled_from(["S", "NP", "N", ","]), st.sampled_from(["", "dcl", "nb"]))
categories = st.recursive(
    atoms, lambda inner: st.builds(functor, inner, st.sampled_from("/\\"), inner), max_leaves=8
)


@given(categories)
def test_a_category_is_read_back_from_its_spelling(category):
    again = pickle.loads(pickle.dumps(category))
    assert again == category and list(again.atoms()) == list(category.atoms())


def test_slashes_associate_to_the_left():
    verb = Category(r"S[dcl]\NP/NP")
    assert (verb, verb.result, verb.slash, verb.argument) == (
        r"(S[dcl]\NP)/NP",
        r"S[dcl]\NP",
        "/",
        "NP",
    )


def test_the_feature_variable_is_no_feature():
    assert Category(r"S[X]/(S[X]\NP)") == r"S/(S\NP)"


def test_categories_are_immutable():
    with pytest.raises(AttributeError):
        Category("NP").feature = "nb"


@pytest.mark.parametrize("text", ["", "S/", "(S", "S)", "S[", "S NP", "S[conj]/NP", "(" * 5000])
def test_a_malformed_category_is_refused(text):
    with pytest.raises(CCGError, match="bad category"):
        Category(text)


def test_ccgbanks_frequent_categories_keep_their_spelling(data):
    texts = (data / "reference/depccg/tests/cats.txt").read_text().split()
    assert [Category(text) for text in texts] == [text.replace("[X]", "") for text in texts]
