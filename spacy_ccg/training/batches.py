"""Endless batches of sentences from several corpora."""

import random
from collections.abc import Iterator, Sequence

# Batches that are drawn together, so that sentences of like length can share one.
_POOL = 32


def mixed_batches(
    lengths: Sequence[Sequence[int]], shares: Sequence[float], words: int, chance: random.Random
) -> Iterator[list[tuple[int, int]]]:
    """Batches of about so many words, as the numbers of corpora and of sentences in them.

    Args:
        lengths: For each corpus, the length of each sentence.
        shares: For each corpus, its weight among the words that are drawn.
    """
    orders = [_shuffled(len(own), chance) for own in lengths]
    owed = [0.0] * len(lengths)
    while True:
        pool = []
        for corpus, share in enumerate(shares):
            owed[corpus] += share / sum(shares) * _POOL * words
            while owed[corpus] > 0:
                sentence = next(orders[corpus])
                pool.append((lengths[corpus][sentence], chance.random(), corpus, sentence))
                owed[corpus] -= pool[-1][0]
        batches: list[list[tuple[int, int]]] = [[] for _ in range(_POOL)]
        taken, total = 0, sum(item[0] for item in pool)
        for length, _, corpus, sentence in sorted(pool):
            batches[taken * _POOL // total].append((corpus, sentence))
            taken += length
        yield from filter(None, chance.sample(batches, _POOL))


def _shuffled(count: int, chance: random.Random) -> Iterator[int]:
    while True:
        yield from chance.sample(range(count), count)
