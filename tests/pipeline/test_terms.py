from unicodedata import normalize

import pytest
import spacy

PLAIN = "café-bar T cell"
VARIANTS = [
    PLAIN,
    f"\ufeff{PLAIN}",
    f" {PLAIN}\r",
    PLAIN.upper(),
    PLAIN.replace(" ", "\u00a0"),
    PLAIN.replace(" ", "  "),
    PLAIN.replace(" ", "\n"),
    PLAIN.replace("cell", "ce\u00adll"),
    PLAIN.replace("T", "Ｔ"),
    normalize("NFD", PLAIN),
]


@pytest.fixture(scope="module")
def blank():
    return spacy.blank("en")


def found(nlp, terms, text):
    finder = nlp.create_pipe("ccg_constraints", config={"terms": terms})
    doc = finder(nlp.make_doc(text))
    return [span.text for span in doc.spans["ccg"]]


@pytest.mark.parametrize("term", VARIANTS, ids=ascii)
def test_a_term_matches_however_it_or_the_text_was_typed(blank, term):
    for text in VARIANTS:
        assert found(blank, [term, "\ufeff", " "], f"A {text} grew") == [text.strip()]


def test_a_term_matches_whole_words_only(blank):
    assert found(blank, ["t cell", "the rapist"], "The therapist saw cat cells and a t") == []
