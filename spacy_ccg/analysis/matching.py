"""Scores two DRSs in clause form under the best mapping of their variables, as the PMB does."""

import random
from collections import defaultdict
from collections.abc import Iterable, Sequence

from spacy_ccg.analysis.scoring import Matches

# A box, an operator and its arguments. A constant has quotation marks.
Fields = tuple[str, ...]
Pair = tuple[str, str]

_RESTARTS = 8
_SYMMETRIC = frozenset({"EQU", "NEQ", "APX", "TAB"})


def normalised(clauses: Iterable[Fields]) -> list[Fields]:
    """One spelling for each clause, and no REF that another clause of its box implies."""
    found: dict[Fields, None] = {}
    for box, operator, *arguments in clauses:
        if operator[0].isupper() and operator[2:].endswith("Of"):
            operator, arguments = operator[:-2], arguments[::-1]
        elif operator in _SYMMETRIC and arguments[0][0] == '"':
            arguments = arguments[::-1]
        found[(box, operator, *arguments)] = None
    used = {(box, name) for box, operator, *names in found if operator != "REF" for name in names}
    return [c for c in found if c[1] != "REF" or (c[0], c[2]) not in used]


def match_clauses(gold: Iterable[Fields], predicted: Iterable[Fields], total: Matches) -> None:
    """Count one pair of DRSs."""
    expected, found = normalised(gold), normalised(predicted)
    total.correct += most_matches(expected, found)
    total.gold += len(expected)
    total.predicted += len(found)


def most_matches(gold: Sequence[Fields], predicted: Sequence[Fields]) -> int:
    """Hill climbing from several starts. The first takes the rarest kinds of clause first."""
    alike = defaultdict(list)
    for clause in gold:
        alike[_shape(clause)].append(_variables(clause))
    options = [
        tuple(dict.fromkeys(zip(_variables(clause), other, strict=True)))
        for clause in sorted(predicted, key=lambda clause: len(alike[_shape(clause)]))
        for other in alike[_shape(clause)]
    ]
    # A match maps variables one to one.
    options = [o for o in options if len(o) == len(dict(o)) == len({b for _, b in o})]
    supported = defaultdict(list)
    for number, option in enumerate(options):
        for pair in option:
            supported[pair].append(number)
    best, order, generator = 0, options.copy(), random.Random(0)
    for _ in range(_RESTARTS):
        best = max(best, _climb(order, options, supported))
        if best == min(len(gold), len(predicted)):
            break
        generator.shuffle(order)
    return best


def _climb(
    order: list[tuple[Pair, ...]], options: list[tuple[Pair, ...]], supported: dict[Pair, list[int]]
) -> int:
    """Adopt the pairs of any match that gains more clauses than the pairs it displaces had."""
    mapping: set[Pair] = set()
    by_end: dict[tuple[int, str], Pair] = {}

    def matched(pairs: set[Pair]) -> int:
        touched = {number for pair in pairs for number in supported[pair]}
        return sum(mapping.issuperset(options[number]) for number in touched)

    score, has_gained = 0, True
    while has_gained:
        has_gained = False
        for option in order:
            added = set(option) - mapping
            removed = {by_end[end] for pair in added for end in enumerate(pair) if end in by_end}
            lost = matched(removed)
            mapping ^= added | removed
            if (gain := matched(added) - lost) <= 0:
                mapping ^= added | removed
                continue
            score, has_gained = score + gain, True
            for end in (end for pair in removed for end in enumerate(pair)):
                del by_end[end]
            by_end.update({end: pair for pair in added for end in enumerate(pair)})
    return score


def _shape(clause: Fields) -> Fields:
    return clause[1], *(field if field[0] == '"' else "" for field in clause[2:])


def _variables(clause: Fields) -> Fields:
    return clause[0], *(field for field in clause[2:] if field[0] != '"')
