"""Merged tokens, fragments, deep nesting and long numbers."""

import pytest
from nltk.sem import Expression
from stored_parses import answer, built, drs_of

from spacy_ccg import formats
from spacy_ccg.formats.entry import Entry
from spacy_ccg.grammar import Derivation, Node
from spacy_ccg.semantics import numerals
from spacy_ccg.semantics.composition import MAX_DEPTH

VP = r"S[dcl]\NP"
PASSED = f"passed VBD {VP}"


@pytest.mark.parametrize(
    "spec",
    [
        *(
            ("S[dcl]", f"{subject} NP", PASSED)
            for subject in (
                *("No_student NN", "No_American NNP", "Not_every_student NN", "Few_students NNS"),
                *("At_most_two_students NNS", "Zero_students NNS", "Neither_of_them PRP"),
                *("Everyone_but_Kim NN", "Hardly_anyone NN", "A_fake_student NN"),
            )
        ),
        *(
            ("S[dcl]", "somebody NN NP", f"{verb} VBD {VP}")
            for verb in ("did_not_pass", "didn't_pass", "never_passed", "failed_to_pass")
        ),
    ],
    ids=str,
)
def test_a_token_of_several_words_asserts_nothing_that_they_may_deny(spec):
    drs = drs_of(built(spec))
    assert "several words" in drs.reason
    assert [condition.kind for condition in drs.conditions] == ["proposition"]


@pytest.mark.parametrize("subject", ["The_tall_student NN", "New_York NNP", "Little_Rock NNP"])
def test_a_merged_name_or_plain_phrase_is_one_word(subject):
    derivation = built(("S[dcl]", ("NP", f"{subject} N"), PASSED))
    assert drs_of(derivation).reason is None
    assert answer(derivation, built(("S[dcl]", "something NN NP", PASSED)))


def test_merged_noun_chunks_give_a_reason(converting_nlp):
    from spacy.pipeline.functions import merge_noun_chunks

    doc = merge_noun_chunks(converting_nlp("No student passed.", disable=["ccg_converter"]))
    assert "No student" in converting_nlp.get_pipe("ccg_converter")(doc)._.ccg.drs.reason


@pytest.mark.parametrize("name", ["fol", "tptp"])
def test_fragments_are_not_asserted_in_logic(name):
    whole = built(("S[dcl]", "somebody NN NP", PASSED))
    pieces = Derivation(whole.words, Node.fragments([whole.root]), reason="no parse")
    assert "v_passed(" in formats.render(name, [Entry("1", [whole])])
    written = formats.render(name, [Entry("1", [pieces])])
    assert "hedge_fragments(" in written and "v_passed(" not in written


@pytest.mark.parametrize("clauses", [MAX_DEPTH - 2, 110, 200])
def test_a_drs_of_any_depth_can_be_shown_and_written(clauses):
    spec = "S[dcl]", "somebody NN NP", PASSED
    for _ in range(clauses):
        spec = "S[dcl]", "I PRP NP", (VP, f"said VBD ({VP})/S[dcl]", spec)
    derivation = built(spec)
    drs = drs_of(derivation)
    assert (drs.reason is None) == (clauses < MAX_DEPTH)
    assert all(
        shown.count("said(") == clauses for shown in (repr(drs), str(drs), drs._repr_html_())
    )
    for name in ("tptp", "drs_prolog", "drs_xml", "clauses"):
        assert formats.render(name, [Entry("1", [derivation])])
    if clauses < MAX_DEPTH:
        assert not Expression.fromstring(formats.render("fol", [Entry("1", [derivation])])).free()


def students(*number):
    noun = "students NNS N"
    for word in reversed(number):
        noun = "N", f"{word} CD N/N", noun
    return built(("S[dcl]", ("NP", noun), PASSED))


def test_a_number_of_any_length_is_not_taken_for_another():
    assert answer(students("9" * 5000), students("9" * 5000))
    assert answer(students("9" * 5000), students("9" * 4999 + "8")).verdict == "unknown"
    assert answer(students("1" + "0" * 29), students("1" + "0" * 28 + "1")).verdict == "unknown"
    assert answer(students(*["trillion"] * 40), students("two")).verdict != "no"


@pytest.mark.parametrize(
    ("words", "digits"),
    [("-5", "-5"), ("−2.50", "-2.5"), ("+7", "7"), ("-3 million", "-3000000"), ("--5", None)],
)
def test_a_sign_is_part_of_its_number(words, digits):
    assert numerals.number(words.split()) == digits
