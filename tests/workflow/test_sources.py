from collections import Counter
from contextlib import suppress

from samples import ROOT
from weasel.cli.assets import convert_asset_url
from weasel.util import load_project_config

from spacy_ccg.treebank import Unconvertible, convert_brackets, convert_dependencies
from spacy_ccg.treebank.brackets.tree import read_trees
from spacy_ccg.treebank.contradictions import contradictions
from spacy_ccg.workflow.corpora.masc import HELD_OUT, masc3_files, respell_brackets, respell_words
from spacy_ccg.workflow.corpora.sources import composed, masc3_brackets


def test_weasel_leaves_the_address_of_every_archive_as_it_is():
    addresses = [asset["url"] for asset in load_project_config(ROOT)["assets"]]
    assert addresses and all("/tar.gz/" in address for address in addresses)
    assert [convert_asset_url(address) for address in addresses] == addresses


def test_mascs_quirks_are_respelled_as_the_other_treebanks_have_them():
    text = (
        '( (S (CODE <begin_1>) (" ") (NP-SBJ (PRP It)) (XX s-) (VP (VBZ RSQUOs) (CODE -LRB-)'
        ' (RB n?t) (CODE -RRB-)) (" ")))'
    )
    tree = next(read_trees(respell_brackets(text)))
    respell_words(tree)
    found = " ".join(f"{word.word}/{word.label}" for word in tree.words())
    assert found == "\"/`` It/PRP 's/VBZ (/-LRB- n't/RB )/-RRB- \"/''"


def test_each_genre_of_masc_has_whole_files_held_out(data):
    names = {s: {path.stem for path in masc3_files(data, s)} for s in ("train", "dev", "test")}
    assert names["dev"] | names["test"] == set(HELD_OUT)
    assert names["train"] and names["train"].isdisjoint(HELD_OUT)
    assert set(Counter(genre for _, genre in set(HELD_OUT.values())).values()) == {2}


def test_the_builder_converts_98_percent_of_mascs_development_files(data):
    trees, failed = [tree for tree in masc3_brackets(data, "dev") if tree.words()], 0
    for tree in trees:
        try:
            convert_brackets(tree)
        except Unconvertible:
            failed += 1
    assert failed <= 0.02 * len(trees)


def test_composed_sentences_get_derivations_that_follow_their_trees(data):
    trees, pairs = list(composed(data, "train"))[::10], []
    for tokens in trees:
        with suppress(Unconvertible):
            pairs.append((tokens, convert_dependencies(tokens)))
    assert {derivation.root.category for _, derivation in pairs} == {"S[dcl]"}
    assert sum(not contradictions(*pair) for pair in pairs) >= 0.99 * len(trees)
