import pytest
from samples import CONSTRUCTIONS, derive, links

from spacy_ccg import CCGError
from spacy_ccg.grammar import Grammar
from spacy_ccg.treebank import Unconvertible, convert_brackets
from spacy_ccg.treebank.brackets.complements import Complements
from spacy_ccg.treebank.brackets.tree import read_trees


@pytest.mark.parametrize(
    ("name", "brackets", "supertags", "expected"), CONSTRUCTIONS, ids=[c[0] for c in CONSTRUCTIONS]
)
def test_a_construction_gets_its_categories_and_dependencies(name, brackets, supertags, expected):
    derivation = derive(brackets)
    tagged = zip(derivation.words, derivation.supertags, strict=True)
    assert " ".join(map("|".join, tagged)) == supertags
    assert set(expected.split(", ")) <= links(derivation)
    assert Grammar.from_trees([derivation.root]).violations(derivation.root) == []


def test_a_tree_that_the_grammar_cannot_derive_fails_with_its_cause():
    gapped = (
        "(S (S (NP-SBJ-1 (NNP Kyle)) (VP (VBZ likes) (NP-2 (NNS cats)))) (CC and)"
        " (S (NP-SBJ=1 (NNP Ann)) (NP=2 (NNS dogs))))"
    )
    with pytest.raises(Unconvertible) as failure:
        derive(gapped)
    assert failure.value.cause == "gapping"


def test_a_learned_preposition_is_a_complement_unless_it_is_temporal():
    def tree(noun, tag=""):
        text = f"(S (NP-SBJ (PRP It)) (VP (VBZ depends) (PP{tag} (IN on) (NP (NNP {noun})))))"
        return next(read_trees(text))

    marked = [tree("Ann", "-CLR") for _ in range(5)]
    complements = Complements.learn(marked, [("depends", "depend", "on")] * 5)
    assert convert_brackets(tree("Kyle"), complements).supertags[2] == "PP/NP"
    assert convert_brackets(tree("Monday"), complements).supertags[2] == r"((S\NP)\(S\NP))/NP"


def test_unbalanced_brackets_name_their_line():
    with pytest.raises(CCGError, match=r"trees\.mrg, line 2"):
        list(read_trees("(NP (NN cat))\n)", "trees.mrg"))
