import pytest
from samples import derive

from spacy_ccg import CCGError
from spacy_ccg.grammar.category import NP
from spacy_ccg.treebank import Options, Unconvertible, convert_brackets
from spacy_ccg.treebank.backend import TYPE_CHANGES
from spacy_ccg.treebank.brackets.tree import read_trees


def test_a_tree_that_the_grammar_cannot_derive_fails_with_its_cause():
    with pytest.raises(Unconvertible) as failure:
        derive(
            "(SBARQ (WHNP-1 (WP Who)) (SQ (VBD did) (NP-SBJ (PRP I)) (VP (VP (VB see)"
            " (NP (-NONE- *T*-1))) (CC and) (VP (VB feed) (NP (NNS cats))))))"
        )
    assert failure.value.cause == "gap in only some conjuncts"


def test_a_classifier_decides_only_where_the_source_has_no_function_tag():
    def supertag(tag):
        text = f"(S (NP-SBJ (PRP It)) (VP (VBZ rests) (PP{tag} (IN on) (NP (NNS mats)))))"
        return convert_brackets(next(read_trees(text)), Options(seen.setdefault)).supertags[2]

    seen = {("rests", "on", "mats", "NNS", "", "rests"): True}
    assert supertag("") == "PP/NP"
    assert supertag("-LOC") == r"((S\NP)\(S\NP))/NP"
    assert len(seen) == 1


def test_no_noun_phrase_becomes_a_modifier_without_a_comma_and_no_main_clause_a_noun_phrase():
    unary = {(source, result) for kind, source, result in TYPE_CHANGES if kind == "unary"}
    assert not [result for source, result in unary if source == NP and result.is_modifier]
    assert ("S[dcl]", NP) not in unary


def test_unbalanced_brackets_name_their_line():
    with pytest.raises(CCGError, match=r"trees\.mrg, line 2"):
        list(read_trees("(NP (NN cat))\n)", "trees.mrg"))
