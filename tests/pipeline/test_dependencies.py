import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st
from samples import PAIRS
from spacy import displacy
from spacy.tokens import Doc

import spacy_ccg
from spacy_ccg import CCGError
from spacy_ccg.pipeline.records import set_derivations

WORDS = (
    "the cats that which what whose Kyle 's has been to see sees gave said is because of in and "
    'not very old 5 $ May , ; . " ( ) - 🙂 \n \n\n'
).split(" ")


@pytest.fixture(scope="module")
def parsing():
    nlp = spacy_ccg.load()
    nlp.add_pipe("ccg_dependencies")
    return nlp


def test_white_space_hangs_from_a_word_and_the_sentences_stay(parsing):
    words = ["\n", "Kyle", "sees", " ", "cats", ".", "The", "cats", "sleep", "."]
    tags = ["_SP", "NNP", "VBZ", "_SP", "NNS", ".", "DT", "NNS", "VBP", "."]
    pos = ["SPACE", "PROPN", "VERB", "SPACE", "NOUN", "PUNCT", "DET", "NOUN", "VERB", "PUNCT"]
    doc = Doc(
        parsing.vocab, words, tags=tags, pos=pos, sent_starts=[i in (0, 6) for i in range(10)]
    )
    set_derivations(doc, [pair.derivation for pair in PAIRS[:2]])
    parsing.get_pipe("ccg_dependencies")(doc)
    assert [token.head.i for token in doc] == [1, 2, 2, 2, 2, 2, 7, 8, 8, 8]
    assert " ".join(t.dep_ for t in doc) == "dep nsubj ROOT dep dobj punct det nsubj ROOT punct"
    assert [chunk.text.strip() for chunk in doc.noun_chunks] == ["Kyle", "cats", "The cats"]
    assert ">dobj<" in displacy.render(doc, jupyter=False) and len(doc._.ccg) == 2


@given(st.lists(st.sampled_from(WORDS), max_size=25))
def test_any_text_gives_one_tree_for_each_sentence(parsing, words):
    doc = parsing(" ".join(words))
    for ccg in doc._.ccg:
        (root,) = (token for token in ccg.span if token.dep_ == "ROOT")
        assert root.head == root and sorted(root.subtree) == list(ccg.span)


def test_without_derivations_it_says_what_to_add():
    nlp = spacy.blank("en")
    nlp.add_pipe("ccg_dependencies")
    with pytest.raises(CCGError, match="ccg_parser or ccg_converter"):
        nlp("Cats sleep.")
