from concurrent.futures import ThreadPoolExecutor
from functools import cache
from itertools import product

import numpy as np
import pytest

from spacy_ccg import CCGError
from spacy_ccg.decoding import Decoder, SearchSettings
from spacy_ccg.grammar import Category, Grammar, Rule
from spacy_ccg.grammar.combinators import combine
from spacy_ccg.grammar.derivation import build_forest

PENALTY = 0.1
TAGS = tuple(map(Category, r"N N/N S\NP (S\NP)/NP (NP\NP)/NP (S\NP)\(S\NP) conj".split()))
KNOWN = {*TAGS, *map(Category, r"NP S NP\NP NP[conj] S/NP S/(S\NP)".split())}
GRAMMAR = Grammar(
    TAGS,
    (
        (Rule.UNARY_CHANGE, Category("NP"), (Category("N"),)),
        (Rule.TYPE_RAISING, Category(r"S/(S\NP)"), (Category("NP"),)),
        *(
            (rule, result, pair)
            for pair in product(sorted(KNOWN), repeat=2)
            for rule, result in combine(*pair)
            if result in KNOWN
        ),
    ),
    (Category("S"), Category("NP")),
)


def random_scores(seed, length):
    chance = np.random.default_rng(seed)
    shapes = (length, len(TAGS)), (length, length)
    return [np.log(chance.dirichlet(np.ones(n), rows)).astype(np.float32) for rows, n in shapes]


def scores_for(*tags):
    """Scores that leave no doubt about the supertags."""
    rows = [[0 if tag == wanted else -100 for tag in TAGS] for wanted in tags]
    return np.array(rows, dtype=np.float32), np.zeros((len(tags), len(tags)), dtype=np.float32)


def every_derivation(tags, heads):
    """(score, steps) of all derivations, best first, by plain enumeration."""

    @cache
    def over(start, end):
        found = []
        if end - start == 1:
            found = [(float(tags[start, i]), [(tag, Rule.LEAF)]) for i, tag in enumerate(TAGS)]
        for middle in range(start + 1, end):
            for rule, result, inputs in GRAMMAR.instances:
                lefts = [item for item in over(start, middle) if item[1][-1][0] == inputs[0]]
                rights = [item for item in over(middle, end) if (item[1][-1][0],) == inputs[1:]]
                for (one, left), (other, right) in product(lefts, rights):
                    score = one + other + float(heads[middle, start])
                    found.append((score, [*left, *right, (result, rule)]))
        for score, steps in found:  # The list grows, so unary rules chain.
            for rule, result, inputs in GRAMMAR.instances:
                if inputs == (steps[-1][0],):
                    found.append((score - PENALTY, [*steps, (result, rule)]))
        return found

    whole = [item for item in over(0, len(tags)) if item[1][-1][0] in GRAMMAR.roots]
    return sorted(whole, key=lambda item: -item[0])


def decode(scores, identity=None, **settings):
    return Decoder(GRAMMAR, SearchSettings(unary_penalty=PENALTY, **settings)).decode(
        *scores, identity
    )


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


def test_the_beam_widens_until_the_sentence_parses():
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
