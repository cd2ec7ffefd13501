import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st
from spacy.tokens import Span

PIECES = st.sampled_from('It|rains|Kim|Mr.|.|?|"|1.|[2]|\n|\n\n|  |。|😀'.split("|"))


def starts(doc):
    return [sentence.start for sentence in doc.sents]


@pytest.mark.parametrize("blank", ["\n\n", "\r\n\r\n", "\n \n", " \n\n\n "])
def test_a_blank_line_always_ends_a_sentence(nlp, blank):
    assert [own.text.strip() for own in nlp(f"the cat and{blank}the dog").sents] == [
        "the cat and",
        "the dog",
    ]


def test_given_boundaries_stay_and_only_open_ones_are_decided(nlp):
    doc = nlp.make_doc("It rains. It pours. It snows.")
    doc[1].is_sent_start, doc[3].is_sent_start = True, False
    assert starts(nlp(doc)) == [0, 1, 6]


def test_no_boundary_falls_inside_a_constraint():
    nlp = spacy.blank("en")
    nlp.add_pipe("ccg_parser", config={"constraints": "ccg"})
    doc = nlp.make_doc("It rains. It pours. It snows.")
    doc.spans["ccg"] = [Span(doc, 0, 6)]
    assert starts(nlp(doc)) == [0, 6]


@given(st.lists(st.lists(PIECES, max_size=9).map(" ".join), max_size=4))
def test_a_docs_boundaries_do_not_depend_on_its_batch(nlp, texts):
    assert [starts(doc) for doc in nlp.pipe(texts)] == [starts(nlp(text)) for text in texts]


@pytest.mark.parametrize(
    ("text", "words"),
    [("grew.[1][22]", ["grew", ".", "[1][22]"]), ("2016.In", ["2016", ".", "In"])],
)
def test_the_tokenizer_frees_a_full_stop_that_has_no_space_after_it(nlp, text, words):
    assert [token.text for token in nlp.make_doc(text)] == words
