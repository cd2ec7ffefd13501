"""The Parallel Meaning Bank's derivations as an AUTO treebank, in the PMB's own conventions."""

import re
from collections.abc import Iterator
from pathlib import Path

from spacy_ccg.errors import CCGError
from spacy_ccg.formats import auto
from spacy_ccg.formats.entry import Entry
from spacy_ccg.formats.lines import blocks, read_lines
from spacy_ccg.grammar import Category, Derivation, Node
from spacy_ccg.grammar.combinators import infer_rule
from spacy_ccg.workflow.corpora.outside import prolog_category

_WORD, _CATEGORY, _BRACKETS = 1, 5, 6
_PIECE = re.compile(r"lx\(([^,]+), [^,]+,|[a-z]+\(([^,]+),|(\*)|\)")


def export_pmb(data: Path, output: Path) -> None:
    """Write train/pmb.auto and dev/pmb.auto. Sentences with broken brackets are left out."""
    for split in ("train", "dev"):
        path = data / f"pmb/ccg/data/pmb-3.0.0-en-gold-{split}.tsv"
        sentences = [[text.split("\t") for _, text in block] for block in blocks(read_lines(path))]
        entries = [Entry(str(n), [d]) for n, rows in enumerate(sentences, 1) for d in _read(rows)]
        (output / split).mkdir(parents=True, exist_ok=True)
        (output / split / "pmb.auto").write_text("".join(map(auto.write, entries)), "utf-8")
        print(f"{split}: {len(entries):,} of {len(sentences):,} sentences")


def _read(rows: list[list[str]]) -> Iterator[Derivation]:
    """The derivation, if its brackets are whole. They always have one closing bracket too many."""
    text = "".join(row[_BRACKETS] for row in rows).rstrip().removesuffix(")")
    leaves = (Node.leaf(prolog_category(row[_CATEGORY]), i) for i, row in enumerate(rows))
    opened: list[Category] = []
    children: list[list[Node]] = [[]]
    try:
        for piece in _PIECE.finditer(text):
            if piece[3]:
                children[-1].append(next(leaves))
            elif category := piece[1] or piece[2]:
                opened.append(prolog_category(category))
                children.append([])
            elif not opened or len(children[-1]) not in (1, 2):
                return
            else:
                parent, inside = opened.pop(), children.pop()
                rule = infer_rule(parent, *(child.category for child in inside))
                children[-1].append(Node.over(parent, rule, *inside))
    except CCGError:
        return
    if not opened and len(children[0]) == 1 and children[0][0].end == len(rows):
        yield Derivation(tuple(row[_WORD] for row in rows), children[0][0])
