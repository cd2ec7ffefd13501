"""Makes new sentences from a small corpus, by swapping words and phrases that are used alike."""

import random
from collections import defaultdict
from collections.abc import Iterable

from spacy_ccg.grammar import Derivation, Node
from spacy_ccg.grammar.derivation import build_root
from spacy_ccg.training.pairs import Pair

_LONGEST = 10
_SWAPPED = frozenset({"N", "NP", "NP[nb]"})

Place = tuple[Pair, Node]


class Swapper:
    """Puts one of the corpus's noun phrases in place of another that has the same role."""

    def __init__(self, pairs: Iterable[Pair]) -> None:
        self._stock: dict[object, list[Place]] = defaultdict(list)
        for pair in pairs:
            for kind, node in _phrases(pair):
                self._stock[kind].append((pair, node))

    def __call__(self, pair: Pair, chance: random.Random) -> Pair:
        """The sentence with one or two of its phrases replaced."""
        for _ in range(chance.randint(1, 2)):
            if phrases := [own for own in _phrases(pair) if own[0] in self._stock]:
                kind, node = chance.choice(phrases)
                pair = _replaced((pair, node), chance.choice(self._stock[kind]))
        return pair


def _phrases(pair: Pair) -> list[tuple[object, Node]]:
    """Each short noun phrase, with its category, its sister's and its last word's tag."""
    return [
        ((node.category, parent.children[1 - side].category, pair.tokens[node.end - 1].tag), node)
        for parent in pair.derivation.nodes
        if len(parent.children) == 2
        for side, node in enumerate(parent.children)
        if node.category in _SWAPPED and node.end - node.start <= _LONGEST
    ]


def _replaced(place: Place, given: Place) -> Pair:
    """The result has no dependency tree."""
    (pair, old), (source, new) = place, given

    def rebuilt(node: Node) -> Node:
        return new if node is old else node._replace(children=tuple(map(rebuilt, node.children)))

    words = [
        *pair.tokens[: old.start],
        *source.tokens[new.start : new.end],
        *pair.tokens[old.end :],
    ]
    tokens = [token._replace(head=position, label="") for position, token in enumerate(words)]
    root = build_root(rebuilt(pair.derivation.root).steps(), range(len(tokens)), is_complete=True)
    return Pair(tokens, Derivation(tuple(token.form for token in tokens), root))
