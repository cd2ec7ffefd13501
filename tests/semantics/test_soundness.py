"""How often the bundled pipeline's answers are right."""

from pathlib import Path

from spacy_ccg.formats.pairs import read_pairs
from spacy_ccg.jobs.entailing import Entailer
from spacy_ccg.workflow.meaning.accuracy import fracas_verdicts
from spacy_ccg.workflow.meaning.inference import score_pairs


def test_fracas_is_answered_and_yes_and_no_are_right(nlp, data):
    sections = fracas_verdicts(nlp, data)
    usual = [gold == ours for n in (1, 2, 5, 6, 9) for gold, ours in sections[n].elements()]
    answers = (pair for counts in sections.values() for pair in counts.elements())
    decided = [gold == ours for gold, ours in answers if ours != "unknown"]
    assert sum(usual) >= 0.82 * len(usual) and sum(decided) >= 0.95 * len(decided)


def test_few_hard_problems_get_a_wrong_yes_or_no():
    """A language model wrote and labelled them."""
    score = score_pairs(
        Entailer(seconds=60), read_pairs(Path(__file__).parent / "hard_problems.tsv")
    )
    assert score.decided - score.decided_right <= 0.03 * score.pairs
    assert score.right >= 0.85 * score.pairs
