import random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from samples import PAIRS
from toy_search import KNOWN, TAGS, decode, every_derivation, random_scores, scores_for

from spacy_ccg.decoding import Constraint
from spacy_ccg.decoding.constraints import first_crossing, unmet
from spacy_ccg.decoding.disfluencies import FluentView
from spacy_ccg.grammar import Category, Grammar, Rule
from spacy_ccg.grammar.derivation import build_forest

N, NP, X = map(Category, ("N", "NP", "X"))


def holds(steps, length, constraints):
    (tree,) = build_forest(steps, range(length))
    return all(
        any(
            (node.start, node.end) == (c.start, c.end)
            and c.category in (None, node.category)
            and not (c.is_leaf and node.children)
            for node in tree.postorder()
        )
        for c in constraints
    )


def random_constraints(chance, length, everything):
    """Some nodes of one derivation, so that they can be met, and at times one made at random."""
    nodes = build_forest(chance.choice(everything)[1], range(length))[0].postorder()
    constraints = [
        chance.choice([Constraint(*n[:2]), Constraint(*n[:3]), Constraint(*n)])
        for n in ((n.start, n.end, n.category, not n.children) for n in chance.choices(nodes, k=3))
    ]
    if chance.random() < 0.4:
        start = chance.randrange(length)
        end = chance.randint(start + 1, length)
        constraints.append(Constraint(start, end, chance.choice(sorted(KNOWN))))
    return constraints


@pytest.mark.parametrize("seed", range(120))
def test_constrained_search_equals_enumeration_under_the_same_constraints(seed):
    length = 2 + seed % 4
    scores = random_scores(seed, length)
    constraints = random_constraints(random.Random(seed), length, every_derivation(*scores))
    roots = {c.category for c in constraints if c.end - c.start == length} - {None}
    candidates = every_derivation(*scores, roots) if roots else every_derivation(*scores)
    allowed = [score for score, steps in candidates if holds(steps, length, constraints)]
    for nbest in (1, 6):
        analyses, reason = decode(scores, None, constraints, betas=(0,), nbest=nbest)
        assert (reason is None) == bool(allowed)
        if allowed:
            assert [a.score for a in analyses] == pytest.approx(allowed[:nbest])
            assert all(holds(a.steps, length, constraints) for a in analyses)


def test_a_noun_does_not_stand_where_a_noun_phrase_was_asked_for():
    scores = scores_for("N/N", "N")
    assert decode(scores, None, [Constraint(1, 2, N)]).reason is None
    assert decode(scores, None, [Constraint(1, 2, NP)]).reason is not None


def test_a_word_gets_its_category_even_if_pruning_dropped_it():
    verb = Category(r"S\NP")
    (analysis,), reason = decode(scores_for("N", "conj"), None, [Constraint(1, 2, verb, True)])
    assert reason is None and (verb, Rule.LEAF) in analysis.steps


def test_a_category_that_the_grammar_lacks_is_not_ignored():
    assert "PP" not in TAGS
    result = decode(scores_for("N", r"S\NP"), None, [Constraint(0, 1, Category("PP"))])
    assert result.reason == "the model's grammar lacks a category"


@given(st.lists(st.tuples(st.integers(0, 6), st.integers(1, 4)), max_size=5))
def test_a_crossing_is_found_whenever_there_is_one(spans):
    constraints = [Constraint(start, start + size) for start, size in spans]
    pairs = [(a, b) for a in constraints for b in constraints if a.start < b.start < a.end < b.end]
    assert first_crossing(constraints) in (pairs or [None])


@given(st.sets(st.integers(0, 7), min_size=4, max_size=4), st.booleans())
def test_disfluent_words_go_back_into_a_sound_tree(hidden, takes_edges):
    fluent = PAIRS[1].derivation.root  # The cats sleep .
    kept = sorted(set(range(8)) - hidden)
    subject = Constraint(0, kept[2], NP) if takes_edges else Constraint(kept[0], kept[1] + 1, NP)
    view = FluentView(8, [subject, *(Constraint(i, i + 1, X) for i in hidden)])
    assert (view.kept, view.constraints) == (kept, [Constraint(0, 2, NP)])
    (tree,) = build_forest(view.restore(build_forest(fluent.steps(), kept)), range(8))
    assert {leaf.start for leaf in tree.leaves() if leaf.category == X} == hidden
    assert Grammar.from_trees([fluent]).violations(tree) == [] == unmet([tree], [subject])
