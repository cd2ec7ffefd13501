import json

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
