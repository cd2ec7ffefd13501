import shutil
import subprocess

import pytest

from spacy_ccg import CCGError

PROBLEMS = """\
Kim's dog does not bark. | Kim has a dog. | yes
Every cat sleeps. Felix is a cat. | Felix sleeps. | yes
No cat barks. Felix is a cat. | Felix barks. | no
Tom bought a red car. | Tom bought a car. | yes
Tom bought a car. | Tom bought a red car. | unknown
Tom ate an apple. | An apple was eaten. | yes
Tom owns a bike. He rides it. | Tom rides a bike. | yes
Mary wrote a letter. She sent it. | Mary sent a letter. | yes
Tom knows that Mary left. | Mary left. | yes
Tom believes that Mary left. | Mary left. | unknown
Tom knew that Mary had left. | Mary left. | yes
Tom managed to open the door. | Tom opened the door. | yes
Tom tried to open the door. | Tom opened the door. | unknown
Tom saw Mary leave. | Mary left. | yes
Tom heard Mary sing and dance. | Tom heard Mary sing. | yes
It is true that Mary left. | Mary left. | yes
It is false that Mary left. | Mary left. | no
Tom failed to open the door. | Tom opened the door. | no
Tom and Mary sang. | Mary sang. | yes
Tom, Ann and Mary sang. | Ann sang. | yes
Tom or Mary sang. Tom did not sing. | Mary sang. | yes
Either Tom or Mary sang. | Mary sang. | unknown
Five cats sleep. | At least three cats sleep. | yes
At most two cats sleep. | At most two black cats sleep. | yes
At most two cats sleep. | Three cats sleep. | no
Most cats sleep soundly. | Most cats sleep. | yes
Most black cats sleep. | Most cats sleep. | unknown
Few cats swim. | Few cats swim well. | yes
Tom is taller than Ann. Ann is taller than Bob. | Tom is taller than Bob. | yes
Tom is taller than Ann. | Ann is taller than Tom. | no
Tom is a former teacher. | Tom is a teacher. | unknown
Every mouse is an animal. Jerry is a big mouse. | Jerry is a big animal. | unknown
Tom can swim. | Tom swims. | unknown
Tom must leave. | Tom can leave. | yes
If it rains, Tom sleeps. It rains. | Tom sleeps. | yes
There is a cat in the garden. | A cat is in the garden. | yes
None of the boys sang. | One of the boys sang. | no
All the boys sang. | The boys sang. | yes
Tom loves his wife. | Tom has a wife. | yes
Mary hired a cook. The cook resigned. | A cook resigned. | yes
Tom gave Mary a book. | Tom gave a book to Mary. | yes
Tom has a dog. | Tom has no dog. | no
Nobody came. | Tom came. | no
Two dogs barked. They were hungry. | Two dogs were hungry. | yes
Did Tom leave? | Tom left. | unknown
Neither Tom nor Mary sang. | Mary sang. | no
Dogs bark. | Cats bark. | unknown
"""


@pytest.mark.parametrize("line", PROBLEMS.splitlines())
def test_entailment(nlp, line):
    premises, hypothesis, verdict = line.split(" | ")
    assert nlp(premises)._.ccg.entails(nlp(hypothesis)).verdict == verdict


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
