"""Prints how much of each source the treebank builder converted, and why it failed on the rest."""

import json
from collections import Counter
from pathlib import Path

from spacy_ccg.formats.lines import read_lines
from spacy_ccg.grammar import Category
from spacy_ccg.workflow.corpora.outside import OUTSIDE

# CCGbank has no quotation marks, and its list gives brackets no category as heads.
_ASIDE = ("LQU", "RQU", "LRB", "RRB")


def print_report(data: Path, work: Path) -> None:
    """Markdown tables, from the reports in the treebank under `work`."""
    listed = {
        Category(text.strip()) for _, text in read_lines(data / "reference/depccg/tests/cats.txt")
    }
    with_questions = listed | {
        tag for question in OUTSIDE["questions"](data) for tag in question.supertags.values()
    }
    counts: dict[str, Counter[str]] = {}
    failures: Counter[str] = Counter()
    for path in sorted(work.glob("treebank/*.json")):
        report = json.loads(path.read_text())
        tags = {tag: count for tag, count in report["supertags"].items() if tag not in _ASIDE}
        failures.update(report["failures"])
        for name in (path.name.split(".")[0], "all"):
            counts.setdefault(name, Counter()).update(
                sentences=report["sentences"],
                converted=report["converted"],
                tokens=sum(report["supertags"].values()),
                counted=sum(tags.values()),
                listed=sum(count for tag, count in tags.items() if tag in listed),
                known=sum(count for tag, count in tags.items() if tag in with_questions),
            )
    counts["all"] = counts.pop("all")
    print("| Source | Sentences | Converted | Tokens | In CCGbank's list | With the questions' |")
    print("|---|---|---|---|---|---|")
    for name, n in counts.items():
        shares = (f"{n[key] / n['counted']:.2%}" for key in ("listed", "known"))
        sizes = f"{n['sentences']:,} | {n['converted'] / n['sentences']:.1%} | {n['tokens']:,}"
        print(f"| {name} | {sizes} | {' | '.join(shares)} |")
    print("\n| Cause of failure | Sentences |\n|---|---|")
    for cause, count in failures.most_common():
        print(f"| {cause} | {count:,} |")
