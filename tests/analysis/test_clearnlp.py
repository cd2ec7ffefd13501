from dataclasses import replace

import pytest
from samples import CONSTRUCTIONS, PAIRS, ROOT, derive

from spacy_ccg.analysis.clearnlp import clearnlp_tree
from spacy_ccg.formats import auto
from spacy_ccg.grammar import Node

CASES = (ROOT / "tests/analysis/clearnlp.txt").read_text().split("\n\n")[1:]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case[:30])
def test_a_derivation_gives_the_tree_of_spacys_english_pipelines(case):
    expected, text = case.splitlines()
    (derivation,) = next(auto.read([(1, text)], "case")).derivations
    tree, words = clearnlp_tree(derivation), derivation.words
    arcs = zip(words, tree.labels, tree.heads, strict=True)
    assert " ".join(f"{word}/{label}/{words[head]}" for word, label, head in arcs) == expected


def test_every_construction_gives_one_labelled_tree_with_or_without_tags():
    for _, brackets, *_ in CONSTRUCTIONS:
        derivation = derive(brackets)
        for tree in map(clearnlp_tree, (derivation, replace(derivation, tags=()))):
            assert len(tree.bottom_up()) == len(derivation.words) and all(tree.labels)
            assert [w for w, head in enumerate(tree.heads) if head == w] == [
                tree.labels.index("ROOT")
            ]


def test_the_longest_fragment_takes_the_others():
    whole = PAIRS[0].derivation
    clause, stop = whole.root.children
    tree = clearnlp_tree(replace(whole, root=Node.fragments([*clause.children, stop]), reason="?"))
    assert (tree.heads, tree.labels) == ([1, 1, 1, 1], ["dep", "ROOT", "dobj", "punct"])
