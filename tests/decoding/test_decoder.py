from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest
from toy_search import GRAMMAR, KNOWN, TAGS, decode, every_derivation, random_scores, scores_for

from spacy_ccg import CCGError
from spacy_ccg.decoding import Constraint, Decoder, SearchSettings
from spacy_ccg.grammar import Category, Grammar, Rule
from spacy_ccg.grammar.derivation import build_forest


@pytest.mark.parametrize("nbest", [1, 2, 25])
@pytest.mark.parametrize("seed", range(36))
def test_without_pruning_the_search_equals_enumeration(seed, nbest):
    scores = random_scores(seed, 1 + seed % 6)
    everything = every_derivation(*scores)
    analyses, reason = decode(scores, betas=(0,), nbest=nbest)
    assert reason is None
    assert [a.score for a in analyses] == pytest.approx([s for s, _ in everything[:nbest]])
    # Ties may come in any order, so each tree is looked up by itself.
    score_of = {tuple(steps): score for score, steps in everything}
    assert [score_of[tuple(a.steps)] for a in analyses] == pytest.approx(
        [a.score for a in analyses]
    )
    assert len({tuple(a.steps) for a in analyses}) == len(analyses)


@pytest.mark.parametrize("seed", range(10))
def test_the_n_best_are_the_best_of_each_identity(seed):
    def leaves(steps):
        return tuple(category for category, rule in steps if rule is Rule.LEAF)

    scores, best = random_scores(seed, 5), {}
    for score, steps in every_derivation(*scores):
        best.setdefault(leaves(steps), score)
    analyses, _ = decode(scores, lambda analysis: leaves(analysis.steps), betas=(0,), nbest=5)
    assert [a.score for a in analyses] == pytest.approx(list(best.values())[:5])


@pytest.mark.parametrize("seed", range(30))
def test_of_trees_that_tie_the_same_one_is_best_however_many_are_wanted(seed):
    rules = [(Rule.RIGHT_PUNCTUATION, c, (c, Category(","))) for c in sorted(KNOWN)]
    rules += [(Rule.LEFT_PUNCTUATION, c, (Category(","), c)) for c in sorted(KNOWN)]
    grammar = Grammar((*TAGS, Category(",")), (*GRAMMAR.instances, *rules), GRAMMAR.roots)
    tags, heads = random_scores(seed, 7)
    tags = np.c_[tags, np.where(np.arange(7) % 3 == 1, 0, -9)].astype(np.float32)
    one, many = (Decoder(grammar, SearchSettings(nbest=n)).decode(tags, heads) for n in (1, 10))
    assert one.analyses[0] == many.analyses[0]
    late_change = ("N", Rule.RIGHT_PUNCTUATION), ("NP", Rule.UNARY_CHANGE)
    assert late_change not in pairwise(one.analyses[0].steps)


def test_a_search_that_runs_long_starts_again_with_a_beam_and_finds_the_best():
    tags, _ = scores_for(*["N", "conj"] * 25, "N", r"S\NP")
    tags = np.where(tags == 0, 0, -np.random.default_rng(0).uniform(3, 6, tags.shape))
    # Every other noun looks a little more like a conjunction, so the estimate is far too high.
    tags[::4, TAGS.index("N")], tags[::4, TAGS.index("conj")] = -1, 0
    heads = np.full((52, 52), -6)
    heads[np.arange(1, 52), np.arange(51)] = heads[1::2, 0] = 0
    scores = tags.astype(np.float32), heads.astype(np.float32)
    assert decode(scores, betas=(0,), budget=200_000) == decode(scores, betas=(0,), budget=10**12)
    # Any constraint turns the beam off.
    exact = decode(scores, constraints=[Constraint(0, 52, None)], betas=(0,), budget=200_000)
    assert "work budget" in exact.reason


def test_more_supertags_are_tried_until_the_sentence_parses():
    tags, heads = scores_for("N", "conj")
    tags[1, TAGS.index(r"S\NP")] = -5
    assert decode((tags, heads), betas=(0.1,)).reason == "no derivation spans the sentence"
    assert decode((tags, heads), betas=(0.1, 0.001)).reason is None


def test_without_a_parse_the_best_fragments_cover_the_sentence():
    (analysis,), reason = decode(scores_for("N", r"S\NP", "conj"))
    pieces = build_forest(analysis.steps, range(3))
    assert reason == "no derivation spans the sentence"
    assert [(p.category, p.start, p.end) for p in pieces] == [("S", 0, 2), ("conj", 2, 3)]


def test_a_spent_budget_gives_fragments_and_says_so():
    (analysis,), reason = decode(random_scores(0, 30), betas=(0,), budget=3000)
    assert reason == "the search used up its work budget"
    assert build_forest(analysis.steps, range(30))[-1].end == 30


def test_the_root_categories_can_be_set():
    scores = random_scores(1, 3)
    for root in ("S", "NP", r"S\NP"):
        assert decode(scores, betas=(0,), roots=(root,)).analyses[0].steps[-1][0] == root
    with pytest.raises(CCGError, match="root category PP"):
        decode(scores, roots=("PP",))


@pytest.mark.parametrize("value", [np.nan, np.inf, -np.inf])
def test_scores_that_are_not_finite_still_give_every_word_a_leaf(value):
    tags, heads = random_scores(2, 6)
    tags[2], tags[4, 1], heads[3] = value, value, value
    steps = decode((tags, heads)).analyses[0].steps
    assert sum(rule is Rule.LEAF for _, rule in steps) == 6


def test_threads_can_share_a_decoder():
    decoder, inputs = Decoder(GRAMMAR, SearchSettings()), [random_scores(s, 15) for s in range(20)]
    with ThreadPoolExecutor(4) as pool:
        together = list(pool.map(lambda scores: decoder.decode(*scores), inputs))
    assert together == [decoder.decode(*scores) for scores in inputs]


@pytest.mark.parametrize("settings", [{"betas": ()}, {"betas": (2,)}, {"nbest": 0}, {"budget": 0}])
def test_impossible_settings_are_refused(settings):
    with pytest.raises(CCGError, match=next(iter(settings))):
        SearchSettings(**settings)


def test_a_rare_change_of_type_costs_more():
    scores, change = scores_for("N", r"S\NP"), GRAMMAR.instances[0]
    usual, rare = (
        Decoder(replace(GRAMMAR, surprisals={change: value}), SearchSettings(rarity_penalty=0.5))
        .decode(*scores)
        .analyses[0]
        .score
        for value in (1.0, 6.0)
    )
    assert (usual, rare) == pytest.approx((-0.1, -2.1))


def test_a_change_of_type_that_was_never_counted_is_as_rare_as_the_rarest():
    grammar = replace(GRAMMAR, surprisals={GRAMMAR.instances[1]: 6.0})
    result = Decoder(grammar, SearchSettings(rarity_penalty=0.5)).decode(*scores_for("N", r"S\NP"))
    assert result.analyses[0].score == pytest.approx(-2.1)
