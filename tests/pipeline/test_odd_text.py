"""Any text gets a record for every token, in both components and in every format."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_ccg import formats
from spacy_ccg.pipeline.trees import sentence_doc

ODD = [
    "", " ", "\n\n", "?!", "...", "\t. ,\n", "😀", "'", "Omar\u00a0sings\u200b well",
    "a\x00b sings",
    "He left (quickly and came back.", "He left) early ]", "“Hello,” she said, ‘it’s fine.’",
    "See https://example.com/a?b=c&d=e for details.", "Der Hund schläft auf dem Sofa.",
    "猫が寝ている。犬も寝ている。", "مرحبا بالعالم", "whether or not", "( " * 100, "x" * 5000,
]  # fmt: skip


def check_nothing_is_lost(doc, text, names):
    words = [token for token in doc if not token.text.isspace()]
    leaves = [leaf.start for ccg in doc._.ccg for leaf in ccg.root.leaves()]
    assert doc.text == text and leaves == [word.i for word in words]
    records = map(json.loads, doc._.ccg.to("json").split("\n")[:-1])
    assert [word for record in records for word in record["words"]] == [w.text for w in words]
    assert all(doc._.ccg.to(name) for name in names) or not words
    assert not doc._.ccg.drs.free_referents()


@pytest.mark.parametrize("text", ODD, ids=lambda text: ascii(text[:20]))
def test_odd_text_loses_nothing(either, text):
    check_nothing_is_lost(either(text), text, formats.WRITERS)


PIECES = "I|we|hasn|'|t|’|s|n't|whether|or|not|😀|,|.|(|\"|and|cats|see|Kim|3|no|if|\n|  ".split(
    "|"
)


@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=14).map(" ".join))
def test_random_text_loses_nothing_and_obeys_the_grammar(nlp, text):
    doc, grammar = nlp(text), nlp.get_pipe("ccg_parser").grammar
    check_nothing_is_lost(doc, text, ["auto", "clauses", "tptp", "drs_prolog"])
    assert not any(grammar.violations(ccg.root) for ccg in doc._.ccg)


@pytest.mark.parametrize("text", ["Omar  sings", "Omar\tsings", "Omar\nsings", " Omar sings "])
def test_white_space_inside_a_sentence_changes_nothing(nlp, text):
    (spaced,), (plain,) = (nlp(sentence_doc(nlp, own))._.ccg for own in (text, "Omar sings"))
    assert ([*filter(None, spaced.supertags)], spaced.score) == (plain.supertags, plain.score)


@pytest.mark.parametrize("space", ["  ", "\t", "\n"])
def test_the_converter_passes_over_white_space(converting_nlp, space):
    (ccg,) = converting_nlp(f"The cat{space}died.")._.ccg
    assert ccg.supertags == ["NP[nb]/N", "N", None, r"S[dcl]\NP", "."]


def test_a_run_with_no_boundary_comes_as_fragments_with_the_reason(nlp):
    text = "she saw the cats that sleep and " * 2860
    doc = nlp(sentence_doc(nlp, text))
    assert len(doc) > 20000 and "longer than max_length, 400" in doc._.ccg[0].reason
    assert [token._.ccg.category for token in doc] == doc._.ccg.supertags
    check_nothing_is_lost(doc, text, ["auto"])


def test_a_long_run_of_marks_is_one_token(nlp):
    assert [len(token) for token in nlp("See " + "(!" * 100_000)] == [3, 200_000]


def test_decomposed_accents_are_read_as_composed_ones(nlp):
    one, other = (nlp(f"Kim sees the caf{e}.")._.ccg[0] for e in ("é", "e\u0301"))
    assert (one.score, one.drs) == (other.score, other.drs)
