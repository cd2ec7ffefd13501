import shutil
import subprocess

import pytest

from spacy_ccg import CCGError


def test_consistency_and_informativeness(nlp):
    assert nlp("Tom sleeps.")._.ccg.is_consistent()
    assert nlp("Tom sleeps. Tom does not sleep.")._.ccg.is_consistent().verdict == "no"
    assert nlp("Tom sleeps soundly.")._.ccg.is_informative(nlp("Tom sleeps."))
    assert nlp("Tom sleeps.")._.ccg.is_informative(nlp("Tom sleeps soundly.")).verdict == "no"


def test_contradictory_premises_prove_nothing(nlp):
    answer = nlp("Tom sleeps. Tom does not sleep.")._.ccg.entails(nlp("Cats bark."))
    assert answer.verdict == "unknown" and "contradict one another" in answer.reason


def test_fragments_prove_nothing(nlp):
    answer = nlp("cats and " * 210 + "dogs sleep")._.ccg.entails(nlp("Dogs sleep."))
    assert answer.verdict == "unknown" and "max_length" in answer.reason


def test_a_problem_with_only_infinite_models_ends_at_the_time_limit(nlp):
    endless = nlp("Tom is a man. For every man, there is a man who is taller than him.")
    assert "time limit" in endless._.ccg.is_consistent(seconds=0.2).reason


def test_a_string_is_no_hypothesis(nlp):
    with pytest.raises(CCGError, match="parsed Doc"):
        nlp("Tom sleeps.")._.ccg.entails("Tom sleeps.")


@pytest.mark.skipif(not shutil.which("eprover"), reason="needs the E prover")
@pytest.mark.parametrize(
    ("hypothesis", "status"), [("Kim has a dog.", "Theorem"), ("Kim barks.", "CounterSatisfiable")]
)
def test_e_decides_the_same_problem(nlp, hypothesis, status):
    problem = nlp("Kim's dog does not bark.")._.ccg.problem(nlp(hypothesis)).to_tptp()
    command = ["eprover", "--auto", "--cpu-limit=10"]
    assert (
        f"status {status}"
        in subprocess.run(command, input=problem, text=True, capture_output=True).stdout
    )
