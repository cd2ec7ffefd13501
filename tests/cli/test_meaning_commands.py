import json

import pytest

from spacy_ccg.formats.pairs import read_pairs

CLAUSES = 'b1 REF x1\nb1 cat "n.01" x1 % cats\n\n%%% empty\n\nb1 NOT b2\nb2 rain "v.01" e1\n'


def test_entails_prints_the_verdict_and_its_reason(run):
    out, errors, status = run("entails 'Every cat sleeps.' 'Tom is a cat.' 'Tom sleeps.'")
    assert (out, status) == ("yes\n", 0) and "entail" in errors


def test_running_text_has_a_drs_for_each_paragraph(run):
    out, _, _ = run("parse input -f fol", "Tom came. He sat.\n\nCats sleep.\n")
    first, second = out.splitlines()
    assert "v_come" in first and "v_sit" in first and "n_male" not in first and "n_cat" in second


def test_evaluate_scores_clauses_whatever_their_variables_are_called(run, tmp_path):
    (tmp_path / "gold").write_text(CLAUSES)
    out, _, _ = run("evaluate gold input --json", CLAUSES.replace("1 ", "7 ").replace("cat", "dog"))
    assert json.loads(out) == {
        "sentences": 3,
        "clauses": {"precision": 50.0, "recall": 66.67, "f1": 57.14, "gold": 3},
    }


def test_a_bad_clause_is_named_by_its_line(run):
    assert "input, line 2: a clause has" in run("evaluate input input", "b1 REF x1\nb1 cat\n")[2]


PAIRS = [
    ("Tom bought a violin.", "Tom bought an instrument.", "entailment"),
    ("Tom sleeps.", "Tom does not sleep.", "CONTRADICTION"),
    ("Tom sleeps, too.", "Mary sleeps.", "non-entailment"),
    ("Tom sleeps.", "Tom laughs.", "yes"),
]
TABLE = "".join("\t".join(pair) + "\n" for pair in PAIRS)
NAMES = "sentence1", "sentence2", "gold_label"


@pytest.mark.parametrize(
    ("content", "options"),
    [
        (TABLE, "--workers 2"),
        ("\ufeffPremise\tHypothesis\tLabel\n\n" + TABLE.replace("\n", "\r\n"), ""),
        ("".join(json.dumps(dict(zip(NAMES, p, strict=True))) + "\n" for p in PAIRS), ""),
    ],
)
def test_entails_answers_and_scores_a_file_of_pairs(run, content, options):
    out, errors, status = run(f"entails input {options}", content)
    assert [line.split("\t")[0] for line in out.splitlines()] == ["yes", "no", "unknown", "unknown"]
    assert "Accuracy 75.0 on 4 labelled pairs. Of 2 yes and no answers, 100.0%" in errors
    assert status == 0


def test_entails_reads_csv_and_takes_axioms(run, tmp_path):
    (tmp_path / "pairs.CSV").write_text('"Yesterday, Tom bought a banjo.",Tom bought a toy.\n,,\n')
    out, errors, _ = run("entails pairs.CSV --json --axiom 'a banjo is a toy'")
    assert "a banjo is a toy" in json.loads(out)["axioms"] and "Accuracy" not in errors


@pytest.mark.parametrize(
    ("content", "premise"),
    [
        ("Kim sang, and left.;Kim sang.;yes\n", "Kim sang, and left."),
        ("premise;hypothesis;label\n;;\nKim left.;Kim sang.;yes\n", "Kim left."),
        (",,\npremise,hypothesis,label\nKim left; Lee too.,Kim sang.,yes\n", "Kim left; Lee too."),
        ("Kim left; Lee too.,Kim sang.,yes\n", "Kim left; Lee too."),
        ('"Kim left.\nLee too.",Kim sang.,yes\n', "Kim left.\nLee too."),
    ],
)
def test_csv_may_have_semicolons_empty_rows_and_fields_of_several_lines(tmp_path, content, premise):
    (tmp_path / "pairs.csv").write_text(content)
    assert read_pairs(tmp_path / "pairs.csv") == [(premise, "Kim sang.", ("yes",))]


def test_an_open_quotation_mark_in_csv_does_not_swallow_the_later_pairs(run, tmp_path):
    (tmp_path / "pairs.csv").write_text('a,b\n"Kim left.,Kim sang.\nc,d\n')
    assert "pairs.csv, line 2: not CSV" in run("entails pairs.csv")[2]


def test_a_field_that_a_spreadsheet_quoted_is_read_as_it_was_typed(tmp_path):
    (tmp_path / "pairs").write_text('"Tom said ""no""."\t"No," said "Tom"\n')
    assert read_pairs(tmp_path / "pairs")[0][:2] == ('Tom said "no".', '"No," said "Tom"')


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("Tom sleeps.\tTom sleeps.\nTom sleeps.\n", "input, line 2: a pair needs"),
        ("Tom sleeps.\tTom sleeps.\tmaybe\n", "input, line 1: unknown label 'maybe'"),
        ("1\tTom sleeps.\tTom sleeps.\tyes\n", "input, line 1: expected at most 3 fields"),
        ('{"premise": "Tom sleeps."\n', "input, line 1: not a JSON object"),
        ("", "input holds no pairs"),
    ],
)
def test_a_bad_pair_is_named_by_its_line(run, content, cause):
    assert cause in run("entails input", content)[2]


def test_a_premise_without_a_hypothesis_is_explained(run):
    assert "give a hypothesis" in run("entails 'Tom sleeps.'")[2]


def test_evaluate_scores_sbn_against_the_pmbs_blocks(run, tmp_path):
    (tmp_path / "gold").write_text("p00/d0001\nCats.\ncat.n.01\n\np00/d0002\nDogs.\ndog.n.01\n")
    out, _, _ = run("evaluate gold input --json", "?\r\n\r\nDogs.\tdog.n.01\r\n")
    assert json.loads(out) == {"sentences": 2, "smatch": 50.0, "ill_formed": 1}
    assert "ends after 1" in run("evaluate gold input", "cat.n.01\n")[2]
    assert "input, line 2: 'cat'" in run("evaluate input gold", "cat.n.01\ncat\n")[2]


def test_sbn_has_a_line_for_each_record(run):
    out, _, _ = run("parse input -i lines -f sbn", "Tom waved.\n...\nCats sleep.\n")
    first, _, last = out.splitlines()
    assert "wave.v." in first and "cat.n." in last
