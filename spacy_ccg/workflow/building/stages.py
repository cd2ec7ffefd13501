"""Prints what each pass of the treebank builder makes of a tree."""

from collections.abc import Iterable
from pathlib import Path

from spacy_ccg.formats import render
from spacy_ccg.formats.entry import Entry
from spacy_ccg.formats.tokens import Token
from spacy_ccg.treebank import Options, Unconvertible, convert_brackets, convert_dependencies
from spacy_ccg.treebank.brackets.tree import Tree, read_trees
from spacy_ccg.workflow.corpora.sources import read_treebank


def show_stages(trees: Path) -> None:
    """Print each stage that changes a tree of a .conllu file, or of a file of Penn brackets."""
    latest = ""

    def watch(name: str, stage: object) -> None:
        nonlocal latest
        if str(stage) != latest:
            latest = str(stage)
            print(f"{name}: {latest}")

    is_conllu = trees.suffix.lower() == ".conllu"
    sentences: Iterable[Tree | list[Token]] = (
        read_treebank(trees) if is_conllu else read_trees(trees.read_text("utf-8-sig"), str(trees))
    )
    options = Options(watch=watch)
    for number, tree in enumerate(sentences, 1):
        try:
            if isinstance(tree, Tree):
                derivation = convert_brackets(tree, options)
            else:
                derivation = convert_dependencies(tree, options)
        except Unconvertible as failure:
            print(f"no derivation: {failure}\n")
        else:
            print(render("deriv", [Entry(str(number), [derivation])]))
