"""Measures inference on SICK and HELP."""

import random
import time
from pathlib import Path

from spacy_ccg.formats.pairs import Pair, read_pairs
from spacy_ccg.jobs.entailing import Entailer, Score

_SICK = "meaning/sick/SICK_dataset/SICK_trial.txt"
_HELP = "meaning/help/output_en"
_HELP_SAMPLE = 500


def inference_accuracy(data: Path, model: str | None = None) -> None:
    """Print the figures of docs/inference.md."""
    sets = ("SICK trial", sick_pairs(data), True), ("HELP", help_pairs(data), False)
    for name, pairs, same_situation in sets:
        entailer = Entailer(model, same_situation=same_situation)
        # The first pairs load the models.
        score_pairs(entailer, pairs[:50])
        start = time.process_time()
        score = score_pairs(entailer, pairs)
        milliseconds = 1000 * (time.process_time() - start) / len(pairs)
        print(f"{name}: {score} A pair takes {milliseconds:.0f} ms of CPU time.")


def score_pairs(entailer: Entailer, pairs: list[Pair]) -> Score:
    """The score, from raw text."""
    score = Score()
    for pair, decision in zip(pairs, entailer.decide(pairs), strict=True):
        score.add(pair, decision.answer)
    return score


def sick_pairs(data: Path) -> list[Pair]:
    """SICK's trial part."""
    return read_pairs(data / _SICK)


def help_pairs(data: Path) -> list[Pair]:
    """A fixed random sample of HELP, without the ~ that joins the words of its names."""
    pairs = [pair for path in sorted((data / _HELP).glob("*.tsv")) for pair in read_pairs(path)]
    return [
        Pair(premise.replace("~", " "), hypothesis.replace("~", " "), right)
        for premise, hypothesis, right in random.Random(0).sample(pairs, _HELP_SAMPLE)
    ]
