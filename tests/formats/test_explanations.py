import re

import pytest

import spacy_ccg
from spacy_ccg import explain
from spacy_ccg.formats.layout import SYMBOLS
from spacy_ccg.grammar import Category, Rule


@pytest.mark.parametrize(
    ("term", "words"),
    [
        (r"(S[b]\NP)/NP", "takes a noun phrase on its right, and gives a bare infinitive verb"),
        (r"(NP\NP)/NP", "takes a noun phrase on its right, and modifies a noun phrase on its left"),
        ("NP/(S[dcl]/NP)", "(a declarative sentence that lacks a noun phrase on its right)"),
        ("S[dcl]", "A declarative sentence. [dcl] means declarative"),
        (r"S[pss]\NP", "A passive verb phrase."),
        ("NP[conj]", "A noun phrase with the conjunction"),
        (
            "NP[new]/Q",
            "takes a phrase of the category Q on its right, and gives a noun phrase (NP[",
        ),
        ("[ng]", "Present participle"),
        ("\\", "takes a Y on its left"),
        (">B", "Forward composition"),
        (" tr ", "Type raising"),
    ],
)
def test_a_term_is_explained_in_words(term, words):
    assert words in explain(term)


def test_the_type_of_a_term_settles_what_conj_is():
    assert explain(Category("conj")) == "A conjunction."
    assert explain(Rule.CONJUNCTION) in explain("conj") != explain(Rule.CONJUNCTION)


@pytest.mark.parametrize("term", [None, "", "nonsense", "(S", "[]", "A/B"])
def test_an_unknown_term_gives_none(term):
    assert explain(term) is None


def test_every_rule_and_all_that_the_bundled_models_use_is_explained():
    assert all(map(explain, [*Rule, *filter(None, SYMBOLS.values())]))
    nlp = spacy_ccg.load()
    nlp.add_pipe("ccg_converter")
    for supertag in (*nlp.pipe_labels["ccg_parser"], *nlp.pipe_labels["ccg_converter"]):
        assert "of the category" not in explain(supertag)
        assert all(map(explain, re.findall(r"\[\w+\]", supertag)))
