import pytest
from samples import CONSTRUCTIONS, DEPENDENCY_TREES, derive, links, tokens_of

from spacy_ccg.grammar import Grammar
from spacy_ccg.treebank import Options, convert_brackets, convert_dependencies
from spacy_ccg.treebank.brackets.tree import fluent_words, read_trees
from spacy_ccg.treebank.constructions import analyse_sentence
from spacy_ccg.treebank.convert import shaped_brackets

CASES = {name: case for name, *case in CONSTRUCTIONS}
# Dependency trees do not tell complements from adjuncts.
OPTIONS = Options(lambda phrase: phrase.verb in ("depends", "stays"))


def check(derivation, name):
    _, supertags, expected = CASES[name]
    tagged = zip(derivation.words, derivation.supertags, strict=True)
    assert " ".join(map("|".join, tagged)) == supertags
    assert set(expected.split(", ")) <= links(derivation)
    assert Grammar.from_trees([derivation.root]).violations(derivation.root) == []


@pytest.mark.parametrize("name", CASES)
def test_brackets_give_a_constructions_categories_and_dependencies(name):
    check(derive(CASES[name][0]), name)


@pytest.mark.parametrize(("name", "scheme"), DEPENDENCY_TREES)
def test_a_dependency_tree_gives_the_same(name, scheme):
    root = "0/root" if scheme == "UD" else "0/ROOT"
    words = fluent_words(next(read_trees(CASES[name][0])))
    arcs = (root if arc == "0" else arc for arc in DEPENDENCY_TREES[name, scheme])
    tags = ("DT" if word.lower == "the" else word.label for word in words)
    rows = (f"{word.word}/{tag}/{arc}" for word, tag, arc in zip(words, tags, arcs, strict=True))
    check(convert_dependencies(tokens_of(" ".join(rows)), OPTIONS), name)


def test_only_the_passes_change_a_tree():
    for brackets, *_ in CASES.values():
        tree = shaped_brackets(next(read_trees(brackets)))
        before = str(tree)
        analyse_sentence(tree)
        assert str(tree) == before


def test_a_compound_keeps_its_brackets_on_request():
    tree = next(read_trees(CASES["compound, flat as in CCGbank"][0]))
    assert "lung 2 cancer" in links(convert_brackets(tree, Options(keeps_compounds=True)))


def test_every_stage_can_be_printed():
    stages = {}
    tokens = tokens_of("cats/NNS/0/root Kyle/NNP/3/nsubj saw/VBD/1/acl:relcl")
    convert_dependencies(tokens, Options(watch=lambda name, tree: stages.update({name: str(tree)})))
    assert stages["extract_fillers"] == "(top _ (root cats (relcl-OP (nsubj Kyle) saw (dobj _))))"
    assert "(VP (VBD saw) (NP _))" in stages["project"]
    assert "(argument NP _)" in stages["analyse"]
