"""Readers for the raw text that widens the training corpus. Each yields paragraphs."""

import json
import re
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from pathlib import Path

# Upstream MASC holds Wall Street Journal and Switchboard files, which the LDC licenses.
LICENSED_PREFIXES = ("wsj_", "sw2")
_PASSAGE_WORDS = 72
_SENTENCE_END = re.compile(r'(?:(?<=[a-z\d)"]{4}[.?!])|(?<=[a-z][.?!]["”]))\s+(?=["“]?[A-Z])')
_CHANGE = re.compile(r"\b(up|down|rose|fell|grew|[a-z]+ed) (about |nearly )?[\d.]+ percent")


def passages(paragraphs: Iterable[str]) -> Iterator[str]:
    """The paragraphs, cut at plain sentence ends into runs that fit the transformer's window."""
    for paragraph in paragraphs:
        run: list[str] = []
        for sentence in _SENTENCE_END.split(paragraph):
            words = sentence.split()
            if run and len(run) + len(words) > _PASSAGE_WORDS:
                yield " ".join(run)
                run = []
            run += words if len(words) <= 2 * _PASSAGE_WORDS else []
        if run:
            yield " ".join(run)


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


def figures(data: Path) -> Iterator[str]:
    """Sentences of business reports in which a figure rises or falls, half of them with "%"."""
    texts = (" ".join(_lines(path)) for path in sorted((data / "prose/beige-book").rglob("*.txt")))
    sentences = (found for text in texts for found in re.split(r"(?<=[a-z]\.) +(?=[A-Z])", text))
    changes = (text for text in sentences if len(text) < 200 and _CHANGE.search(text))
    for number, text in enumerate(islice(changes, 0, None, 4)):
        yield text.replace(" percent ", "% ") if number % 2 else text


def wikipedia(data: Path) -> Iterator[str]:
    """Articles, with their titles and headings, from every fifth file of three folders."""
    for path in sorted((data / "wikipedia").glob("text/A[ABC]/wiki_?[05]")):
        yield from (line for line in _lines(path) if line and not line.startswith("<"))


TEXTS: dict[str, Callable[[Path], Iterator[str]]] = {
    "onestop": onestop,
    "questions": questions,
    "figures": figures,
    "gap": gap,
    "wiki": wiki,
    "litbank": litbank,
    "problems": problems,
}
