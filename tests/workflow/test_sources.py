from collections import Counter
from contextlib import suppress

import pytest
from samples import ROOT, tokens_of
from weasel.cli.assets import convert_asset_url
from weasel.util import load_project_config

from spacy_ccg.treebank import Unconvertible, convert_brackets, convert_dependencies
from spacy_ccg.treebank.brackets.tree import read_trees
from spacy_ccg.treebank.contradictions import contradictions
from spacy_ccg.workflow.corpora.joined import joined_sentences
from spacy_ccg.workflow.corpora.masc import HELD_OUT, masc3_files, respell_brackets, respell_words
from spacy_ccg.workflow.corpora.sources import composed, craft_brackets, masc3_brackets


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


def converted(convert, trees):
    pairs = []
    for tree in trees:
        with suppress(Unconvertible):
            pairs.append((tree, convert(tree)))
    return pairs


@pytest.mark.parametrize("read", [masc3_brackets, craft_brackets])
def test_the_builder_converts_98_percent_of_the_development_files(data, read):
    trees = [tree for tree in read(data, "dev") if tree.words()]
    assert len(converted(convert_brackets, trees)) >= 0.98 * len(trees) > 0


def test_composed_sentences_get_derivations_that_follow_their_trees(data):
    trees = list(composed(data, "train"))[::10]
    pairs = converted(convert_dependencies, trees)
    assert {derivation.root.category for _, derivation in pairs} == {"S[dcl]"}
    assert sum(not contradictions(*pair) for pair in pairs) >= 0.99 * len(trees)


def test_joined_sentences_are_long_and_get_derivations_that_follow_their_trees():
    texts = [
        "Kim/NNP/2/nsubj said/VBD/0/root it/PRP/4/nsubj works/VBZ/2/ccomp ././2/punct",
        "We/PRP/2/nsubj want/VBP/0/root to/TO/4/mark buy/VB/2/xcomp ink/NN/4/obj in/IN/7/case"
        " town/NN/4/obl ././2/punct",
    ]
    trees = [[t._replace(lemma=t.form.replace("said", "say")) for t in tokens_of(x)] for x in texts]
    joined = list(joined_sentences(trees))[::60]
    pairs = converted(convert_dependencies, joined)
    assert max(map(len, joined)) > 30
    assert sum(not contradictions(*pair) for pair in pairs) >= 0.95 * len(joined)
