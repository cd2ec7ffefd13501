"""Times both components beside en_core_web_sm, in CPU time on one thread.

Usage: python benchmarks/speed.py TEXT, where TEXT has one sentence a line.
Each `--model PATH` adds a pipeline.
"""

import os
import resource
import subprocess
import sys
import time
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path

import spacy
import torch
import typer
from spacy.language import Language
from spacy.tokens import Doc

import spacy_ccg
from spacy_ccg.formats import WRITERS, render

ROUNDS = 3
SAMPLE = 100


def seconds(work: Callable[[], object]) -> float:
    """The fastest of a few rounds."""
    times = []
    for _ in range(ROUNDS):
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return min(times)


def run(nlp: Language, inputs: Iterable[str | Doc], is_batched: bool) -> list[Doc]:
    """Process the inputs through `pipe`, or call by call."""
    return list(nlp.pipe(inputs) if is_batched else map(nlp, inputs))


def command_seconds(arguments: list[str]) -> float:
    """The CPU time of one `spacy-ccg` run, start-up included."""
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    command = [sys.executable, "-m", "spacy_ccg", *arguments, "--output", os.devnull]
    subprocess.run(command, check=True, env=os.environ | {"OMP_NUM_THREADS": "1"})
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before


def write(name: str, docs: list[Doc]) -> str:
    """Build the derivations from their records, and write them."""
    return render(name, (doc._.ccg.entry(str(number)) for number, doc in enumerate(docs, 1)))


def main(text: Path, model: list[str] | None = None) -> None:
    """Print tokens a second, and each speed as a multiple of en_core_web_sm's."""
    torch.set_num_threads(1)
    lines = text.read_text(encoding="utf-8").splitlines()
    small, parser, converter = spacy.load("en_core_web_sm"), spacy_ccg.load(), spacy.blank("en")
    converter.add_pipe("ccg_converter")
    cases = {
        "many short Docs": (lines, True),
        "one long Doc": ([" ".join(lines)], True),
        "one call a sentence": (lines[:SAMPLE], False),
    }
    print("| Input | en_core_web_sm | `spacy_ccg.load()` | `ccg_converter` alone |")
    print("|---|---|---|---|")
    for name, (texts, is_batched) in cases.items():
        parsed = [Doc(converter.vocab).from_bytes(doc.to_bytes()) for doc in small.pipe(texts)]
        tokens = sum(map(len, parsed))
        jobs = (small, texts), (parser, texts), (converter, parsed)
        base, *ours = (tokens / seconds(partial(run, n, docs, is_batched)) for n, docs in jobs)
        cells = " | ".join(f"{speed:,.0f} ({speed / base:.1f}×)" for speed in ours)
        print(f"| {name} | {base:,.0f} | {cells} |")

    tokens = sum(len(parser.make_doc(line)) for line in lines)
    start_up = command_seconds(["parse", os.devnull])
    spent = command_seconds(["parse", str(text), "--input-format", "lines", "--format", "auto"])
    print(f"\nspacy-ccg parse: {start_up:.1f} s to start, then {tokens / (spent - start_up):,.0f}")

    docs, parsing = run(parser, lines, True), seconds(partial(run, parser, lines, True))
    print("\nTime to write, as a share of the time to parse:")
    print(
        ", ".join(f"{name} {seconds(partial(write, name, docs)) / parsing:.2f}" for name in WRITERS)
    )

    sample = lines[:SAMPLE]
    for path in model or ():
        base, own = (seconds(partial(run, nlp, sample, True)) for nlp in (small, spacy.load(path)))
        print(f"{path}: {base / own:.2f}×")


if __name__ == "__main__":
    typer.run(main)
