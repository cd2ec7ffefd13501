"""What follows from what, on stored derivations."""

from pathlib import Path

import pytest
from stored_parses import answer

LINES = (Path(__file__).parent / "entailments.txt").read_text(encoding="utf-8").splitlines()


@pytest.mark.parametrize("line", [line for line in LINES if line and line[0] != "#"])
def test_entailment(line):
    premises, hypothesis, verdict = line.split(" | ")
    found = answer(premises, hypothesis)
    assert found.verdict == verdict
    assert "time limit" not in found.reason and "contradict one another" not in found.reason


@pytest.mark.parametrize(
    ("premise", "hypothesis", "word"),
    [
        ("Lee notionally won.", "Lee won.", "notionally"),
        ("According to Kim, Lee stole the car.", "Lee stole the car.", "according_to"),
        ("Kim hates to eat red fish.", "Kim hates to eat fish.", "hates"),
    ],
)
def test_an_answer_names_the_word_that_blocks_it(premise, hypothesis, word):
    assert answer(premise, hypothesis).unanalysed == (word,)
