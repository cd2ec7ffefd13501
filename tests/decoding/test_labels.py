import random

import numpy as np
import pytest
from toy_search import random_scores

from spacy_ccg.decoding import Constraint, Decoder, SearchSettings
from spacy_ccg.grammar import Category, Grammar, Rule
from spacy_ccg.grammar.combinators import combine
from spacy_ccg.grammar.derivation import build_forest

TAGS = r"NP NP/NP S[dcl]\NP S[b]\NP (S[dcl]\NP)/NP (S[b]\NP)/NP (S\NP)\(S\NP)".split()
KNOWN = [*map(Category, [*TAGS, "S[dcl]", "S[b]"])]
RULES = [
    (rule, result, (left, right))
    for left in KNOWN
    for right in KNOWN
    for rule, result in combine(left, right)
    if result in KNOWN
]
GRAMMAR = Grammar(tuple(KNOWN[:7]), tuple(RULES), tuple(map(Category, ("S[dcl]", "S[b]", "NP"))))


def decode(scores, nbest, constraints=()):
    return Decoder(GRAMMAR, SearchSettings((0,), nbest)).decode(*scores, None, constraints)


def shapes(analysis, length):
    nodes = build_forest(analysis.steps, range(length))[0].postorder()
    return {
        Constraint(node.start, node.end, Category(node.category.shape), node.rule is Rule.LEAF)
        for node in nodes
    }


@pytest.mark.parametrize("seed", range(40))
def test_labels_without_features_give_the_best_of_all_derivations_that_fit(seed):
    chance, length = random.Random(seed), 3 + seed % 3
    scores = random_scores(seed, length)
    everything = decode(scores, 1000).analyses
    assert len(everything) < 1000
    labels = chance.sample(sorted(shapes(chance.choice(everything), length)), 3)
    fitting = [a.score for a in everything if shapes(a, length) >= set(labels)]
    for nbest in (1, 4):
        result = decode(scores, nbest, labels)
        assert result.reason is None and result.analyses[0].score == pytest.approx(fitting[0])
        assert all(shapes(analysis, length) >= set(labels) for analysis in result.analyses)


def test_a_label_on_the_whole_sentence_allows_a_root_that_the_grammar_does_not():
    grammar = Grammar(GRAMMAR.supertags, GRAMMAR.instances, (Category("S[dcl]"),))
    tags, heads = np.zeros((1, len(TAGS)), np.float32), np.zeros((1, 1), np.float32)
    label = Constraint(0, 1, Category(r"S\NP"))
    result = Decoder(grammar, SearchSettings()).decode(tags, heads, None, [label])
    assert result.reason is None and result.analyses[0].steps[0][0].shape == r"S\NP"


def test_a_label_that_no_derivation_fits_gives_fragments():
    assert decode(random_scores(0, 3), 1, [Constraint(1, 3, Category("S"))]).reason is not None
