from dataclasses import replace

import pytest
from samples import CONSTRUCTIONS, PAIRS, ROOT, derive

from spacy_ccg.analysis.clearnlp import clearnlp_tree
from spacy_ccg.formats import auto
from spacy_ccg.grammar import Node

CASES = (ROOT / "tests/analysis/clearnlp.txt").read_text().split("\n\n")[1:]


def arcs_of(derivation):
    tree, words = clearnlp_tree(derivation), derivation.words
    arcs = zip(words, tree.labels, tree.heads, strict=True)
    return [f"{word}/{label}/{words[head]}" for word, label, head in arcs]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case[:30])
def test_a_derivation_gives_the_tree_of_spacys_english_pipelines(case):
    expected, text = case.splitlines()
    (derivation,) = next(auto.read([(1, text)], "case")).derivations
    assert " ".join(arcs_of(derivation)) == expected


@pytest.mark.parametrize(
    ("name", "arcs"),
    [
        ("gapping", "and/cc/likes Ann/conj/likes dogs/dep/Ann"),
        ("quotation that is no clause", "she/nsubj/said"),
        ("absolute before its clause", "This/nsubj/done done/advcl/left"),
        ("absolute after its clause", "shaking/advcl/left"),
        ('auxiliary after "so"', "So/advmod/is is/ROOT/is Kim/nsubj/is"),
        ("amount and its base", "%/npadvmod/up from/prep/up"),
        ("name of a firm", "Hale/ROOT/Hale &/cc/Hale Co./conj/Hale"),
    ],
)
def test_a_construction_of_the_treebank_gives_its_arcs(name, arcs):
    derivation = derive(next(case[1] for case in CONSTRUCTIONS if case[0] == name))
    assert set(arcs.split()) <= set(arcs_of(derivation))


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
