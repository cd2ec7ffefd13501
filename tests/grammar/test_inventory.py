from math import log

import pytest
from samples import PAIRS

from spacy_ccg.grammar import Category, Grammar
from spacy_ccg.grammar.derivation import build_forest, head_first_heads

TREES = [pair.derivation.root for pair in PAIRS]


def test_a_grammar_licenses_the_trees_it_was_read_from():
    grammar = Grammar.from_dict(Grammar.from_trees(TREES).to_dict())
    assert [grammar.violations(tree) for tree in TREES] == [[]] * len(TREES)


def test_a_wrong_node_is_a_violation():
    wrong = TREES[0]._replace(category=Category("PP"))
    assert Grammar.from_trees(TREES).violations(wrong) == [wrong]


def test_rare_supertags_are_left_out():
    assert set(Grammar.from_trees(TREES, min_count=3).supertags) == {"N", "."}


def test_a_tree_is_rebuilt_from_its_steps():
    assert build_forest(TREES[0].steps(), range(4)) == [TREES[0]]


def test_the_left_child_heads_every_node():
    assert head_first_heads(TREES[0].steps()) == [-1, 0, 1, 0]


def test_nodes_are_immutable():
    with pytest.raises(AttributeError):
        TREES[0].start = 1


def test_a_change_of_type_records_how_seldom_its_input_undergoes_it():
    # Of the seven nouns, one has a determiner.
    assert Grammar.from_trees(TREES).surprisals == {("lex", "NP", ("N",)): round(log(7 / 6), 2)}


def test_an_extended_grammar_keeps_its_supertags_in_place():
    first, rest = Grammar.from_trees(TREES[:1]), Grammar.from_trees(TREES[1:])
    both = Grammar.from_dict(first.extended(rest).to_dict())
    assert both.supertags[: len(first.supertags)] == first.supertags
    assert set(both.instances) == set(Grammar.from_trees(TREES).instances)
