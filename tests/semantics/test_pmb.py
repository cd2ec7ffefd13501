import itertools

import pytest
from hypothesis import given
from hypothesis import strategies as st
from well_formed import faults

from spacy_ccg.analysis.matching import most_matches, normalised
from spacy_ccg.formats import clauses
from spacy_ccg.formats.comparison import compare_files
from spacy_ccg.formats.lines import read_lines
from spacy_ccg.workflow.meaning.accuracy import clause_matches
from spacy_ccg.workflow.meaning.labelling import PMB


def test_a_sentence_gets_roles_senses_a_time_and_a_presupposition(nlp):
    assert {str(clause) for clause in nlp("Tom didn't see me.")._.ccg.clauses} == {
        "b1 REF x1", 'b1 Name x1 "tom"', 'b1 male "n.02" x1',
        "b2 NOT b3", "b2 REF t1", 'b2 time "n.08" t1', 'b2 TPR t1 "now"',
        "b3 REF e1", "b3 Time e1 t1", 'b3 see "v.01" e1',
        "b3 Experiencer e1 x1", 'b3 Stimulus e1 "speaker"',
    }  # fmt: skip


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("The answer is five.", '"5"'),
        ("The result was 12.", '"12"'),
        ("Her lucky number is seven.", '"7"'),
        ("The winners were those two.", '"2"'),
    ],
)
def test_the_clauses_keep_what_a_verb_says_of_its_subject(nlp, text, said):
    found = nlp(text)._.ccg.clauses
    [value] = {clause.arguments[0] for clause in found if said in clause.arguments}
    assert any(value in clause.arguments[1:] and clause.operator.istitle() for clause in found)
    assert any(clause.operator == "Time" for clause in found)
    assert not any(clause.operator in ("Unit", "ClockTime") for clause in found)


def test_the_scorer_gives_boxer_its_published_score(data):
    found = compare_files(data / PMB / "gold/dev.txt", data / PMB / "boxer_parse_dev.txt")
    assert found.clauses.f1 == pytest.approx(0.722, abs=0.003)


def test_clause_f1_from_raw_text(nlp, data):
    assert clause_matches(nlp, data).f1 > 0.84


def test_the_check_for_well_formedness_passes_gold_and_fails_broken_drss(data):
    path = data / PMB / "gold/dev.txt"
    gold = list(clauses.read(read_lines(path), path))
    assert sum(bool(faults(drs)) for drs in gold) < 0.01 * len(gold)
    assert faults([("b1", "cat", '"n.01"', "x1")])
    assert faults([("b1", "NOT", "b2"), ("b2", "REF", "x1"), ("b1", "cat", '"n.01"', "x1")])


def test_inverse_roles_and_implied_refs_have_one_form():
    found = normalised([("b1", "PartOf", "x1", "x2"), ("b1", "REF", "x1"), ("b2", "REF", "x2")])
    assert found == [("b1", "Part", "x2", "x1"), ("b2", "REF", "x2")]


NAMES = "x1", "x2", "x3"
DRSS = st.lists(
    st.tuples(st.just("b1"), st.sampled_from("AB"), *[st.sampled_from(NAMES)] * 2), unique=True
)


@given(DRSS, DRSS)
def test_hill_climbing_finds_the_best_mapping(gold, predicted):
    mappings = (dict(zip(NAMES, order, strict=True)) for order in itertools.permutations(NAMES))
    best = max(sum((b, r, m[x], m[y]) in gold for b, r, x, y in predicted) for m in mappings)
    assert most_matches(gold, predicted) == best
