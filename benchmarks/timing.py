"""The texts that are timed, and how."""

import time
from collections.abc import Callable, Iterable
from pathlib import Path

from spacy_ccg.formats.conllu import read_conllu
from spacy_ccg.formats.lines import read_lines
from spacy_ccg.workflow.corpora.outside import OUTSIDE, news_lines


def read_texts(data: Path) -> dict[str, list[str]]:
    """Sentences of each kind. The news is the half of NTREX that speed was not tuned on."""
    speech = data / "ud/eslspok/en_eslspok-ud-train.conllu"
    trees = list(read_conllu(read_lines(speech), speech))[:1000]
    return {
        "News": news_lines(data)[1000:],
        "Biomedical": [" ".join(sentence.words) for sentence in OUTSIDE["biomedical"](data)],
        "Speech": [" ".join(token.form for token in tree.tokens) for tree in trees],
    }


def seconds(*works: Callable[[], object], rounds: int = 3) -> list[float]:
    """The least CPU time of each. They take turns, so that a slow spell falls on all alike."""
    times = []
    for work in works * rounds:
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return [min(times[place :: len(works)]) for place in range(len(works))]


def print_table(head: Iterable[object], rows: Iterable[Iterable[object]]) -> None:
    """In Markdown, each row as it comes."""
    names = list(map(str, head))
    print(f"\n| {' | '.join(names)} |\n{'|---' * len(names)}|")
    for row in rows:
        print(f"| {' | '.join(map(str, row))} |", flush=True)
