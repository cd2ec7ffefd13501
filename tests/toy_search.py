"""A toy grammar, and a search that simply lists every derivation."""

from functools import cache
from itertools import product

import numpy as np

from spacy_ccg.decoding import Decoder, SearchSettings
from spacy_ccg.grammar import Category, Grammar, Rule
from spacy_ccg.grammar.combinators import combine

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


def every_derivation(tags, heads, roots=GRAMMAR.roots):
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

    whole = [item for item in over(0, len(tags)) if item[1][-1][0] in roots]
    return sorted(whole, key=lambda item: -item[0])


def decode(scores, identity=None, constraints=(), **settings):
    return Decoder(GRAMMAR, SearchSettings(unary_penalty=PENALTY, **settings)).decode(
        *scores, identity, constraints
    )
