"""How often the bundled pipeline's answers are right."""

from pathlib import Path

from spacy_ccg.workflow.meaning import fracas_verdicts


def test_fracas_is_answered_and_yes_and_no_are_right(data):
    sections = fracas_verdicts(data)
    usual = [gold == ours for n in (1, 2, 5, 6, 9) for gold, ours in sections[n].elements()]
    answers = (pair for counts in sections.values() for pair in counts.elements())
    decided = [gold == ours for gold, ours in answers if ours != "unknown"]
    assert sum(usual) >= 0.82 * len(usual) and sum(decided) >= 0.95 * len(decided)


def test_few_hard_problems_get_a_wrong_yes_or_no(nlp):
    lines = (Path(__file__).parent / "hard_problems.txt").read_text(encoding="utf-8").splitlines()
    rows = [line.split(" | ") for line in lines if line and line[0] != "#"]
    premises, hypotheses = (nlp.pipe([row[side] for row in rows]) for side in (0, 1))
    verdicts = [p._.ccg.entails(h).verdict for p, h in zip(premises, hypotheses, strict=True)]
    wrong = [
        row for row, ours in zip(rows, verdicts, strict=True) if ours not in ("unknown", row[2])
    ]
    assert len(wrong) <= 0.03 * len(rows), wrong
    assert verdicts.count("unknown") <= 0.7 * len(rows)
