"""Times the command line, and measures its memory."""

import math
import os
import re
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from subprocess import PIPE, Popen, check_output
from typing import NamedTuple

from timing import print_table

import spacy_ccg
from spacy_ccg.workflow.corpora.texts import TEXTS

_COMMAND = sys.executable, "-m", "spacy_ccg"
_ONE_THREAD = os.environ | {"OMP_NUM_THREADS": "1"}
# Loading the entry points is all that `spacy.blank` does with this package.
_ENTRY_POINTS = """
import time, spacy
from importlib.metadata import distribution
points = [point for point in distribution("spacy-ccg").entry_points if "factories" in point.group]
start = time.perf_counter()
[point.load() for point in points]
print(time.perf_counter() - start)
"""
# A child's peak memory starts from its parent's, so a small process stands in between.
_MEASURER = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True)
usage = resource.getrusage(resource.RUSAGE_CHILDREN)
print(usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024, file=sys.stderr)
"""
_LONG_WORD = re.compile(r"\b(?=[A-Za-z]{10})")


class _Run(NamedTuple):
    first_output: float
    clock: float
    cpu: float
    megabytes: float


def _run(*arguments: object) -> _Run:
    """The memory is the peak of the largest process."""
    start = time.perf_counter()
    command = [sys.executable, "-Sc", _MEASURER, *_COMMAND, *map(str, arguments)]
    with Popen(command, stdout=PIPE, stderr=PIPE, env=_ONE_THREAD) as process:
        assert process.stdout is not None and process.stderr is not None
        process.stdout.readline()
        first = time.perf_counter() - start
        while process.stdout.read(1 << 16):
            pass
        report = process.stderr.read().decode()
    if process.returncode:
        raise RuntimeError(report)
    return _Run(first, time.perf_counter() - start, *map(float, report.split()[-2:]))


def time_commands(data: Path, texts: dict[str, list[str]], folder: Path) -> None:
    """Starting; then tokens a second on one worker, and that as a share of the library's."""
    (folder / "one").write_text(texts["News"][0], encoding="utf-8")
    start, helping = (
        min(_run(*a) for _ in range(3)) for a in (("parse", folder / "one"), ["--help"])
    )
    probe = [sys.executable, "-c", _ENTRY_POINTS]
    added = min(float(check_output(probe)) for _ in range(3))
    print(
        f"\nFirst result {start.first_output:.1f} s, --help {helping.clock:.2f} s, "
        f"added to spacy.blank {1000 * added:.0f} ms."
    )

    def rows() -> Iterator[list[str]]:
        for name, lines in texts.items():
            # The command starts with empty caches, so the library does too.
            nlp, paragraphs = spacy_ccg.load(), [" ".join(own) for own in _fours(lines * 5)]
            nlp(lines[0])
            before = time.process_time()
            tokens = sum(map(len, nlp.pipe(paragraphs)))
            library = time.process_time() - before
            (folder / name).write_text("\n\n".join(paragraphs), encoding="utf-8")
            yield row(f"`parse`, {name}", tokens, library, "parse", folder / name)
        trees = data / "ud/ewt/en_ewt-ud-test.conllu"
        words = len(re.findall(r"^\d+\t", trees.read_text(encoding="utf-8"), re.MULTILINE))
        yield row("`convert`, EWT", 2 * words, None, "convert", trees, trees)

    def row(name: str, tokens: int, library: float | None, *arguments: object) -> list[str]:
        run = _run(*arguments, "--format", "auto", "--workers", 1)
        spent = run.cpu - start.cpu
        share = "" if library is None else f"{library / spent:.0%}"
        return [name, f"{tokens / spent:,.0f}", share, f"{run.megabytes:.0f}"]

    print_table(("Command", "Tokens a second", "Of the library's speed", "Peak MB"), rows())


def _fours(lines: list[str]) -> list[list[str]]:
    return [lines[start : start + 4] for start in range(0, len(lines), 4)]


def time_scale(data: Path, millions: list[float], folder: Path) -> None:
    """Running text by the clock, start-up included. The first size also gets one worker."""

    def rows() -> Iterator[list[object]]:
        for size, workers in [(millions[0], 1), *((size, 2) for size in millions)]:
            words = _write_corpus(data, folder / "corpus", int(size * 1e6))
            run = _run("parse", folder / "corpus", "--format", "auto", "--workers", workers)
            yield [f"{words:,}", workers, f"{words / run.clock:,.0f}", f"{run.megabytes:.0f}"]

    print_table(("Words", "Workers", "Words a second", "Peak MB a process"), rows())


def time_search(data: Path, folder: Path) -> None:
    """CPU seconds, start-up included, for a corpus of about a million tokens."""
    _write_corpus(data, folder / "corpus", 860_000)
    _run("parse", folder / "corpus", "--format", "json", "--output", folder / "json")
    _run("convert", folder / "json", "--format", "auto", "--output", folder / "auto")
    with (folder / "auto").open(encoding="utf-8") as trees:
        print(f"\n{sum(line.count('(<L ') for line in trees):,} tokens", flush=True)

    def rows() -> Iterator[list[str]]:
        for name in ("auto", "json"):
            for pattern in ("NP", r"NP\NP < S[dcl]/NP", "__ <arg1 said"):
                run = _run("search", pattern, folder / name)
                yield [f"`{name}`", f"`{pattern}`", f"{run.cpu:.1f}", f"{run.megabytes:.0f}"]

    print_table(("Format", "Pattern", "Seconds", "Peak MB"), rows())


def _write_corpus(data: Path, path: Path, size: int) -> int:
    """The first million words of the raw text, over and over, with new long words each time.

    The hardest sentence sets the peak of memory, so every size has the same ones.
    """
    words = 0
    with path.open("w", encoding="utf-8") as file:
        for number in range(math.ceil(size / 1e6)):
            for paragraph in (text for read in TEXTS.values() for text in read(data)):
                file.write(_LONG_WORD.sub("un" * number, paragraph) + "\n\n")
                if (words := words + len(paragraph.split())) >= min(size, (number + 1) * 1e6):
                    break
    return words
