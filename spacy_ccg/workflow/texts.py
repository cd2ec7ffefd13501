"""Readers for the raw text that widens the training corpus. Each yields paragraphs."""

import json
import re
from collections.abc import Callable, Iterator
from pathlib import Path

# Upstream MASC holds Wall Street Journal and Switchboard files, which the LDC licenses.
LICENSED_PREFIXES = ("wsj_", "sw2")


def _lines(path: Path) -> list[str]:
    return path.read_text(encoding="utf-8-sig", errors="replace").splitlines()


def onestop(data: Path) -> Iterator[str]:
    """Newspaper articles, in their unsimplified version."""
    for path in sorted((data / "text/onestop/Texts-SeparatedByReadingLevel/Adv-Txt").glob("*.txt")):
        yield from _lines(path)


def questions(data: Path) -> Iterator[str]:
    """The fluent side of Disfl-QA."""
    for name in ("train", "dev", "test"):
        pairs = json.loads((data / f"text/disfl-qa/{name}.json").read_bytes())
        yield from (pair["original"] for pair in pairs.values())


def gap(data: Path) -> Iterator[str]:
    """Wikipedia paragraphs."""
    for path in sorted((data / "text/gap").glob("gap-*.tsv")):
        for line in _lines(path)[1:]:
            yield re.sub(r"``|''", '"', line.split("\t")[1])


def wiki(data: Path) -> Iterator[str]:
    """Long Wikipedia sentences, with spaces between their tokens."""
    for name in ("tune", "validation", "test"):
        for line in _lines(data / f"text/wiki-split/{name}.tsv"):
            yield line.split("\t")[0].replace("''", '"')


def litbank(data: Path) -> Iterator[str]:
    """Sentences of fiction, with spaces between their tokens."""
    for path in sorted((data / "text/litbank/entities/brat").glob("*.txt")):
        yield from _lines(path)


def problems(data: Path) -> Iterator[str]:
    """Word problems. They are much alike, so every third is enough."""
    for line in _lines(data / "text/gsm8k/grade_school_math/data/train.jsonl")[::3]:
        yield json.loads(line)["question"]


TEXTS: dict[str, Callable[[Path], Iterator[str]]] = {
    "onestop": onestop,
    "questions": questions,
    "gap": gap,
    "wiki": wiki,
    "litbank": litbank,
    "problems": problems,
}
